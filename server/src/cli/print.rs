//! The API's answers as tables and lines for people.

#![expect(clippy::indexing_slicing, reason = "reading a missing field of JSON gives null")]

use comfy_table::{Table, presets};
use countersign_domain::base::{Language, text, visible};
use countersign_domain::policy::{Duty, Rule};
use serde_json::{Value, json};

use super::screen::{self, Closing};

/// Which fields of a list's items to show, where all of them would be too many.
const COLUMNS: &[(&str, &[&str])] = &[
    ("app.list", &["name", "state", "responding", "kept", "url"]),
    ("audit.list", &["at", "who", "via", "op", "delta/title"]),
    ("backup.list", &["id", "made_at", "reason", "version", "bytes"]),
    ("catalog.source.list", &["name", "url", "imported"]),
    ("call.list", &["id", "state", "function", "caller/name", "at"]),
    ("catalog.search", &["id", "version", "summary"]),
    ("change.list", &["id", "state", "title", "requester", "filed_at"]),
    ("agent.list", &["name", "model", "owner", "description"]),
    ("connection.list", &["name", "kind", "server", "from", "url"]),
    ("model.provider.list", &["name", "url", "models"]),
    ("quota.list", &["name", "per_day", "used"]),
    ("finding.list", &["plugin", "text"]),
    ("function.list", &["name", "group", "decision/effect", "decision/reason"]),
    ("hub.index.list", &["name", "url"]),
    ("hub.list", &["source", "version", "description"]),
    ("job.list", &["id", "state", "title", "started_at", "cost_usd"]),
    ("job.trace", &["at", "function", "decision/effect", "decision/reason", "hold", "outcome"]),
    ("key.list", &["id", "name", "maker", "permissions", "plugins", "expires_at"]),
    ("member.list", &["email", "name", "role", "added", "withheld"]),
    ("plugin.list", &["name", "version", "source", "functions", "problem"]),
    ("policy.history", &["version", "at", "who", "reason"]),
    ("token.list", &["id", "name", "may_approve", "expires_at"]),
];

pub fn for_people(op: &str, output: &Value) -> String {
    let lines = |items: &Value, line: &dyn Fn(&Value) -> String| {
        list(items).iter().map(|item| line(item) + "\n").collect::<String>()
    };
    let text = match (op, &output["items"]) {
        ("chat.show", _) => chat(output, list(&output["messages"])),
        ("chat.send", _) if output["messages"].is_array() => chat(
            output,
            list(&output["messages"]).rsplit(|message| message["role"] == "user").next().unwrap_or_default(),
        ),
        ("app.status", _) => fields(&without(output, &["settings"])) + "\nSettings\n" + &fields(&output["settings"]),
        ("change.show", _) => change(output),
        ("workspace.list", items) => {
            let named = |one: &Value| {
                let name = one["name"].as_str().unwrap_or("personal");
                json!({ "name": name, "role": one["role"], "id": one["id"] })
            };
            table(&list(items).iter().map(named).collect::<Vec<_>>(), &["name", "role", "id"])
        }
        ("call.show", _) => format!("{}\n{:#}\n", fields(&without(output, &["arguments"])), output["arguments"]),
        ("plugin.inspect", _) => format!(
            "{}\nTo install just this: --digest {}\n",
            screen::whole(output, Closing::Planned),
            words(&output["digest"])
        ),
        ("plugin.review", _) => screen::may_do(output, "PLUGIN", Closing::Planned),
        ("plugin.grant", _) => {
            lines(&output["warnings"], &|pair| format!("warning: {}", words(&pair["text"]))) + "Done.\n"
        }
        ("plugin.config.show", _) => format!("{output:#}\n"),
        ("job.result", _) if output["answer"].is_string() => words(&output["answer"]) + "\n",
        ("spend.show", _) => {
            let shares = ["by_agent", "by_person", "by_model"].map(|name| {
                format!("\n{name}:\n{}", table(list(&output[name]), &["name", "calls", "tokens", "cost_usd"]))
            });
            fields(
                &json!({ "month": output["month"], "cost_usd": output["total"]["cost_usd"], "monthly_usd": output["budget"]["monthly_usd"] }),
            ) + &shares.concat()
        }
        ("setup.overview", _) => {
            let item = |text: &Value| format!("  {}", words(text));
            let part = |part: &Value| {
                let hidden = part["needs"].as_str().map(|needed| format!("  (needs {needed})\n")).unwrap_or_default();
                format!("{}\n{hidden}{}", words(&part["title"]), lines(&part["lines"], &item))
            };
            let (risks, steps) =
                (lines(&output["risks"], &item), lines(&output["next_steps"], &|step| item(&step["text"])));
            format!("{}Risks\n{risks}Next steps\n{steps}", lines(&output["parts"], &part))
        }
        ("setup.first_jobs", _) => {
            table(&[list(&output["ready"]), list(&output["later"])].concat(), &["agent", "needs", "description"])
        }
        ("setup.functions", _) => table(list(&output["functions"]), &["name", "does", "arguments"]),
        ("setup.why_refused", _) => fields(&without(output, &["steps"])) + &lines(&output["steps"], &words),
        ("catalog.source.add", _) => {
            let refused = lines(&output["refused"], &|one| {
                format!("refused {}: {}", words(&one["template"]), words(&one["cause"]))
            });
            format!("{refused}Recipes imported: {}\n", output["imported"])
        }
        ("leftover.list", items) => {
            table(list(items), &["id", "bytes", "text", "app"]) + &lines(&output["unsearched"], &words)
        }
        ("runner.show", _) => {
            let engines = table(list(&output["engines"]), &["name", "address", "version", "problem"]);
            format!("{}\n{engines}", table(list(&output["abilities"]), &["runtime", "obstacle"]))
        }
        ("plugin.show", _) => plugin(output),
        ("policy.show", _) => policy(output),
        ("policy.try", _) => lines(&json!([output["decision"], output["shadow"]]), &|decision| {
            [&decision["effect"], &decision["reason"]].map(words).join("  ")
        }),
        ("policy.replay", _) => {
            let shifts = table(list(&output["by_function"]), &["of", "from", "to", "count"]);
            format!("{} of {} decisions would change.\n{shifts}", output["changed"], output["calls"])
        }
        ("app.logs" | "plugin.logs", items) => lines(items, &words),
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
    visible(&harmless(&text))
}

pub fn out(text: &str) -> anyhow::Result<()> {
    Ok(std::io::Write::write_all(&mut std::io::stdout(), harmless(text).as_bytes())?)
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

pub fn list(value: &Value) -> &[Value] {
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

pub fn aligned(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(rows);
    table.column_iter_mut().for_each(|column| _ = column.set_padding((0, 2)));
    table.trim_fmt() + "\n"
}

pub fn without(object: &Value, names: &[&str]) -> Value {
    object
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(name, _)| !names.contains(&name.as_str()))
        .map(|(name, value)| (name.clone(), value.clone()))
        .collect()
}

fn plugin(plugin: &Value) -> String {
    let mut facts = without(
        plugin,
        &[
            "settings",
            "secrets",
            "connections",
            "asked",
            "grants",
            "hooks",
            "changes",
            "changes_digest",
            "has_local_server",
            "can_be_fetched",
        ],
    );
    for name in ["hosts", "folders"] {
        facts[name] = plugin[name].as_object().into_iter().flat_map(|all| all.keys().cloned()).collect();
    }
    for kind in ["uses", "provides", "reads"] {
        facts[kind] = plugin["grants"][kind].clone();
    }
    let part = |name: &str, columns: &[&str]| match list(&plugin[name]) {
        [] => String::new(),
        items => format!("\n{name}:\n{}", table(items, columns)),
    };
    let acceptance = (!list(&plugin["changes"]).is_empty()).then(|| {
        let command =
            format!("countersign plugin accept {} {}", words(&plugin["name"]), words(&plugin["changes_digest"]));
        format!(
            "\n{}To accept: {command} --reason …\n",
            delta(&json!({ "title": "changes:", "changes": plugin["changes"] }))
        )
    });
    fields(&facts)
        + &part("settings", &["name", "required", "value"])
        + &part("secrets", &["name", "required", "is_set"])
        + &part("connections", &["name", "kind", "connection"])
        + &part("hooks", &["tool", "functions", "decisions", "timeout_ms"])
        + &acceptance.unwrap_or_default()
}

fn policy(policy: &Value) -> String {
    let rules: Vec<Rule> = serde_json::from_value(policy["rules"].clone()).unwrap_or_default();
    let lines = rules.iter().zip(1..).map(|(rule, number)| format!("{number}. {}\n", words(&json!(rule.sentence()))));
    let facts = fields(&json!({ "version": policy["version"], "four_eyes": policy["reviewers"]["four_eyes"] }));
    let duties: Vec<Duty> = serde_json::from_value(policy["duties"].clone()).unwrap_or_default();
    let duties =
        duties.iter().zip(1..).map(|(duty, number)| format!("Duty {number}. {}\n", words(&json!(duty.sentence()))));
    facts + &lines.chain(duties).collect::<String>()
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
    let head = ["id", "kind", "state", "requester", "reason", "expires_at", "decision", "digest"]
        .map(|name| (name.to_owned(), change[name].clone()));
    let example = |one: &Value| {
        format!("   {}: {}\n", if one["matches"] == true { "matches" } else { "does not match" }, one["arguments"])
    };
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
        + &list(&change["plan"]["examples"]).iter().map(example).collect::<String>()
        + &list(&change["plan"]["remarks"]).iter().map(|remark| format!("\n{}\n", words(remark))).collect::<String>()
}

/// Some of its messages, and how to answer their cards.
fn chat(chat: &Value, messages: &[Value]) -> String {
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
        None if message["role"] == "user" => format!("> {}\n", words(&message["text"])),
        None if message["role"] == "assistant" => words(&message["text"]) + "\n",
        None => format!("[{}]\n", words(&message["text"])),
    };
    format!(
        "{}\nTo go on: countersign chat send --conversation {} …\n",
        messages.iter().map(line).collect::<String>(),
        words(&chat["conversation"])
    )
}
