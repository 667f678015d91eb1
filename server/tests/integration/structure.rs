//! Holds the shape that `docs/architecture.md` describes.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// Each subject uses only those of earlier rows.
const LAYERS: &[&[&str]] = &[
    &["base"],
    &["db", "vault", "net", "mcp"],
    &["compose", "queue", "sandbox"],
    &["ops"],
    &["audit", "jobs", "mail", "manual", "private_hosts", "replicas"],
    &["people"],
    &["changes", "connections", "policy", "runners", "spend"],
    &["backups", "models", "notify"],
    &["apps", "plugins"],
    &["gateway"],
    &["agent", "deletion", "governance", "renewal"],
    &["assistant"],
    &["runs"],
    &["review", "triggers"],
    &["findings"],
    &["setup"],
    &["registry"],
];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Each Rust file under `folder`, by its path in the project, without comments or inline tests.
fn sources(folder: &str) -> Vec<(String, String)> {
    fn walk(path: PathBuf) -> Vec<PathBuf> {
        fs::read_dir(&path)
            .map_or(vec![path], |entries| entries.flat_map(|entry| walk(entry.unwrap().path())).collect())
    }
    let read = |path: PathBuf| {
        let text = fs::read_to_string(&path).unwrap();
        let code =
            text.split("#[cfg(test)]").next().unwrap().lines().filter(|line| !line.trim_start().starts_with("//"));
        (path.strip_prefix(root()).unwrap().display().to_string(), code.collect::<Vec<_>>().join("\n"))
    };
    let is_source =
        |path: &PathBuf| path.extension().is_some_and(|ending| ending == "rs") && !path.ends_with("tests.rs");
    walk(root().join(folder)).into_iter().filter(is_source).map(read).collect()
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

fn files_with(folder: &str, word: &str) -> Vec<String> {
    let found = sources(folder).into_iter().filter(|(_, code)| code.contains(word)).map(|(path, _)| path);
    found.collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn each_subject_uses_only_earlier_rows() {
    let row = |subject: &str| LAYERS.iter().position(|row| row.contains(&subject));
    for (path, code) in sources("src").into_iter().filter(|(path, _)| path != "src/lib.rs") {
        let subject = path.split('/').nth(1).unwrap();
        let own = row(subject).unwrap_or_else(|| panic!("{subject} has no row"));
        for rest in code.split("crate::").skip(1) {
            let named =
                if rest.starts_with('{') { rest.split(';').next().unwrap() } else { words(rest).next().unwrap() };
            for used in words(named).filter(|used| *used != subject) {
                assert!(row(used).is_none_or(|used| used < own), "{path} uses {used}");
            }
        }
    }
}

#[test]
fn the_domain_knows_nothing_of_pages_routes_or_the_terminal() {
    let manifest = fs::read_to_string(root().join("Cargo.toml")).unwrap();
    let dependencies = manifest.split("\n[dependencies]").nth(1).unwrap();
    assert!(!words(dependencies).any(|word| ["leptos", "axum", "clap"].contains(&word)));
}

#[test]
fn the_model_loop_names_nothing_that_could_apply() {
    for (path, code) in sources("src/agent") {
        assert!(!words(&code).any(|word| ["Platform", "Context", "Db", "Conn", "Staged"].contains(&word)), "{path}");
    }
    assert_eq!(
        files_with("src", ".carry_out("),
        ["src/assistant/answer_card.rs", "src/changes/apply.rs", "src/ops/run.rs"]
    );
}

#[test]
fn only_a_plan_applies_a_write_that_nobody_has_agreed_to_and_that_in_a_draft() {
    for word in [".try_out(", ".draft(cx"] {
        assert_eq!(files_with("src", word), ["src/ops/plan.rs"]);
    }
}

#[test]
fn only_the_domain_writes_queries_and_never_changes_the_audit_trail() {
    for folder in ["app/src", "server/src"] {
        assert_eq!(files_with(folder, "Sql::"), [""; 0]);
    }
    // One puts the names of tables into a statement's text, and the other a lock's number.
    assert_eq!(files_with("src", "AssertSqlSafe"), ["src/db/copy.rs", "src/db/mod.rs"]);
    for forbidden in ["UPDATE audit", "DELETE FROM audit"] {
        assert_eq!(files_with("src", forbidden), [""; 0]);
    }
}

#[test]
fn processes_start_in_known_places_with_a_cleared_environment() {
    let places =
        ["src/runners/docker/tool.rs", "src/runners/toolchain.rs", "src/sandbox/init.rs", "src/sandbox/process.rs"];
    assert_eq!(files_with("src", "Command::new("), places);
    assert_eq!(files_with("src", ".env_clear()"), places);
}

#[test]
fn every_message_is_used() {
    let code: String = ["src", "app/src", "server/src"].into_iter().flat_map(sources).map(|(_, code)| code).collect();
    let used: BTreeSet<&str> = code
        .split("!(")
        .filter_map(|rest| words(rest).next())
        .chain(words(&code).filter(|word| word.starts_with("permission_")))
        .collect();
    let messages = fs::read_to_string(root().join("app/locales/en.ftl")).unwrap();
    let keys =
        messages.lines().filter(|line| line.starts_with(char::is_lowercase)).filter_map(|line| words(line).next());
    assert_eq!(keys.filter(|key| !used.contains(key)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn cards_use_everyday_words_in_every_language() {
    let on_cards =
        ["change_", "effect_", "button_", "tick_", "step_", "problem_", "card_", "job_", "audience_", "term_"];
    for language in ["en", "de", "es"] {
        let messages = fs::read_to_string(root().join(format!("app/locales/{language}.ftl"))).unwrap();
        for (key, text) in messages
            .lines()
            .filter_map(|line| line.split_once(" = "))
            .filter(|(key, _)| on_cards.iter().any(|start| key.starts_with(start)))
        {
            let is_technical = |word: &str| {
                ["runner", "container", "contenedor", "log", "logs"].contains(&word.to_lowercase().as_str())
            };
            assert!(!words(text).any(is_technical), "{key} in {language}");
        }
    }
}

#[test]
fn every_message_of_some_length_is_translated() {
    let read = |language: &str| fs::read_to_string(root().join(format!("app/locales/{language}.ftl"))).unwrap();
    let english = read("en");
    let sentences: Vec<&str> = english
        .lines()
        .filter(|line| line.split_once(" = ").is_some_and(|(_, text)| words(text).count() > 2))
        .collect();
    for translated in [read("de"), read("es")] {
        assert_eq!(translated.lines().filter(|line| sentences.contains(line)).collect::<Vec<_>>(), [""; 0]);
    }
}
