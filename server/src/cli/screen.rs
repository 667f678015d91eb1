//! A review as text.

#![expect(clippy::indexing_slicing, reason = "reading a missing field of JSON gives null")]

use countersign_domain::base::Phrase;
use countersign_domain::phrase;
use countersign_domain::policy::{Effect, Group};
use serde_json::{Value, json};

use super::print::{aligned, list, words};

const GROUPS: [Group; 5] = [Group::Read, Group::Write, Group::SendsOut, Group::Destructive, Group::Unknown];

/// Which command would close a combination.
#[derive(Clone, Copy)]
pub enum Closing<'a> {
    Planned,
    Installed { workspace: Option<&'a str> },
}

type Rows = Vec<Vec<String>>;

pub fn whole(screen: &Value, closing: Closing) -> String {
    let replaced = screen["replaces"].as_str().map(|old| format!("{old} → ")).unwrap_or_default();
    let head =
        format!("{} {replaced}{} · {}", words(&screen["name"]), words(&screen["version"]), words(&screen["source"]));
    let notes = [&screen["description"], &screen["obstacle"], &screen["handover"]]
        .into_iter()
        .chain(list(&screen["notes"]))
        .map(words);
    let head = notes.filter(|note| !note.is_empty()).fold(head, |head, note| format!("{head}\n{note}"));
    format!(
        "{head}\n\n{}\n{}\n{}",
        part(phrase!(needs), &table(needs(&screen["needs"]), phrase!(needs_nothing))),
        part(phrase!(may_do), &may_do(&screen["may_do"], &words(&screen["name"]), closing)),
        part(phrase!(reaches), &table(reaches(&screen["reaches"]), phrase!(reaches_nothing))),
    )
}

pub fn may_do(may_do: &Value, plugin: &str, closing: Closing) -> String {
    let functions = |title: Phrase, members: Vec<&Value>| match members.is_empty() {
        true => String::new(),
        false => part(title, &aligned(members.into_iter().flat_map(function))),
    };
    let of_group =
        |group: Group| list(&may_do["functions"]).iter().filter(|one| one["group"] == json!(group)).collect();
    let mut text: String = GROUPS.map(|group| functions(group.label(), of_group(group))).concat();
    text += &functions(phrase!(granted_functions), list(&may_do["granted"]).iter().collect());
    text.extend(
        list(&may_do["unlisted"]).iter().map(|server| say(phrase!(server_unlisted, server = words(server))) + "\n"),
    );

    text.extend(
        list(&may_do["suggested"]).iter().map(|rule| say(phrase!(suggested_once_listed, rule = words(rule))) + "\n"),
    );

    let hook = |hook: &Value| {
        let decisions: Vec<String> = list(&hook["decisions"]).iter().map(effect).collect();
        vec![
            words(&hook["tool"]),
            words(&hook["event"]),
            words(&hook["functions"]),
            decisions.join(", "),
            format!("{} ms", hook["timeout_ms"]),
        ]
    };
    let imported =
        list(&may_do["imported"]["hooks"]).iter().map(|hook| vec![words(&hook["event"]), words(&hook["command"])]);
    let commands = list(&may_do["imported"]["commands"]).iter().map(|command| vec![words(command)]);
    for (title, rows) in [
        (phrase!(hooks), list(&may_do["hooks"]).iter().map(hook).collect::<Rows>()),
        (phrase!(grant_hooks), imported.chain(commands).collect()),
    ] {
        text.extend((!rows.is_empty()).then(|| part(title, &aligned(rows))));
    }
    if may_do["has_agents"] == true {
        let flags: String = list(&may_do["combinations"]).iter().map(|one| combination(one, plugin, closing)).collect();
        let flags = if flags.is_empty() { say(phrase!(no_combination)) + "\n" } else { flags };
        text += &part(phrase!(what_agents_combine), &(flags + &say(phrase!(flags_lead))));
    }
    text.extend(
        list(&may_do["duties"]).iter().map(|pair| format!("{}: {}\n", words(&pair["mark"]), words(&pair["text"]))),
    );
    if text.is_empty() { say(phrase!(no_functions)) + "\n" } else { text }
}

pub fn steps(steps: &Value) -> String {
    let step = |step: &Value| {
        if step["state"] == "done" {
            return format!("{}: {}\n", say(phrase!(step_done)), words(&step["title"]));
        }
        let needs = step["permission"].as_str().map(|permission| say(phrase!(step_needs, permission = permission)));
        let notes = [words(&step["obstacle"]), needs.unwrap_or_default(), words(&step["command"])];
        let notes: String = notes.iter().filter(|note| !note.is_empty()).map(|note| format!("  {note}\n")).collect();
        format!("{}: {}\n{notes}", say(phrase!(step_remaining)), words(&step["title"]))
    };
    list(steps).iter().map(step).collect()
}

fn needs(needs: &Value) -> Rows {
    let row = |kind: Phrase, one: &Value, state: String| {
        let name = if one["required"] == false {
            say(phrase!(optional_field, name = words(&one["name"])))
        } else {
            words(&one["name"])
        };
        vec![say(kind), name, state, words(&one["description"])]
    };
    let secrets = list(&needs["secrets"]).iter().map(|one| {
        let state = match one["is_set"].as_bool() {
            Some(true) => phrase!(secret_is_set),
            Some(false) => phrase!(secret_not_set),
            None => phrase!(state_not_visible),
        };
        row(phrase!(secret), one, say(state))
    });
    let settings = list(&needs["settings"]).iter().map(|one| {
        let state = match (&one["value"], one["example"].as_str()) {
            _ if one["is_visible"] == false => say(phrase!(value_not_visible)),
            (Value::Null, Some(example)) => say(phrase!(for_example, example = example)),
            (value, _) => words(value),
        };
        row(phrase!(setting), one, state)
    });
    let connections = list(&needs["connections"]).iter().map(|one| {
        let state = match (&one["choices"], &one["connection"]) {
            (Value::Null, _) => say(phrase!(state_not_visible)),
            (_, Value::Null) => say(phrase!(secret_not_set)),
            (_, connection) => words(connection),
        };
        row(phrase!(connection), one, state)
    });
    let aliases = list(&needs["aliases"])
        .iter()
        .map(|alias| vec![say(phrase!(field_model)), words(alias), say(phrase!(secret_not_set))]);
    let grants = list(&needs["grants"]).iter().map(|one| {
        let state = match &one["granted"] {
            Value::Null => format!("{} (--accept-{})", say(phrase!(not_granted)), words(&one["kind"])),
            all if *all == one["asked"] => say(phrase!(granted)),
            some => say(phrase!(granted_only, names = words(some))),
        };
        vec![say(phrase!(grant_noun)), words(&one["kind"]), state, words(&one["sentence"])]
    });
    secrets.chain(settings).chain(connections).chain(aliases).chain(grants).collect()
}

fn reaches(reaches: &Value) -> Rows {
    let hosts = list(&reaches["hosts"]).iter().map(|one| {
        let marks = [
            ("needs_approval", phrase!(host_needs_approval)),
            ("serves_public_files", phrase!(host_serves_public_files)),
        ];
        let marks = marks.into_iter().filter(|(name, _)| one[name] == true).map(|(_, mark)| say(mark));
        vec![say(phrase!(field_host)), [words(&one["host"])].into_iter().chain(marks).collect::<Vec<_>>().join(" · ")]
    });
    let open = |written| vec![say(phrase!(field_host)), format!("{} · {}", words(written), say(phrase!(host_is_open)))];
    let hosts: Rows = hosts.chain(list(&reaches["open_hosts"]).iter().map(open)).collect();
    let none = hosts.is_empty().then(|| vec![say(phrase!(hosts)), say(phrase!(reaches_nothing))]);
    let starts = list(&reaches["starts"]).iter().map(|start| vec![say(phrase!(what_starts_jobs)), words(start)]);
    let secrets = list(&reaches["secrets"]).iter().map(|name| vec![say(phrase!(secret)), words(name)]);
    hosts.into_iter().chain(none).chain(starts).chain(secrets).collect()
}

fn function(function: &Value) -> Rows {
    let marks = [("is_new", phrase!(function_new)), ("was_reset", phrase!(function_reset))];
    let marks: String = marks
        .into_iter()
        .filter(|(name, _)| function[name] == true)
        .map(|(_, mark)| format!(" [{}]", say(mark)))
        .collect();
    let decided = |first: String, decision: &Value| match decision["basis"] == "requires_approval" {
        true => vec![first, say(phrase!(ask_set_by_plugin))],
        false => vec![first, format!("{}: {}", effect(&decision["effect"]), words(&decision["reason"]))],
    };
    let question = function["question"]
        .as_str()
        .map(|question| vec![String::new(), say(phrase!(judge_question, question = question))]);
    let exceptions = list(&function["exceptions"]["loosest"])
        .iter()
        .map(|one| decided(format!("  {}", say(phrase!(sometimes))), one));
    let more = function["exceptions"]["more"].as_u64().filter(|count| *count > 0);
    [decided(words(&function["name"]) + &marks, &function["decision"])]
        .into_iter()
        .chain(question)
        .chain(exceptions)
        .chain(more.map(|count| vec![String::new(), say(phrase!(and_more, count = count))]))
        .collect()
}

fn combination(combination: &Value, plugin: &str, closing: Closing) -> String {
    let parts = [
        (phrase!(group_private_data), "private_data"),
        (phrase!(group_outside_input), "outside_input"),
        (phrase!(sends_unasked), "senders"),
    ];
    let rows = parts.map(|(label, name)| vec![say(label), words(&combination[name])]);
    let switch = |sender: &Value| {
        format!("--policy {}", shlex::try_quote(&format!("{}=ask", words(sender))).unwrap_or_default())
    };
    let switches = list(&combination["senders"]).iter().map(switch).collect::<Vec<_>>().join(" ");
    let command = match closing {
        Closing::Planned => switches,
        Closing::Installed { workspace } => {
            let place = workspace.map(|id| format!(" --workspace {id}")).unwrap_or_default();
            format!("countersign plugin switch {plugin} {switches}{place}")
        }
    };
    let how = vec![say(phrase!(switch_to_ask)), format!("{command} --reason …")];
    part(phrase!(combination_flag, agent = words(&combination["agent"])), &aligned(rows.into_iter().chain([how])))
}

fn table(rows: Rows, if_empty: Phrase) -> String {
    if rows.is_empty() { say(if_empty) } else { aligned(rows) }
}

fn part(title: Phrase, body: &str) -> String {
    body.lines().fold(say(title) + "\n", |text, line| text + "  " + line + "\n")
}

fn effect(effect: &Value) -> String {
    serde_json::from_value(effect.clone()).map(|effect: Effect| say(effect.label())).unwrap_or_default()
}

fn say(phrase: Phrase) -> String {
    words(&json!(phrase))
}
