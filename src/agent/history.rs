//! Turns a transcript into messages that a strict provider accepts, whatever happened in it.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::{Value, json};

use super::{Answer, CallRef, Entry, Transcript, Verdict};
use crate::base::{Language, Phrase, text};
use crate::models::{Reply, ToolCall};
use crate::people::Familiarity;

/// The system prompt included.
const MAX_MESSAGES: usize = 60;
/// The window moves in jumps, since one that slid with every message would defeat the provider's cache.
const WINDOW_STEP: i64 = 20;

/// What a reply's reasoning will be bound to, and the messages.
pub(super) fn messages(instructions: &str, tools: &[Value], transcript: &Transcript) -> (u64, Vec<Value>) {
    let binding = |start: i64| {
        let mut hasher = DefaultHasher::new();
        (instructions, tools, start).hash(&mut hasher);
        hasher.finish()
    };
    let latest = transcript.turn().first().map_or(0, |(position, _)| *position);
    // In a flow, what an earlier agent read is not the next one's to see.
    let is_task = matches!(transcript.turn().first(), Some((_, Entry::Task { .. })));
    let overflow = (transcript.next_position() + 1 - MAX_MESSAGES as i64).max(0);
    let earliest = if is_task { latest } else { latest.min((overflow + WINDOW_STEP - 1) / WINDOW_STEP * WINDOW_STEP) };
    let starts = transcript.0.iter().filter(|(position, entry)| entry.is_message() && *position >= earliest);
    let mut windows =
        starts.map(|(start, _)| (*start, window(instructions, transcript, *start, latest, binding(*start))));
    let (start, messages) =
        windows.find(|(start, messages)| messages.len() <= MAX_MESSAGES || *start == latest).unwrap_or_default();
    (binding(start), messages)
}

fn window(instructions: &str, transcript: &Transcript, start: i64, turn: i64, current: u64) -> Vec<Value> {
    let mut messages = vec![json!({ "role": "system", "content": instructions })];
    let mut used_ids = HashSet::new();
    for (position, entry) in transcript.0.iter().filter(|(position, _)| *position >= start) {
        match entry {
            Entry::Message { text, language, familiarity, about, .. } => {
                messages.push(user_message(text, *language, *familiarity, about.as_deref()))
            }
            Entry::Task { text } => messages.push(json!({ "role": "user", "content": text })),
            Entry::Reply { reply, binding } => {
                let at = |index: usize| CallRef { reply: *position, index };
                let ids: Vec<String> = reply
                    .calls
                    .iter()
                    .enumerate()
                    .map(|(index, call)| call_id(call, at(index), &mut used_ids))
                    .collect();
                messages.push(assistant_message(reply, &ids, *position > turn && *binding == current));
                messages.extend(ids.iter().enumerate().map(|(index, id)| {
                    let content = tool_content(transcript.answer(at(index)).unwrap_or(&Answer::NotRun));
                    json!({ "role": "tool", "tool_call_id": id, "content": content })
                }));
            }
            Entry::Interrupted { text, .. } if *position < turn && !text.trim().is_empty() => {
                messages.push(json!({ "role": "assistant", "content": text }));
            }
            Entry::Interrupted { .. } | Entry::Result { .. } => {}
        }
    }
    messages
}

/// What differs between people goes here, so that the system prompt is the same for everyone.
fn user_message(text: &str, language: Language, familiarity: Familiarity, about: Option<&str>) -> Value {
    let about = about.map(|thing| format!(" They are asking about {}", untrusted(&thing.into()))).unwrap_or_default();
    let (language, familiarity) = (language.name(), familiarity.label().say(Language::English));
    let note = format!("Interface language: {language}. Familiar with technology: {familiarity}.{about}");
    json!({ "role": "user", "content": format!("{text}\n\n<console>{note}</console>") })
}

fn assistant_message(reply: &Reply, ids: &[String], keeps_reasoning: bool) -> Value {
    let mut message = serde_json::Map::new();
    message.insert("role".into(), "assistant".into());
    message.insert("content".into(), json!(Some(&reply.text).filter(|text| !text.trim().is_empty())));
    if !ids.is_empty() {
        message
            .insert("tool_calls".into(), reply.calls.iter().zip(ids).map(|(call, id)| tool_call(call, id)).collect());
    }
    if let Some(reasoning) = reply.reasoning.as_ref().filter(|_| keeps_reasoning) {
        message.insert("reasoning_details".into(), json!(reasoning));
    }
    message.into()
}

/// A malformed call was answered with an error, but sent back as it came it would fail every later request.
fn tool_call(call: &ToolCall, id: &str) -> Value {
    let name = if is_identifier(&call.name) { &call.name } else { "invalid_name" };
    let is_object = serde_json::from_str::<Value>(&call.arguments).is_ok_and(|arguments| arguments.is_object());
    let arguments = if is_object { &call.arguments } else { "{}" };
    json!({ "id": id, "type": "function", "function": { "name": name, "arguments": arguments } })
}

fn call_id(call: &ToolCall, at: CallRef, used: &mut HashSet<String>) -> String {
    const OURS: &str = "countersign_";
    if is_identifier(&call.id) && !call.id.starts_with(OURS) && used.insert(call.id.clone()) {
        call.id.clone()
    } else {
        format!("{OURS}{}_{}", at.reply, at.index)
    }
}

fn is_identifier(text: &str) -> bool {
    (1..=64).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
}

fn tool_content(answer: &Answer) -> String {
    let said = |phrase: &Phrase| untrusted(&phrase.say(Language::English).into());
    match answer {
        Answer::Found(found) => untrusted(&text::in_words(found, Language::English)),
        Answer::Refused(reason) => format!("Error, nothing was done: {}", said(reason)),
        Answer::NotRun => "This call was not run.".to_owned(),
        Answer::Decided(Verdict::Declined) => {
            "The person declined. Nothing changed. Do not ask for this change again unless they do.".to_owned()
        }
        Answer::Decided(Verdict::PassedOver) => {
            "Declined: the person moved on without confirming. Nothing changed. Do not ask again unless they do."
                .to_owned()
        }
        Answer::Decided(Verdict::Expired) => "The card expired unanswered. Nothing changed.".to_owned(),
        Answer::Decided(Verdict::InProgress) => {
            "The person confirmed. The work had not finished; check the app's status.".to_owned()
        }
        Answer::Decided(Verdict::Done) => "The person confirmed, and it is done.".to_owned(),
        Answer::Decided(Verdict::Failed(reason)) => format!("The person confirmed, but it failed: {}", said(reason)),
    }
}

/// With `<` escaped, nothing inside can close the mark.
pub fn untrusted(value: &Value) -> String {
    format!("<untrusted>{}</untrusted>", value.to_string().replace('<', "\\u003c"))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::phrase;

    fn message() -> Entry {
        Entry::Message {
            text: "Hello".into(),
            language: Language::English,
            familiarity: Familiarity::ALot,
            about: None,
            is_command: false,
        }
    }

    /// A reply whose calls are malformed in every way, and answered only in part.
    fn step() -> impl Strategy<Value = Vec<Entry>> {
        let call = ("|a|b|a b", "app_list|app.list|", r#"\{\}|\{"a|\[\]"#).prop_map(|(id, name, arguments)| ToolCall {
            id,
            name,
            arguments,
        });
        ("| |Text", prop::collection::vec((call, any::<bool>()), 1..5)).prop_map(|(text, calls)| {
            let answered = calls.iter().enumerate().rev().filter(|(_, (_, is_answered))| *is_answered);
            let results: Vec<_> =
                answered.map(|(call, _)| Entry::Result { call, answer: Answer::Found(json!({})) }).collect();
            let reply = Reply { text, calls: calls.into_iter().map(|(call, _)| call).collect(), ..Reply::default() };
            [vec![Entry::Reply { reply, binding: 0 }], results].concat()
        })
    }

    fn turn() -> impl Strategy<Value = Vec<Entry>> {
        let ending = prop_oneof![
            Just(vec![]),
            Just(vec![Entry::Reply { reply: Reply { text: "Done".into(), ..Reply::default() }, binding: 0 }]),
            "| |Half".prop_map(|text| vec![Entry::Interrupted { text, reason: phrase!(model_empty), can_retry: true }]),
        ];
        (prop::collection::vec(step(), 0..6), ending)
            .prop_map(|(steps, ending)| [vec![message()], steps.concat(), ending].concat())
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn every_window_is_a_valid_request(
            earlier in prop::collection::vec(turn(), 0..12),
            steps in prop::collection::vec(step(), 0..6),
        ) {
            let entries = [earlier.concat(), vec![message()], steps.concat()].concat();
            let (_, messages) = messages("Instructions", &[], &Transcript((0..).zip(entries).collect()));
            prop_assert!(messages.len() <= MAX_MESSAGES);
            prop_assert_eq!(&messages[1]["role"], "user");
            prop_assert_eq!(openrouter_stand_in::check_messages(&messages), Ok(()));
        }

        #[test]
        fn nothing_can_close_the_untrusted_mark(text in "(</untrusted>|<|.){0,10}") {
            prop_assert_eq!(untrusted(&text.into()).matches('<').count(), 2);
        }
    }

    #[test]
    fn a_later_agent_of_a_flow_gets_only_its_task() {
        let (task, call) = (|text: &str| Entry::Task { text: text.into() }, ToolCall::default());
        let read = Entry::Reply { reply: Reply { calls: vec![call], ..Reply::default() }, binding: 0 };
        let entries =
            [task("Read"), read, Entry::Result { call: 0, answer: Answer::Found(json!("private")) }, task("Send")];
        let (_, messages) = messages("", &[], &Transcript((0..).zip(entries).collect()));
        assert_eq!(messages[1..], [json!({ "role": "user", "content": "Send" })]);
    }

    #[test]
    fn the_window_moves_rarely() {
        let starts: HashSet<i64> = (1..=100)
            .map(|length| {
                length + 1
                    - messages("", &[], &Transcript((0..length).map(|n| (n, message())).collect())).1.len() as i64
            })
            .collect();
        assert_eq!(starts, HashSet::from([0, 20, 40, 60]));
    }
}
