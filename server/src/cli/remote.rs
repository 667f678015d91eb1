//! Runs an operation on a server, and sees it through.

#![expect(clippy::indexing_slicing, reason = "reading a missing field of JSON gives null")]

use std::io::{self, IsTerminal, Write};

use anyhow::{Result, bail, ensure};
use clap::{ArgMatches, Args};
use countersign_domain::ops::{Entry, TICKED};
use serde_json::{Value, json};

use super::client::Client;
use super::print::{self, harmless, words};
use super::{install, login, operations, screen};

#[derive(Args)]
#[command(next_help_heading = "For commands that call a server")]
pub struct Options {
    /// The workspace's name or id [default: your personal one, or an API key's own]
    #[arg(long, global = true, env = "COUNTERSIGN_WORKSPACE")]
    workspace: Option<String>,

    /// Print the API's answer as it is
    #[arg(long, global = true)]
    pub json: bool,

    /// Return once long work has begun, instead of following it
    #[arg(long, global = true)]
    pub no_wait: bool,

    /// Ask nothing, even in a terminal
    #[arg(long, short, global = true, env = "COUNTERSIGN_YES", value_parser = clap::builder::FalseyValueParser::new())]
    yes: bool,
}

impl Options {
    pub fn may_ask(&self) -> bool {
        io::stdin().is_terminal() && io::stdout().is_terminal() && io::stderr().is_terminal() && !self.json && !self.yes
    }
}

pub fn confirm(question: &str) -> Result<bool> {
    eprint!("{question} [y/N] ");
    let answer = io::stdin().lines().next().transpose()?.unwrap_or_default();
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}

pub async fn run(entry: &Entry, arguments: &ArgMatches, options: Options) -> Result<()> {
    let client = login::client()?.within(options.workspace.clone()).await?;
    let mut input = operations::input(entry, arguments)?;
    if install::OPERATIONS.contains(&entry.name) {
        return install::run(&client, entry.name, input, &options).await;
    }
    if entry.name == "change.approve" && input["digest"].is_null() {
        review(&client, &mut input, &options).await?;
    }

    // As with `/start`, an app's name means that app. A second, empty one would look like lost data.
    if entry.name == "app.start"
        && input["name"].is_null()
        && client.call("app.status", &json!({ "app": input["recipe"] })).await.is_ok()
    {
        input["app"] = input["recipe"].take();
    }

    let mut output = client.call(entry.name, &input).await?;
    if entry.name.ends_with(".export") && !options.json {
        return export(&client, entry, input, output).await;
    }
    // `app.list` and the like also have a `job`, but only a write starts one.
    let job = Some(output["job"].clone()).filter(|job| entry.is_write() && job.is_string() && !options.no_wait);
    if let Some(job) = &job {
        follow(&client, job).await?;
    }
    let mut shown = entry.name;
    if entry.name == "chat.send" && !options.no_wait {
        output = client.watch("chat.show", &output, |chat| chat["running"] == false).await?;
    } else if job.is_some() && entry.name == "agent.run" {
        (shown, output) = ("job.result", client.call("job.result", &output).await?);
        output["job"] = job.into();
    } else if job.is_some() && entry.name.starts_with("app.") {
        // The state that the job ended in, unless the app is gone.
        let status = client.call("app.status", &json!({ "app": output["id"] })).await;
        (shown, output) = status.map_or((shown, json!({})), |status| ("app.status", status));
        output["job"] = job.into();
    }
    let text = match shown {
        _ if options.json => format!("{output:#}\n"),
        _ if options.no_wait && entry.is_write() && output["job"].is_string() => {
            format!("It has begun. To see how far it is: countersign job show {}\n", words(&output["job"]))
        }
        "change.show" => with_evidence(&client, &output).await,
        _ => print::for_people(shown, &output),
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

/// Prints each step as it is reached, and fails if the job does.
pub async fn follow(client: &Client, job: &Value) -> Result<()> {
    let (mut printed, mut was_waiting) = (0, false);
    let is_over = |job: &Value| {
        for step in job["steps"].as_array().into_iter().flatten().skip(printed) {
            eprintln!("{} …", words(&step["what"]));
            printed += 1;
        }
        if job["state"] == "waiting" && !std::mem::replace(&mut was_waiting, true) {
            eprintln!("A call of {} waits for approval; `countersign call list` shows it …", words(&job["id"]));
        }
        job["state"] != "running" && job["state"] != "waiting"
    };
    let job = client.watch("job.show", &json!({ "job": job }), is_over).await?;
    match job["state"].as_str() {
        Some("done") => Ok(()),
        Some("superseded") => bail!("a later change took this one's place"),
        _ => bail!("{}", words(&job["failure"])),
    }
}

/// A change request, and while it waits, the review of each install and the replay of its rules.
async fn with_evidence(client: &Client, change: &Value) -> String {
    let installs = print::list(&change["calls"]).iter().filter(|call| call["op"] == "plugin.install");
    let replay = Some(("policy.replay", &change["plan"]["replay"])).filter(|(_, input)| input.is_object());
    let reads = installs.map(|call| ("plugin.inspect", &call["input"])).chain(replay);
    let mut text = print::for_people("change.show", change);
    for (op, input) in reads.filter(|_| change["state"] == "waiting") {
        text += "\n";
        text += &match client.call(op, input).await {
            Ok(review) if op == "plugin.inspect" => screen::whole(&review, screen::Closing::Planned),
            Ok(replay) => print::for_people(op, &replay),
            Err(cause) => format!("{op}: {cause}\n"),
        };
    }
    harmless(&text)
}

/// Shows the request and takes its digest, so that what is approved is what was printed.
async fn review(client: &Client, input: &mut Value, options: &Options) -> Result<()> {
    let change = client.call("change.show", &json!({ "change": input["change"] })).await?;
    eprint!("{}", with_evidence(client, &change).await);
    if options.may_ask() && change["state"] == "waiting" {
        ensure!(confirm("Approve this?")?, "nothing was approved");
        // What cannot be undone was printed with the question.
        input[TICKED] = true.into();
    }
    input["digest"] = change["digest"].clone();
    Ok(())
}

async fn export(client: &Client, entry: &Entry, mut input: Value, mut part: Value) -> Result<()> {
    loop {
        let text = part["text"].as_str().unwrap_or_default();
        write!(io::stdout(), "{}", if io::stdout().is_terminal() { harmless(text) } else { text.to_owned() })?;
        if part["next"].is_null() {
            return Ok(());
        }
        input["cursor"] = part["next"].take();
        part = client.call(entry.name, &input).await?;
    }
}
