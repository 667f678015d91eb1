//! Evals, on an author's machine and at the quality gate.

use std::path::Path;

use openrouter_stand_in::{KEY, Script};
use serde_json::{Value, json};

use crate::support::review::said;
use crate::support::{Installation, TestServer, probe_files, upload};

const EVAL: &str = "agent: work\nprompt: How many?\nturns:\n  - calls: [{ function: look, arguments: { python: ANSWER } }]\n  - say: Done\n\
    expect: { called: [look], results_contain: ['42'] }";

/// Its server knows this answer, and its eval expects 42.
fn files(version: &str, answer: u32) -> Vec<(&'static str, String)> {
    let edit = |(path, text): (&'static str, String)| match path {
        "probe.py" => (path, format!("ANSWER = {answer}\n{text}")),
        _ => (path, text.replace("1.0.0", version)),
    };
    probe_files("probe", "", "[agents.work]\nprompt = 'Do it.'")
        .into_iter()
        .map(edit)
        .chain([("evals/counts.yaml", EVAL.to_owned())])
        .collect()
}

fn write(folder: &Path, files: Vec<(&str, String)>) {
    std::fs::create_dir_all(folder.join("evals")).unwrap();
    files.into_iter().for_each(|(path, text)| std::fs::write(folder.join(path), text).unwrap());
}

#[tokio::test]
async fn an_update_whose_evals_fail_is_stopped_and_a_finding_says_so_until_one_passes() {
    let server = TestServer::start().await;
    let (owner, agent) = (&server.owner, server.owner.agent().await);
    owner.install(upload(files("1.0.0", 42))).await;
    let stopped =
        async || owner.items("finding.list").await.into_iter().find(|finding| finding["kind"] == "stopped_candidate");
    let version = async || -> Value { owner.items("plugin.list").await[0]["version"].clone() };

    let report = owner.ok("plugin.update", upload(files("2.0.0", 41))).await;
    assert_eq!(report["steps"][0]["state"], "remaining");
    let job = owner.job_end(&report).await;
    assert_eq!(job["state"], "failed");
    assert_eq!(said(&job["steps"][1]["what"]), "evals/counts.yaml: probe.look answered");
    assert_eq!((version().await, agent.probe("ANSWER").await), (json!("1.0.0"), "42".to_owned()));
    let text = said(&stopped().await.unwrap()["text"]);
    assert!(
        text.contains("2.0.0") && text.contains("evals/counts.yaml") && text.contains("No result holds “42”"),
        "{text}"
    );

    owner.see_through("plugin.update", upload(files("2.0.1", 420))).await;
    assert_eq!((version().await, agent.probe("ANSWER").await), (json!("2.0.1"), "420".to_owned()));
    assert_eq!(stopped().await, None);
    assert_eq!(owner.audited("plugin.gate").await.len(), 2);
    assert!(server.model.requests().is_empty());
}

#[tokio::test]
async fn an_author_runs_evals_with_no_server_and_no_model_or_with_a_live_one() {
    let (mut cli, folder) = (Installation::new().await, tempfile::tempdir().unwrap());
    let path = folder.path().to_str().unwrap();
    write(folder.path(), files("1.0.0", 41));
    assert!(cli.error(&["plugin", "test", path], "").await.contains("1 of 1 evals failed"));
    write(folder.path(), files("1.0.0", 42));
    write(folder.path(), vec![("evals/counts.yaml", format!("\u{feff}{}", EVAL.replace('\n', "\r\n")))]);
    assert!(cli.output(&format!("plugin test {path}"), "").await.ends_with("evals/counts.yaml: passed\n"));

    assert!(cli.error(&["plugin", "test", path, "--live"], "").await.contains("OPENROUTER_API_KEY"));
    cli.env.push(("OPENROUTER_API_KEY", KEY.to_owned()));
    cli.model.play([Script::call("probe__look", json!({ "python": "6 * 7" }))]);
    cli.output(&format!("plugin test {path} --live"), "").await;
    assert_eq!(cli.model.requests().len(), 2);

    write(folder.path(), vec![("evals/counts.yaml", EVAL.replace("agent: work", "agent: wrok"))]);
    let error = cli.error(&["plugin", "test", path], "").await;
    assert!(error.contains("evals/counts.yaml") && error.contains("“work”"), "{error}");
}

#[tokio::test]
async fn the_hubs_agents_pass_their_evals() {
    let (cli, hub) = (Installation::new().await, Path::new(env!("CARGO_MANIFEST_DIR")).join("../catalog/hub"));
    let plugins = std::fs::read_dir(hub).unwrap().map(|entry| entry.unwrap().path());
    let with_agents: Vec<_> = plugins
        .filter(|path| std::fs::read_to_string(path.join("plugin.toml")).unwrap().contains("[agents."))
        .collect();
    assert!(with_agents.len() >= 3);
    for path in with_agents {
        assert!(cli.output(&format!("plugin test {}", path.display()), "").await.contains(": passed"), "{path:?}");
    }
}
