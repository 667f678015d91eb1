use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use super::*;
use crate::base::Language;
use crate::policy::tests::Sample;

fn evaluate(text: &str, arguments: Value) -> Option<bool> {
    let sample = Sample { arguments: arguments.as_object().unwrap().clone(), ..Sample::default() };
    Scope::new("mail.send", Default::default(), sample.call()).evaluate(&Condition::parse(text).unwrap())
}

fn flaw(text: &str) -> String {
    let schema = json!({ "properties": {
        "to": { "type": "array", "items": { "type": "string" } },
        "subject": { "type": "string" },
        "size": { "type": "integer" },
    } });
    let checked = Condition::parse(text).and_then(|condition| condition.check([&schema]));
    checked.err().map(|flaw| flaw.phrase().say(Language::English)).unwrap_or_default()
}

#[test]
fn a_flaw_has_a_position_and_a_suggestion() {
    for (text, expected) in [
        ("args.subjct == 'a'", "At character 5: There is no “subjct”. Did you mean “subject”?"),
        ("'äö' == arg.subject", "At character 9: There is no “arg”. Did you mean “args”?"),
        ("args.subject.startswith('a')", "Did you mean “startsWith”?"),
        ("origin == 'apikey'", "Did you mean “api_key”?"),
        ("has(args.subjekt)", "Did you mean “subject”?"),
        ("args['subjekt'] == ''", "Did you mean “subject”?"),
        ("args.size == '3'", "This is text, where a number is needed."),
        ("args.to.endsWith('a')", "This is a list, where text is needed."),
        ("args.subject", "This is text, where true or false is needed."),
        ("args.to.exists(one, one > 3)", "This is a number, where text is needed."),
        ("args.to.map(one, one + one) == []", "There is no “map”."),
        ("args.subject.matches('(')", "regular expression"),
        ("args.subject.host() == ''", "“host” is not called like this."),
        ("args.size +", "It ends too early."),
        ("args.size = 3", "At character 11"),
    ] {
        assert!(flaw(text).contains(expected), "{text}: {}", flaw(text));
    }
}

#[test]
fn what_the_checker_accepts_can_be_evaluated() {
    for text in [
        "args.size + 1 > 3.5 && args.size * 2 == 6",
        "args.subject.lowerAscii().trim().split(' ')[0].matches('^h.$')",
        "args.to.filter(one, one.endsWith('.com')).size() == 1 && args.to.exists_one(one, 'a' in [one.substring(0, 1)])",
        "call.plugin == 'mail' && call.type == 'unknown' && caller.kind == 'key' && origin == 'api_key'",
        "!('a' in job.called) && now.getHours('Europe/Berlin') == 1 && now - duration('1h') < now",
        "under('A.example.com', 'example.com') && !under('notexample.com', 'example.com')",
    ] {
        assert_eq!(flaw(text), "", "{text}");
        assert_eq!(evaluate(text, json!({ "size": 3, "subject": " Hi you", "to": ["a@b.com"] })), Some(true), "{text}");
    }
}

#[test]
fn recipients_are_read_as_a_mail_program_would() {
    for (to, expected) in [
        (json!("A@EXAMPLE.com"), Some(false)),
        (json!(" a@example.com, b@example.com, "), Some(false)),
        (json!(["\"Sales, North\" <a@example.com>", "Büro <b@example.com>"]), Some(false)),
        (json!("\"a@other.test\" <a@example.com>"), Some(false)),
        (json!([{ "name": "Sales", "email": "a@example.com" }]), Some(false)),
        (json!("\"a@example.com\" <a@other.test>"), Some(true)),
        (json!("a@example.com,a@notexample.com"), Some(true)),
        (json!("a@example.com.other.test"), Some(true)),
        (json!("a@other.test a@example.com"), None),
        (json!("a@example.com\nBcc: a@other.test"), None),
        (json!([{ "mailbox": "a@other.test" }]), None),
        (json!(7), None),
    ] {
        for recipients in ["domains(args)", "domains(args.to, args.cc)"] {
            let outside = format!("{recipients}.exists(domain, domain != 'example.com')");
            assert_eq!(evaluate(&outside, json!({ "to": to })), expected, "{to}");
        }
    }
}

#[test]
fn hosts_and_paths_cannot_be_disguised() {
    for (url, expected) in [
        ("https://EXAMPLE.com.:8443/a b", Some(true)),
        ("https://example.com@other.test/", Some(false)),
        ("https://other.test/?example.com", Some(false)),
        ("https://example.com\\@other.test/", None),
        ("https:///example.com", None),
        ("example.com", None),
    ] {
        assert_eq!(evaluate("host(args.url) == 'example.com'", json!({ "url": url })), expected, "{url}");
    }
    for (path, expected) in [
        ("/data/notes", Some(true)),
        ("//data/./other/../notes/a", Some(true)),
        ("/data/notes/../keys", Some(false)),
        ("/data/notes-old", Some(false)),
        ("notes/a", None),
    ] {
        assert_eq!(evaluate("inside(args.path, '/data/notes/')", json!({ "path": path })), expected, "{path}");
    }
}

#[test]
fn endless_work_is_an_error() {
    let nested = "args.list.all(a, args.list.all(b, args.list.all(c, true)))";
    assert_eq!(evaluate(nested, json!({ "list": vec![0; 1000] })), None);
}

const PIECES: &[&str] = &[
    "args",
    ".to",
    ".a",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "!",
    "-",
    "+",
    "&&",
    "||",
    "==",
    "?",
    ":",
    ",",
    "1",
    "'é'",
    "')'",
    "true",
    ".all(x,",
    "x",
    "domains(",
    "has(",
    " in ",
    "now",
    "\n",
    "\"",
    "\\",
    "1u",
    "9223372036854775807",
    "/0",
];

proptest! {
    #![proptest_config(crate::seeded())]

    /// On a test's stack, which is as small as a worker's.
    #[test]
    fn no_text_panics_hangs_or_overflows(
        runs in prop::collection::vec(
            (prop::collection::vec(select(PIECES), 1..4), select(&[1_usize, 1, 1, 2, 15, 30, 400][..])),
            1..6,
        ),
        noise in prop::option::weighted(0.1, ".{0,20}"),
    ) {
        let text: String = runs.iter().map(|(pieces, times)| pieces.concat().repeat(*times)).chain(noise).collect();
        for text in [text.clone(), format!("args{text} == 1"), format!("{text}true")] {
            match Condition::parse(&text) {
                Ok(_) => drop(evaluate(&text, json!({ "to": ["a@example.com"], "a": { "a": 1 } }))),
                Err(flaw) => prop_assert!((1..=text.chars().count() + 1).contains(&flaw.position), "{flaw:?}"),
            }
        }
    }
}

#[test]
fn the_deepest_condition_allowed_fits_a_small_stack() {
    for (start, step, end) in [("args", ".a", " == 1"), ("1", " * 1", " == 1"), ("'a'", ".trim()", " == 'a'")] {
        let text = |times: usize| format!("{start}{}{end}", step.repeat(times));
        let deepest = (1..).take_while(|times| Condition::parse(&text(*times)).is_ok()).last().unwrap();
        assert_eq!(evaluate(&text(deepest), json!({})), (start != "args").then_some(true));
    }
}

#[test]
fn fuzz_conditions() {
    let seeds = [
        "args.to.exists(one, !one.endsWith('@example.com')) && size(args.subject) > 3",
        "has(args.size) ? args.size * 2 + 1 >= 10 : args['subject'].matches('^a+$')",
        "origin == 'api_key' || args.subject in ['a', \"b\"] || args.to.all(one, one.contains(args.subject))",
        "args.to[0].startsWith('a') && -args.size % 7 / 2 < int('12') && string(args.size) != ''",
    ];
    crate::base::fuzz(&seeds, |text| {
        Condition::parse(text).map_err(|flaw| flaw.problem)?;
        flaw(text);
        evaluate(text, json!({ "to": ["a@example.com", "é"], "subject": "aa", "size": i64::MIN }));
        Ok(())
    });
}
