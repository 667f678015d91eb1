//! Runs an agent's evals through the real loop and its plugin's real local servers.
//!
//! Nothing can come of one: the servers have empty folders, no secret and no network, and every other function
//! answers what the eval has recorded for it.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use super::stage::Stage;
use super::tools;
use crate::agent::{Agent, Answer, CallRef, Entry, Thread, Transcript, Verdict};
use crate::assistant;
use crate::base::{Clock, Config, Error, Language, Phrase, Result, text};
use crate::mcp::object;
use crate::models::{Model, Prompt, Reply, ToolCall};
use crate::ops::{Platform, Proposer, Registry, ToolResult};
use crate::phrase;
use crate::plugins::{BuiltIn, Eval, Expected, Installed, Offered, Package, PluginId, RecordedCall, Trial};

const CALL_LIMIT: Duration = Duration::from_secs(60);

pub struct Rehearsal {
    platform: Platform,
    trial: Trial,
    installed: Installed,
    /// In place of the recorded turns.
    live: Option<Model>,
    stage: Option<Stage>,
}

/// What came of one eval.
pub struct Performance {
    /// How each of its calls ended, in order.
    pub calls: Vec<Phrase>,
    pub failure: Option<Phrase>,
}

struct Take<'a> {
    rehearsal: &'a mut Rehearsal,
    eval: &'a Eval,
    /// The assistant's, if the plugin reads the setup.
    own_tools: Option<Proposer>,
    transcript: Transcript,
    /// Each call's function, and what it answered or why it failed.
    calls: Vec<(String, Result<String, String>)>,
}

/// For an author, with no server. Answers what is wrong with each eval, if anything.
pub async fn rehearse_alone(
    config: Config,
    registry: Registry,
    package: &Package,
    is_live: bool,
) -> Result<Vec<(String, Option<Phrase>)>> {
    let platform = Platform::open(config, Clock::default(), registry).await.map_err(Error::internal)?;
    let mut rehearsal = Rehearsal::new(&platform, PluginId::generate(), package)?;
    rehearsal.live = is_live.then(|| Model::of_author(&platform)).transpose()?;
    let mut verdicts = Vec::new();
    for (path, eval) in &package.evals {
        verdicts.push((path.clone(), rehearsal.run(eval).await?.failure));
    }
    Ok(verdicts)
}

impl Rehearsal {
    /// Its servers' folders are named after `id`.
    pub fn new(platform: &Platform, id: PluginId, package: &Package) -> Result<Self> {
        let mut trial = Trial::new(id, package, &BTreeMap::new())?;
        let installed = Installed::new(trial.plugin.clone(), 0);
        trial.plugin.manifest.hosts.clear();
        trial.plugin.manifest.servers.retain(|server| server.is_local());
        Ok(Self { platform: platform.clone(), trial, installed, live: None, stage: None })
    }

    pub async fn run(&mut self, eval: &Eval) -> Result<Performance> {
        let agent = self.installed.plugin.manifest.agents.get(&eval.agent).cloned().unwrap_or_default();
        let transcript = Transcript(vec![(0, Entry::Task { text: eval.prompt.clone() })]);
        self.trial.clear(&self.platform).await?;
        if self.stage.is_none() && self.installed.plugin.grants.reads_setup() {
            self.stage = Some(Stage::new(&self.platform).await?);
        }
        let own_tools = match &self.stage {
            Some(stage) => Some(stage.set(self.installed.plugin.name(), eval).await?),
            None => None,
        };
        let instructions =
            if eval.in_drawer { assistant::instructions(Some(&agent)) } else { tools::instructions(&agent) };
        let mut take = Take { rehearsal: self, eval, own_tools, transcript, calls: Vec::new() };
        let ran = Agent { instructions: &instructions, limits: tools::LIMITS, session: "eval" }.run(&mut take).await;
        let performance = Performance { calls: take.calls.iter().map(ending).collect(), failure: take.verdict() };
        self.trial.clear(&self.platform).await?;
        ran.map(|_| performance)
    }

    /// The tool's name, if this is one of the assistant's operations and the plugin can have those.
    fn own_tool(&self, function: &str) -> Option<String> {
        let entry = self.platform.registry.find_tool(&function.replace('.', "_")).ok();
        entry.filter(|_| self.stage.is_some()).map(|entry| entry.tool_name())
    }

    /// An eval may call the plugin's own tools by their short names.
    fn in_full(&self, function: &str) -> String {
        if let Some(tool) = self.own_tool(function) {
            return tool;
        }
        let is_own = !function.contains('.') || self.installed.functions.contains_key(function);
        if is_own { format!("{}.{function}", self.installed.plugin.name()) } else { function.to_owned() }
    }

    /// Of a function that is not the plugin's own, only the name is known.
    fn offered(&self, function: &str) -> Arc<Offered> {
        let known =
            self.installed.functions.values().chain(Offered::built_in()).find(|one| one.function.name == function);
        known.cloned().unwrap_or_else(|| Offered::unknown(function).into())
    }
}

impl Take<'_> {
    fn recorded(&self) -> impl Iterator<Item = (String, &RecordedCall)> {
        self.eval.turns.iter().flat_map(|turn| &turn.calls).map(|call| (self.rehearsal.in_full(&call.function), call))
    }

    fn all_functions(&self) -> BTreeMap<String, Arc<Offered>> {
        let known = self.rehearsal.installed.functions.values().chain(Offered::built_in()).cloned();
        let others = self
            .recorded()
            .map(|(function, _)| function)
            .filter(|function| self.rehearsal.own_tool(function).is_none());
        let all = known.chain(others.map(|function| self.rehearsal.offered(&function)));
        all.map(|offered| (offered.exposed_name.clone(), offered)).collect()
    }

    fn is_granted(&self, function: &str) -> bool {
        let plugin = &self.rehearsal.installed.plugin;
        plugin.manifest.agents.get(&self.eval.agent).is_some_and(|agent| plugin.lets(agent, function))
    }

    async fn call(&mut self, function: &str, input: Value) -> Result<Answer> {
        let (arguments, earlier) =
            (tools::arguments(input)?, self.calls.iter().filter(|(other, _)| other == function).count());
        let own_tools = self.own_tools.as_ref().filter(|_| self.rehearsal.own_tool(function).is_some());
        let is_granted = match own_tools {
            Some(_) => self.eval.in_drawer || self.rehearsal.platform.registry.find_tool(function)?.is_of_setup(),
            None => self.is_granted(function) && self.rehearsal.installed.plugin.grants.cover(function, &arguments),
        };
        if !is_granted {
            return Err(Error::forbidden(phrase!(reason_not_granted)));
        }
        let recorded = self.recorded().filter(|(other, _)| other == function).take(earlier + 1).last();
        if let Some(result) = recorded.and_then(|(_, call)| call.result.clone()) {
            return Ok(Answer::Found(result.into()));
        }
        if let Some(own_tools) = own_tools {
            return Ok(match own_tools.call(function, arguments.into()).await? {
                ToolResult::Found(found) => Answer::Found(found),
                ToolResult::Proposed(_) => Answer::Decided(Verdict::Done),
            });
        }
        let Rehearsal { platform, trial, installed, .. } = &mut *self.rehearsal;
        let tool = function
            .strip_prefix(&format!("{}.", installed.plugin.name()))
            .filter(|_| BuiltIn::named(function).is_none());
        let offered = tool
            .map(|tool| installed.tool(tool).ok_or_else(|| Error::not_found(phrase!(unknown_name, name = tool))))
            .transpose()?;
        let offered = offered.filter(|offered| trial.plugin.manifest.server(&offered.server).is_some());
        let offered = offered.ok_or_else(|| Error::conflict(phrase!(eval_needs_result)))?;
        let params = object(json!({ "name": offered.function.tool(), "arguments": arguments }));
        let replied = trial.connection(platform, &offered.server).await?.request(
            "tools/call",
            params,
            offered.input_schema(),
            None,
        );
        let replied = platform.clock.timeout(CALL_LIMIT, replied).await;
        let reply = replied.ok_or_else(|| Error::conflict(phrase!(breakdown_timeout, wait = CALL_LIMIT)))??;
        Ok(tools::answer(reply, &[]))
    }

    fn verdict(&self) -> Option<Phrase> {
        let Expected { called, not_called, failed, may_fail, results_contain, answer_contains } = &self.eval.expect;
        let is_among =
            |function: &str, names: &[String]| names.iter().any(|name| self.rehearsal.in_full(name) == function);
        let ended = |name: &String, is_ok: bool| {
            self.calls
                .iter()
                .any(|(function, result)| result.is_ok() == is_ok && *function == self.rehearsal.in_full(name))
        };
        let holds = |text: &str, wanted: &String| text.to_lowercase().contains(&wanted.to_lowercase());
        let last = self.transcript.0.last().map(|(_, entry)| entry);
        let is_unexpected = |(function, result): &&(String, Result<_, _>)| {
            result.is_err() && !is_among(function, failed) && !is_among(function, may_fail)
        };
        let mut problems: Vec<_> = self.calls.iter().filter(is_unexpected).map(ending).collect();
        if let Some(Entry::Interrupted { reason, .. }) = last {
            problems.push(reason.clone());
        }
        problems.extend(
            called.iter().filter(|name| !ended(name, true)).map(|name| phrase!(eval_not_called, function = name)),
        );
        problems.extend(
            not_called
                .iter()
                .filter(|name| ended(name, true) || ended(name, false))
                .map(|name| phrase!(eval_was_called, function = name)),
        );
        problems.extend(
            failed.iter().filter(|name| !ended(name, false)).map(|name| phrase!(eval_did_not_fail, function = name)),
        );
        let results: String = self.calls.iter().map(|(_, Ok(text) | Err(text))| text.as_str()).collect();
        problems.extend(
            results_contain
                .iter()
                .filter(|text| !holds(&results, text))
                .map(|text| phrase!(eval_result_lacks, text = text)),
        );
        let answer = last.map_or("", Entry::words);
        problems.extend(
            answer_contains
                .iter()
                .filter(|text| !holds(answer, text))
                .map(|text| phrase!(eval_answer_lacks, text = text)),
        );
        problems.into_iter().next()
    }
}

fn ending((function, result): &(String, Result<String, String>)) -> Phrase {
    match result {
        Ok(_) => phrase!(eval_call_answered, function = function),
        Err(cause) => phrase!(eval_call_failed, function = function, cause = format!("{cause:.500}")),
    }
}

impl Thread for Take<'_> {
    fn transcript(&self) -> &Transcript {
        &self.transcript
    }

    async fn append(&mut self, entry: Entry) -> Result<()> {
        self.transcript.0.push((self.transcript.next_position(), entry));
        Ok(())
    }

    async fn interrupt(&mut self, reason: Phrase, can_retry: bool) -> Result<()> {
        self.append(Entry::Interrupted { text: String::new(), reason, can_retry }).await
    }

    async fn tools(&mut self) -> Result<Vec<Value>> {
        let granted: Vec<_> =
            self.all_functions().into_values().filter(|offered| self.is_granted(&offered.function.name)).collect();
        let own = self.own_tools.iter().flat_map(|tools| tools.definitions(self.eval.in_drawer));
        Ok(tools::definitions(&granted, &self.rehearsal.installed.plugin.grants).into_iter().chain(own).collect())
    }

    async fn reply(&mut self, prompt: Prompt) -> Result<Reply> {
        if let Some(model) = &self.rehearsal.live {
            return model.ask(prompt, &mut ()).await;
        }
        let played = self.transcript.0.iter().filter(|(_, entry)| entry.reply().is_some()).count();
        let turn = self.eval.turns.get(played).ok_or_else(|| Error::conflict(phrase!(eval_out_of_turns)))?;
        let call = |call: &RecordedCall| ToolCall {
            id: String::new(),
            name: self.rehearsal.own_tool(&call.function).unwrap_or_else(|| {
                self.rehearsal.offered(&self.rehearsal.in_full(&call.function)).exposed_name.clone()
            }),
            arguments: Value::from(call.arguments.clone()).to_string(),
        };
        Ok(Reply { text: turn.say.clone(), calls: turn.calls.iter().map(call).collect(), ..Reply::default() })
    }

    async fn answer(&mut self, _: CallRef, tool: &str, input: Value) -> Result<Option<Answer>> {
        let function = self.all_functions().get(tool).map_or(tool.to_owned(), |offered| offered.function.name.clone());
        let answer = self.call(&function, input).await;
        let result = match &answer {
            Ok(Answer::Found(Value::String(text))) => Ok(text.clone()),
            Ok(Answer::Found(found)) => match found.get("error").and_then(Value::as_str) {
                Some(failure) => Err(failure.to_owned()),
                None => Ok(text::in_words(found, Language::English).to_string()),
            },
            Ok(_) => Ok(String::new()),
            Err(error) => Err(error.phrase.say(Language::English)),
        };
        self.calls.push((function, result));
        answer.map(Some)
    }
}
