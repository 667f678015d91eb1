//! `plugin install` and `plugin update`: the review is printed, and confirmed where someone is there to ask.

#![expect(clippy::indexing_slicing, reason = "reading a missing field of JSON gives null")]

use anyhow::{Result, ensure};
use countersign_domain::ops::{Operation, REASON, TICKED};
use countersign_domain::phrase;
use countersign_domain::review::{InspectPlugin, InstallPlugin, UpdatePlugin};
use serde_json::{Value, json};

use super::client::Client;
use super::print::{self, words};
use super::remote::{Options, confirm, follow};
use super::screen;

pub const OPERATIONS: [&str; 2] = [InstallPlugin::NAME, UpdatePlugin::NAME];

pub async fn run(client: &Client, op: &str, mut input: Value, options: &Options) -> Result<()> {
    let has_reason = input[REASON].as_str().is_some_and(|reason| !reason.trim().is_empty());
    ensure!(
        has_reason || input["policy"].is_null(),
        "{}\nAdd --reason, or set COUNTERSIGN_REASON.",
        words(&json!(phrase!(error_switch_reason)))
    );
    let asks = options.may_ask();
    if asks {
        input = reviewed(client, op, input).await?;
    }
    let report = client.call(op, &input).await?;
    match options.json {
        true => print::out(&format!("{report:#}\n"))?,
        false if asks => print::out(&screen::steps(&report["steps"]))?,
        false => print::out(&format!(
            "{}\n{}",
            screen::whole(&report["screen"], screen::Closing::Installed { workspace: client.workspace.as_deref() }),
            screen::steps(&report["steps"])
        ))?,
    }
    if report["job"].is_string() && !options.no_wait {
        follow(client, &report["job"]).await?;
    }
    let remaining = print::list(&report["steps"]).iter().filter(|step| step["state"] == "remaining").count();
    ensure!(remaining == 0, "{}", words(&json!(phrase!(count_of_remaining_steps, count = remaining))));
    Ok(())
}

/// The input that installs just what was shown, with the grants that were shown.
async fn reviewed(client: &Client, op: &str, mut input: Value) -> Result<Value> {
    const GRANTS: [&str; 4] = ["accept_uses", "accept_provides", "accept_reads", "accept_model"];
    if GRANTS.iter().all(|name| input[name].is_null()) {
        GRANTS.iter().for_each(|name| input[name] = true.into());
    }
    let shown = client.call(InspectPlugin::NAME, &print::without(&input, &[REASON, TICKED])).await?;
    print::out(&screen::whole(&shown, screen::Closing::Planned))?;
    let name = words(&shown["name"]);
    let question = if op == UpdatePlugin::NAME {
        phrase!(confirm_update, name = name)
    } else {
        phrase!(confirm_install, name = name)
    };
    ensure!(confirm(&format!("\n{}", words(&json!(question))))?, "nothing was installed");
    (input["digest"], input[TICKED]) = (shown["digest"].clone(), true.into());
    Ok(print::without(&input, &["files"]))
}
