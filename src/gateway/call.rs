//! One call, from a client's request to its reply.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::admit::{Admission, Attempt, Ticket};
use super::held::{Held, PATH};
use super::record::{self, Outcome, Recorded};
use super::{CallId, Pass, hooks, recorder};
use crate::base::{ErrorKind, Phrase, Result, Timestamp};
use crate::mcp::{Breakdown, Fault, Object, Peer, Reply, error_result, is_error, is_input_required, object};
use crate::ops::pending::{Pending, State};
use crate::ops::{JobId, Platform, generation};
use crate::phrase;
use crate::plugins::supervisor::{self, Running};
use crate::plugins::{BuiltIn, Installed, Offered, READS};
use crate::policy::{Decision, Effect, plugin_and_tool};

/// Clients give up after a minute.
pub const HOLD_LIMIT: Duration = Duration::from_secs(45);
pub(super) const RESUME_TOOL: &str = "countersign__resume";
/// Of questions that a plugin may ask under one approval.
const MAX_ROUNDS: u8 = 10;

pub struct Request {
    pub address: Address,
    pub arguments: Object,
    /// A modern client's answers to what the plugin asked in an earlier round.
    pub continuation: Object,
}

pub enum Address {
    /// Such as `desk__post`.
    Exposed(String),
    Tool {
        plugin: String,
        tool: String,
    },
    /// One of the methods that read a resource, a prompt or completions, with its parameters as the arguments.
    Method {
        plugin: String,
        method: String,
    },
}

pub(super) enum Conclusion {
    Replied(Reply),
    Failed(Phrase),
    /// Nobody has answered in the time that this caller waits.
    Held {
        call: CallId,
        reason: Phrase,
        job: JobId,
    },
}

/// What carries a call out.
#[derive(Clone)]
enum Target {
    Server(Arc<Running>),
    BuiltIn(BuiltIn),
}

/// Writes how a call ended, even if the client hangs up first.
struct Flight<'a> {
    pass: &'a Pass,
    ticket: &'a Ticket,
    started: Instant,
    ending: Option<(Outcome, String)>,
}

impl Pass {
    /// Fails only if the key no longer works, or the call belongs on the [`better_replica`](Self::better_replica).
    pub async fn call(self: Arc<Self>, request: Request, peer: &Peer) -> Result<Reply> {
        let (language, is_tool) = (self.actor.language, !matches!(request.address, Address::Method { .. }));
        let (platform, workspace) = (self.platform.clone(), self.actor.workspace.clone());
        let refusal = match self.see_through_or_resume(request, peer).await {
            Ok(Conclusion::Replied(reply)) => return Ok(reply),
            Ok(Conclusion::Failed(refusal)) => refusal,
            Ok(Conclusion::Held { call, reason, job }) => {
                let url = platform
                    .config
                    .console_url(&format!("{}?workspace={workspace}", PATH.replace("{name}", call.as_str())));
                phrase!(call_pending, reason = reason, url = url, call = call.as_str(), job = job.as_str())
            }
            Err(error) if error.kind == ErrorKind::Internal => phrase!(call_unrecorded),
            Err(error) => return Err(error),
        };
        let text = refusal.say(language);
        Ok(if is_tool { Ok(error_result(&text)) } else { Err(Fault::new(Fault::INTERNAL, text)) })
    }

    async fn see_through_or_resume(self: Arc<Self>, request: Request, peer: &Peer) -> Result<Conclusion> {
        if !matches!(&request.address, Address::Exposed(name) if name == RESUME_TOOL) {
            return self.see_through(request, None, peer).await;
        }
        let Some(id) = request.arguments.get("call").and_then(Value::as_str) else {
            return Ok(Conclusion::Failed(phrase!(call_resume_needs_id)));
        };
        let id = id.trim().parse()?;
        let renewed = self.renew_before_call().await?;
        match renewed.resumed(&id).await? {
            Some((address, arguments)) => {
                renewed.see_through(Request { address, arguments, ..request }, Some(id), peer).await
            }
            None => Ok(Conclusion::Failed(phrase!(call_not_resumable))),
        }
    }

    pub(super) async fn see_through(
        mut self: Arc<Self>,
        request: Request,
        mut hold: Option<CallId>,
        peer: &Peer,
    ) -> Result<Conclusion> {
        // An agent's job is put aside instead of waiting here.
        let held_until = self.platform.clock.now() + if self.mandate.is_some() { Duration::ZERO } else { HOLD_LIMIT };
        let (mut server, mut of_hooks, mut may_retry) = (None, None, true);
        let is_resumed = hold.is_some() && self.mandate.is_none();
        loop {
            let Some((installed, offered)) = self.find(&request.address).await else {
                let before = self.setup.generation;
                self = self.renew_before_call().await?;
                if self.setup.generation == before {
                    return Ok(Conclusion::Replied(Err(request.address.unknown())));
                }
                continue;
            };
            let (platform, job) = (&self.platform, self.job.lock().clone());
            let mut attempt = Attempt {
                pass: &self,
                installed: &installed,
                offered: &offered,
                plan: self.setup.plan(&offered),
                arguments: &request.arguments,
                continuation: &request.continuation,
                objection: self.reservation(&offered, &request.arguments),
                hold: hold.as_ref(),
                is_resumed: is_resumed && may_retry,
            };
            let is_refused = attempt.objection.as_ref().is_some_and(|own| own.effect == Effect::Refuse);
            if of_hooks.is_none() && !is_refused && !self.setup.with_hooks.is_empty() {
                let (name, call) = (&offered.function.name, attempt.call(job.as_deref()));
                of_hooks = Some(hooks::consult(platform, &self.setup, name, attempt.plan.traits, call).await);
            }
            attempt.objection =
                attempt.objection.take().into_iter().chain(of_hooks.clone().flatten()).max_by_key(Decision::strictness);
            let call = attempt.call(job.as_deref());
            let verdict = attempt.decide(call);
            if server.is_none() && verdict.decision.effect == Effect::Allow {
                server = Some(Target::ready(platform, &installed, &offered).await);
            }
            let quick = match &job {
                Some(job) => attempt.admit_quickly(job, call, &verdict, server.is_some()).await?,
                None => None,
            };
            let admission = match quick {
                Some(admission) => admission,
                None => attempt.admit(job.as_deref().map(|job| (job, verdict)), server.is_some()).await?,
            };
            match (admission, server.take()) {
                (Admission::Stale, ready) => {
                    // Checking its tools again could be the very thing that changes the workspace again.
                    let (launch, renewed) = (installed.plugin.launch, self.renew_before_call().await?);
                    let now = renewed.plugin(installed.plugin.name()).map(|now| (&now.plugin.id, now.plugin.launch));
                    server = ready.filter(|_| now == Some((&installed.plugin.id, launch)));
                    (self, of_hooks) = (renewed, None);
                }
                (Admission::Overtaken, _) => return Ok(Conclusion::Failed(phrase!(call_not_resumable))),
                (Admission::Refused { reason, job }, _) => {
                    platform.metrics.call("refuse");
                    return Ok(Conclusion::Failed(phrase!(call_was_refused, reason = reason, job = job.as_str())));
                }
                (Admission::Held { call, reason, job }, _) => {
                    if hold.is_none() {
                        platform.metrics.call("ask");
                    }
                    peer.expect_delay();
                    if !self.wait_for_change(held_until).await? {
                        return Ok(Conclusion::Held { call, reason, job });
                    }
                    (self, of_hooks, hold) = (self.renew().await?, None, Some(call));
                }
                (Admission::Admitted(ticket), Some(running)) => {
                    platform.metrics.call("allow");
                    let running = running.map_err(|error| Breakdown::unsent(error.phrase));
                    // A connection that the server had already dropped is worth one more try.
                    let open = running.as_ref().ok().cloned();
                    let was_dropped = || matches!(&open, Some(Target::Server(server)) if !server.is_alive());
                    match self.forward(running, &offered, &request, &ticket, peer).await? {
                        Ok(reply) => return Ok(Conclusion::Replied(reply)),
                        Err(Breakdown { was_sent: false, .. }) if was_dropped() && std::mem::take(&mut may_retry) => {}
                        Err(Breakdown { was_sent, cause }) => {
                            let (name, job) = (installed.plugin.name(), ticket.job.as_str());
                            return Ok(Conclusion::Failed(match was_sent {
                                true => phrase!(call_outcome_unknown, name = name, cause = cause, job = job),
                                false => phrase!(call_not_sent, name = name, cause = cause, job = job),
                            }));
                        }
                    }
                }
                (Admission::NotReady | Admission::Admitted(_), _) => {
                    server = Some(Target::ready(platform, &installed, &offered).await);
                }
            }
        }
    }

    async fn find(&self, address: &Address) -> Option<(Arc<Installed>, Arc<Offered>)> {
        if let (Address::Exposed(name), Some(_)) = (address, &self.mandate)
            && let Some(built_in) = Offered::built_in().iter().find(|one| one.exposed_name == *name)
        {
            return Some((Arc::clone(self.agent().ok()?.0), Arc::clone(built_in)));
        }
        let installed = self.plugin(match address {
            Address::Exposed(name) => name.split_once("__")?.0,
            Address::Tool { plugin, .. } | Address::Method { plugin, .. } => plugin,
        })?;
        let offered = match address {
            Address::Exposed(name) => installed.exposed(name)?,
            Address::Tool { tool, .. } => installed.tool(tool)?,
            Address::Method { method, .. } => {
                installed.reading(method, self.server_for(&installed.plugin, method).await?)?
            }
        };
        Some((Arc::clone(installed), offered))
    }

    /// The function and arguments of one of this key's calls that is still held.
    async fn resumed(&self, id: &CallId) -> Result<Option<(Address, Object)>> {
        let cx = &mut self.platform.context(&self.actor);
        let is_own = Pending::<Held>::current(cx, &self.caller.id).await?.iter().any(|hold| hold.id == *id);
        let Some(record) = Recorded::find(&mut cx.conn, &self.actor.workspace, id).await?.filter(|_| is_own) else {
            return Ok(None);
        };
        let (plugin, tool) = plugin_and_tool(&record.function);
        let address = match READS.contains(&tool) {
            true => Address::Method { plugin: plugin.to_owned(), method: tool.to_owned() },
            false => Address::Tool { plugin: plugin.to_owned(), tool: tool.to_owned() },
        };
        Ok(Some((address, record.facts(&self.platform.vault)?.arguments.into_owned())))
    }

    /// Answers false if nothing changed in time. Every answer to a held call is a change.
    async fn wait_for_change(&self, until: Timestamp) -> Result<bool> {
        let (platform, workspace) = (&self.platform, &self.actor.workspace);
        let mut watcher = platform.db.watch(workspace.as_str());
        while generation::of(&mut platform.db.read(), workspace).await? == Some(self.setup.generation) {
            let left = until.since(platform.clock.now());
            let waited = platform.closing.run_until_cancelled(platform.clock.timeout(left, watcher.changed_or_soon()));
            if left.is_zero() || waited.await.flatten().is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    async fn forward(
        &self,
        server: Result<Target, Breakdown>,
        offered: &Offered,
        request: &Request,
        ticket: &Ticket,
        peer: &Peer,
    ) -> Result<Result<Reply, Breakdown>> {
        let (method, mut params) = match &request.address {
            Address::Method { method, .. } => (method.as_str(), request.arguments.clone()),
            _ => ("tools/call", object(json!({ "name": offered.function.tool(), "arguments": request.arguments }))),
        };
        params.extend(request.continuation.clone());
        let mut flight =
            Flight { pass: self, ticket, started: Instant::now(), ending: Some((Outcome::Unknown, String::new())) };
        let reply = match server {
            Ok(Target::Server(server)) => server.request(method, params, offered.input_schema(), Some(peer)).await,
            Ok(Target::BuiltIn(function)) => Ok(self.run_built_in(function, &request.arguments).await),
            Err(breakdown) => Err(breakdown),
        };
        let (outcome, kept) = match &reply {
            Ok(Ok(result)) if is_input_required(result) => (Outcome::Asked, serde_json::to_string(result)?),
            Ok(Ok(result)) if is_error(result) => (Outcome::Failed, serde_json::to_string(result)?),
            Ok(Ok(result)) => (Outcome::Done, serde_json::to_string(result)?),
            Ok(Err(fault)) => (Outcome::Failed, serde_json::to_string(fault)?),
            Err(Breakdown { was_sent, cause }) => {
                (if *was_sent { Outcome::Unknown } else { Outcome::NotSent }, cause.say(self.actor.language))
            }
        };
        flight.ending = Some((outcome, kept));
        if ticket.was_approved
            && matches!(outcome, Outcome::Asked | Outcome::NotSent)
            && self.give_back(&ticket.call, reply.as_ref().err().map(|breakdown| breakdown.cause.clone())).await?
        {
            flight.ending = None;
        }
        Ok(reply)
    }

    /// An approval is for doing it once, and it has not been done yet.
    async fn give_back(&self, id: &CallId, setback: Option<Phrase>) -> Result<bool> {
        let mut cx = self.platform.context(&self.actor);
        cx.conn = self.platform.db.write(self.actor.workspace.as_str()).await?;
        let Some(mut hold) = Pending::find(&mut cx, id).await?.filter(|hold| hold.body.rounds < MAX_ROUNDS) else {
            return Ok(false);
        };
        hold.body.0.rounds += 1;
        hold.body.0.setback = setback;
        cx.conn.announce(self.actor.workspace.as_str());
        hold.save_body(&mut cx).await?;
        hold.move_on(&mut cx, State::Confirmed, hold.expires_at).await?;
        cx.conn.commit().await.map(|()| true)
    }
}

impl Target {
    async fn ready(platform: &Platform, installed: &Installed, offered: &Offered) -> Result<Self> {
        match BuiltIn::named(&offered.function.name) {
            Some(function) => Ok(Self::BuiltIn(function)),
            None => supervisor::ready(platform, &installed.plugin, &offered.server).await.map(Self::Server),
        }
    }
}

impl Address {
    fn unknown(&self) -> Fault {
        match self {
            Self::Exposed(tool) | Self::Tool { tool, .. } => Fault::no_tool(tool),
            Self::Method { method, .. } => Fault::no_method(method),
        }
    }
}

impl Drop for Flight<'_> {
    fn drop(&mut self) {
        let Some((outcome, result)) = &self.ending else { return };
        let millis = self.started.elapsed().as_millis().try_into().unwrap_or(i64::MAX);
        if let Ok(ending) =
            record::Ending::new(&self.pass.platform.vault, self.ticket.call.clone(), *outcome, millis, result)
        {
            recorder::record_ending(self.pass, &self.ticket.job, ending);
        }
    }
}
