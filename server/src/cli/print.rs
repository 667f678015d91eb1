//! The API's answers as tables and lines for people.

#![expect(clippy::indexing_slicing, reason = "reading a missing field of JSON gives null")]

use comfy_table::{Table, presets};
use countersign_domain::base::{Language, text};
use serde_json::{Value, json};

/// Which fields of a list's items to show, where all of them would be too many.
const COLUMNS: &[(&str, &[&str])] = &[
    ("app.list", &["name", "state", "responding", "kept", "url"]),
    ("audit.list", &["at", "who", "via", "op", "delta/title"]),
    ("catalog.search", &["id", "version", "summary"]),
    ("change.list", &["id", "state", "title", "requester", "filed_at"]),
    ("key.list", &["id", "name", "maker", "permissions", "expires_at"]),
    ("member.list", &["email", "name", "role", "added", "withheld"]),
    ("token.list", &["id", "name", "may_approve", "expires_at"]),
];

pub fn for_people(op: &str, output: &Value) -> String {
    let lines = |items: &Value, line: &dyn Fn(&Value) -> String| {
        list(items).iter().map(|item| line(item) + "\n").collect::<String>()
    };
    let text = match (op, &output["items"]) {
        ("chat.show", _) => chat(output),
        ("change.show", _) => change(output),
        ("workspace.list", items) => {
            let named = |one: &Value| {
                let name = one["name"].as_str().unwrap_or("personal");
                json!({ "name": name, "role": one["role"], "id": one["id"] })
            };
            table(&list(items).iter().map(named).collect::<Vec<_>>(), &["name", "role", "id"])
        }
        ("app.logs", items) => lines(items, &words),
        ("app.diagnose", _) => {
            let jobs = table(list(&output["jobs"]), &["started_at", "title", "state", "failure"]);
            format!("{}\n{jobs}\n{}", fields(&output["app"]), lines(&output["log"], &words))
        }
        ("manual.search", items) if !list(items).is_empty() => {
            lines(items, &|one| format!("# {}\n\n{}\n", words(&one["heading"]), words(&one["text"])))
        }
        (_, Value::Array(items)) => {
            let all: Vec<&str> =
                items.first().and_then(Value::as_object).into_iter().flatten().map(|(name, _)| name.as_str()).collect();
            let columns = COLUMNS.iter().find(|(name, _)| *name == op).map_or(all.as_slice(), |(_, columns)| columns);
            let more =
                output["next"].as_str().map(|next| format!("For more, add --cursor '{next}'\n")).unwrap_or_default();
            table(items, columns) + &more
        }
        _ if output["change"].is_string() => {
            format!(
                "Nothing has changed yet. Request {} waits for a person:\n{}\n",
                words(&output["change"]),
                words(&output["url"])
            )
        }
        _ => fields(output),
    };
    harmless(&text)
}

/// Without the characters with which an app's log or a model could steer the terminal.
pub fn harmless(text: &str) -> String {
    text.chars().filter(|c| !c.is_control() || matches!(c, '\n' | '\t')).collect()
}

/// Any value as plain words, with phrases in the terminal's language.
pub fn words(value: &Value) -> String {
    let locale = ["LC_ALL", "LC_MESSAGES", "LANG"]
        .into_iter()
        .find_map(|name| std::env::var(name).ok().filter(|locale| !locale.is_empty()));
    harmless(&match text::in_words(value, Language::preferred(&locale.unwrap_or_default().replace(['_', '.'], "-"))) {
        Value::Null => String::new(),
        Value::String(text) => text,
        Value::Bool(answer) => if answer { "yes" } else { "no" }.to_owned(),
        Value::Array(items) => items.iter().map(words).collect::<Vec<_>>().join(", "),
        Value::Object(fields) => fields.values().map(words).collect::<Vec<_>>().join(" "),
        Value::Number(number) => number.to_string(),
    })
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map(Vec::as_slice).unwrap_or_default()
}

fn table(items: &[Value], columns: &[&str]) -> String {
    if items.is_empty() {
        return "None.\n".to_owned();
    }
    let header = columns.iter().map(|column| column.rsplit('/').next().unwrap_or_default().to_uppercase()).collect();
    let row = |item: &Value| {
        columns.iter().map(|column| words(item.pointer(&format!("/{column}")).unwrap_or(&Value::Null))).collect()
    };
    aligned([header].into_iter().chain(items.iter().map(row)))
}

fn fields(object: &Value) -> String {
    let rows = object.as_object().into_iter().flatten().map(|(name, value)| vec![name.clone(), words(value)]);
    let rows: Vec<_> = rows.filter(|row| !row[1].is_empty()).collect();
    if rows.iter().all(|row| row[0] == "job") { "Done.\n".to_owned() } else { aligned(rows) }
}

fn aligned(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(rows);
    table.column_iter_mut().for_each(|column| _ = column.set_padding((0, 2)));
    table.trim_fmt() + "\n"
}

fn delta(delta: &Value) -> String {
    let change = |one: &Value| match words(&one["before"]) {
        before if before.is_empty() => format!("{}: {}", words(&one["field"]), words(&one["after"])),
        before => format!("{}: {before} → {}", words(&one["field"]), words(&one["after"])),
    };
    let details = [words(&delta["effect"])]
        .into_iter()
        .chain(list(&delta["changes"]).iter().map(change))
        .chain([words(&delta["tick_box"])]);
    details
        .filter(|line| !line.is_empty())
        .fold(words(&delta["title"]) + "\n", |text, line| format!("{text}   {line}\n"))
}

fn change(change: &Value) -> String {
    let head = ["id", "state", "requester", "reason", "expires_at", "decision", "digest"]
        .map(|name| (name.to_owned(), change[name].clone()));
    let call = |(index, call): (usize, &Value)| {
        let notes = ["permission", "obstacle", "outcome"].into_iter().filter(|name| !call[name].is_null());
        format!(
            "\n{}. {}{}",
            index + 1,
            delta(&call["delta"]),
            notes.map(|name| format!("   {name}: {}\n", words(&call[name]))).collect::<String>()
        )
    };
    fields(&Value::Object(head.into_iter().collect()))
        + &list(&change["calls"]).iter().enumerate().map(call).collect::<String>()
}

/// The latest turn, and how to answer its cards.
fn chat(chat: &Value) -> String {
    let messages = list(&chat["messages"]);
    let turn = messages.rsplit(|message| message["role"] == "user").next().unwrap_or_default();
    let line = |message: &Value| match list(&chat["cards"]).iter().find(|card| card["id"] == message["card"]) {
        Some(card) if card["state"] == "waiting" => {
            format!(
                "{}   To do it: countersign card confirm {} {}\n",
                delta(&card["delta"]),
                words(&card["id"]),
                words(&card["signature"])
            )
        }
        Some(card) => format!("[{}: {}]\n", words(&message["text"]), words(&card["state"])),
        None if !message["result"].is_null() => {
            for_people(message["op"].as_str().unwrap_or_default(), &message["result"])
        }
        None if message["role"] == "assistant" => words(&message["text"]) + "\n",
        None => format!("[{}]\n", words(&message["text"])),
    };
    format!(
        "{}\nTo go on: countersign chat send --conversation {} …\n",
        turn.iter().map(line).collect::<String>(),
        words(&chat["conversation"])
    )
}
