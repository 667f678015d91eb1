//! The manual's commands and examples work, and its links lead somewhere.

use countersign_domain::manual::pages;
use serde_json::json;

use crate::support::{BINARY, Storage, TestServer, output, upload};

/// A line with one of these needs an id, another machine or a server of its own. Only its words and flags are checked.
const NOT_RUN: [&str; 17] = [
    "…",
    "attic",
    "smtp.example",
    "amazonaws",
    "ollama",
    "slack",
    "test chat",
    "renew post",
    "notification ",
    "/mnt/",
    "admin ",
    "serve ",
    "service",
    " login ",
    "./desk",
    "export desk",
    "alias seed",
];
/// What a page takes for granted.
const BEFORE: [(&str, &str); 2] = [
    (
        "agents",
        "countersign plugin install hub:minutes --accept-provides && countersign plugin install hub:follow-up --accept-reads",
    ),
    ("backups", "countersign app start radicale --name Calendar --kept"),
];

/// The code blocks of a language, on the page of that name.
fn blocks(page: &str, language: &str) -> Vec<&'static str> {
    let code = pages().find(|one| one.name == page).unwrap().text.split("```").skip(1).step_by(2);
    code.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

#[tokio::test]
async fn every_command_runs() {
    let (server, folder, storage) = (TestServer::start().await, tempfile::tempdir().unwrap(), Storage::start().await);
    storage.connect(&server.owner, "offsite", "open-sesame").await;
    server.user("member@example.com").await;
    let shell = async |line: &str| {
        let mut command = tokio::process::Command::new("sh");
        command.args([
            "-c",
            &format!(
                "countersign() {{ \"{BINARY}\" \"$@\"; }}; exec </dev/null; {line} || {{ echo \"$0\" >&2; exit 1; }}"
            ),
            line,
        ]);
        let url = format!("http://{}", server.address);
        output(
            command
                .current_dir(folder.path())
                .envs([("COUNTERSIGN_URL", &url), ("COUNTERSIGN_TOKEN", &server.owner.token)]),
        )
        .await
    };
    for page in pages().map(|page| page.name) {
        for (_, line) in BEFORE.iter().filter(|(name, _)| *name == page) {
            shell(line).await;
        }
        for line in blocks(page, "sh").into_iter().flat_map(str::lines).filter(|line| line.contains("countersign ")) {
            let line = line.split("  #").next().unwrap().trim();
            match NOT_RUN.iter().any(|word| format!("{line} ").contains(word)) {
                _ if line.starts_with("claude ") => continue,
                true => shell(&format!("{line} --help")).await,
                false => shell(line).await,
            };
        }
    }
}

#[tokio::test]
async fn every_example_of_a_file_is_accepted() {
    let server = TestServer::start().await;
    let [manifest, eval] = ["toml", "yaml"].map(|language| blocks("writing-plugins", language).concat());
    server.owner.inspect(upload([("plugin.toml", manifest), ("evals/example.yaml", eval)])).await;
    server.owner.ok("policy.import", json!({ "file": blocks("policy", "yaml").concat() })).await;
    assert_eq!(server.owner.ok("policy.show", json!({})).await["rules"].as_array().unwrap().len(), 2);
}

#[test]
fn every_link_leads_to_a_page_and_every_page_is_in_the_readme() {
    let readme = include_str!("../../../README.md");
    for page in pages() {
        assert!(readme.contains(&format!("(docs/{}.md)", page.name)), "{}", page.name);
        for target in
            page.text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()?.strip_suffix(".md"))
        {
            assert!(pages().any(|other| other.name == target), "{target} in {}", page.name);
        }
    }
}
