//! Quick commands: the assistant's tools, called by the person with no model in between.

use serde_json::json;

use super::equipment;
use crate::base::{Error, ErrorKind, Phrase, Result};
use crate::models::ToolCall;
use crate::ops::{Context, Entry, Registry};
use crate::phrase;

/// Each command's name and description, by name.
pub fn list(registry: &Registry) -> Vec<(&'static str, Phrase)> {
    let shorthands = registry.entries().flat_map(|entry| entry.shorthands).map(|one| (one.name, (one.label)()));
    let mut commands: Vec<_> = shorthands.chain(registry.tools().map(|(_, one)| (one.name, (one.label)()))).collect();
    commands.sort_by_key(|(name, _)| *name);
    commands.dedup_by_key(|(name, _)| *name);
    commands
}

/// The command's name and the rest of the line. A path such as `/var/log is full` is no command.
fn split(text: &str) -> Option<(String, &str)> {
    let line = text.strip_prefix('/')?;
    let (name, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    name.chars()
        .all(char::is_alphabetic)
        .then(|| (name.to_lowercase(), rest.trim().trim_matches(['"', '\'', '“', '”', '„'])))
}

/// The operation whose form the command in `text` opens, and the rest of its line.
pub(super) fn form<'a>(registry: &'a Registry, text: &'a str) -> Option<(&'a Entry, &'a str)> {
    let (name, rest) = split(text)?;
    let (entry, _) = registry.tools().find(|(entry, command)| command.name == name && entry.makes_plan())?;
    entry.shorthands.is_empty().then_some((entry, rest))
}

/// The call that `text` stands for, if it is a command that makes one.
pub(super) async fn parse(cx: &mut Context, text: &str) -> Result<Option<ToolCall>> {
    let registry = &cx.platform.registry;
    let Some((name, argument)) = split(text).filter(|_| form(registry, text).is_none()) else { return Ok(None) };
    let mut candidates = Vec::new();
    let mut is_known = false;
    for entry in registry.entries() {
        for shorthand in entry.shorthands.iter().filter(|shorthand| shorthand.name == name) {
            is_known = true;
            candidates.extend(
                (!argument.is_empty()).then(|| (entry.tool_name(), (shorthand.input)(argument, cx.actor.language))),
            );
        }
    }
    for (entry, command) in registry.tools().filter(|(_, command)| command.name == name) {
        is_known = true;
        if !argument.is_empty() {
            candidates.extend(command.fields.iter().map(|field| (entry.tool_name(), json!({ *field: argument }))));
        } else if !entry.is_write() && entry.input_schema().get("required").is_none() {
            candidates.push((entry.tool_name(), json!({})));
        }
    }

    let Some(mut chosen) = candidates.pop() else {
        let names: Vec<String> = list(registry).iter().map(|(name, _)| format!("/{name}")).collect();
        let refusal = if is_known {
            phrase!(error_command_argument, command = name)
        } else {
            phrase!(error_no_command, commands = names.join(", "))
        };
        return Err(Error::invalid("text", refusal));
    };
    let tools = equipment::of(cx, None, String::new()).await?.1;
    for (tool, input) in candidates {
        if !tools.call(&tool, input.clone()).await.is_err_and(|error| error.kind == ErrorKind::NotFound) {
            chosen = (tool, input);
            break;
        }
    }
    Ok(Some(ToolCall { id: String::new(), name: chosen.0, arguments: chosen.1.to_string() }))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn commands_are_read_as_people_type_them() {
        assert_eq!(split("/Restart   \"Family calendar\" "), Some(("restart".into(), "Family calendar")));
        assert_eq!(split("/status"), Some(("status".into(), "")));
        assert_eq!(split("/var/log is full"), None);
        assert_eq!(split("what does /status do?"), None);
    }

    #[test]
    fn fuzz_quick_commands() {
        let registry = crate::registry::operations();
        crate::base::fuzz(
            &["/budget $1,200.50", "/install hub:time", "/Restart “Family calendar”", "/rule No mail"],
            |text| {
                let (_, argument) = split(text).ok_or(phrase!(error_internal))?;
                for shorthand in registry.entries().flat_map(|entry| entry.shorthands) {
                    assert!((shorthand.input)(argument, Default::default()).is_object());
                }
                let _others = (form(&registry, text), serde_json::from_value::<crate::base::Dollars>(argument.into()));
                Ok(())
            },
        );
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn the_argument_is_a_part_of_the_line(text in "/[a-z]{0,6}\\s?\\PC*") {
            prop_assert!(split(&text).is_none_or(|(_, argument)| text.contains(argument)));
        }
    }
}
