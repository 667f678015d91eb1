//! Decides a call and records it, in one transaction that checks what the decision rested on.

use std::sync::Arc;

use super::allowance::Allowance;
use super::held::{Held, PATH};
use super::open_job::OpenJob;
use super::record::{Recorded, Verdict};
use super::{CallId, Pass, recorder};
use crate::base::{Phrase, Result};
use crate::mcp::Object;
use crate::ops::outbox::{Event, EventKind};
use crate::ops::pending::{Body, Pending, State};
use crate::ops::{Context, JobId, generation};
use crate::people::Bearer;
use crate::phrase;
use crate::plugins::{Installed, Offered};
use crate::policy::{Basis, Call, Decision, Effect, History, Origin, Plan};
use crate::spend::Quota;

const MAX_HELD_PER_CALLER: usize = 50;

pub(super) struct Attempt<'a> {
    pub(super) pass: &'a Arc<Pass>,
    pub(super) installed: &'a Installed,
    pub(super) offered: &'a Offered,
    pub(super) plan: Arc<Plan>,
    pub(super) arguments: &'a Object,
    pub(super) continuation: &'a Object,
    /// From a missing grant, or from policy plugins.
    pub(super) objection: Option<Decision>,
    /// The hold that this call has been waiting on.
    pub(super) hold: Option<&'a CallId>,
    /// Whether it is that very call, asked for by its id, and not one like it.
    pub(super) is_resumed: bool,
}

pub(super) enum Admission {
    /// Something has changed since the pass was made.
    Stale,
    /// It could go, but its server's tools must be checked first.
    NotReady,
    /// It was resumed twice at once, and the other came first.
    Overtaken,
    Refused {
        reason: Phrase,
        job: JobId,
    },
    Held {
        call: CallId,
        reason: Phrase,
        job: JobId,
    },
    Admitted(Ticket),
}

pub(super) struct Ticket {
    pub(super) call: CallId,
    pub(super) job: JobId,
    /// Whether it used up an approval.
    pub(super) was_approved: bool,
}

impl Attempt<'_> {
    pub(super) fn call<'a>(&'a self, job: Option<&'a OpenJob>) -> Call<'a> {
        static NOTHING: History = History::new();
        Call {
            arguments: self.arguments,
            caller: &self.pass.caller,
            origin: self.pass.mandate.as_ref().map_or(Origin::ApiKey, |mandate| mandate.origin),
            job: job.map_or("", |job| job.id.as_str()),
            history: job.map_or(&NOTHING, |job| &job.history),
            at: self.pass.platform.clock.now(),
        }
    }

    pub(super) fn decide(&self, call: Call) -> Verdict {
        let (decision, shadow) = self.plan.decide(call);
        let objection = self.objection.as_ref().filter(|objection| objection.strictness() > decision.strictness());
        Verdict { decision: objection.unwrap_or(decision).clone(), shadow: shadow.cloned() }
    }

    /// For a call that needs nothing written but its own record, which can then share a commit.
    /// `verdict` is that of `call`, in `job`.
    pub(super) async fn admit_quickly(
        &self,
        job: &Arc<OpenJob>,
        call: Call<'_>,
        verdict: &Verdict,
        is_ready: bool,
    ) -> Result<Option<Admission>> {
        let (function, id) = (&self.offered.function, CallId::generate());
        let admission = match verdict.decision.effect {
            _ if self.hold.is_some() || !job.needs_no_extension(call.at) || !self.pass.call_quotas().is_empty() => {
                return Ok(None);
            }
            Effect::Refuse => Admission::Refused { reason: verdict.decision.reason.clone(), job: job.id.clone() },
            Effect::Allow if is_ready && job.has_called(&function.name, self.plan.traits) => {
                Admission::Admitted(Ticket { call: id.clone(), job: job.id.clone(), was_approved: false })
            }
            Effect::Allow | Effect::Ask => return Ok(None),
        };
        let record = self.record(id, call, verdict.clone())?;
        Ok(recorder::record(self.pass, Arc::clone(job), record).await?.then_some(admission))
    }

    /// Decides inside the transaction, so that of parallel calls each sees those before it. What was
    /// `foreseen` stands if the job has not moved since.
    pub(super) async fn admit(&self, foreseen: Option<(&OpenJob, Verdict)>, is_ready: bool) -> Result<Admission> {
        let Pass { platform, actor, key, setup, .. } = &**self.pass;
        let mut cx = platform.context(actor);
        cx.conn = platform.db.write(actor.workspace.as_str()).await?;
        let is_revoked = match key {
            Some(key) => !Bearer::exists(&mut cx.conn, key.id.as_str()).await?,
            None => false,
        };
        if is_revoked || generation::of(&mut cx.conn, &actor.workspace).await? != Some(setup.generation) {
            return Ok(Admission::Stale);
        }
        let mut job = OpenJob::of(&mut cx, self.pass).await?;
        let foreseen = foreseen.filter(|(then, _)| (&then.id, then.revision) == (&job.id, job.revision));
        let mut verdict = foreseen.map_or_else(|| self.decide(self.call(Some(&job))), |(_, verdict)| verdict);
        let quotas = self.pass.call_quotas();
        let state = match self.hold {
            Some(hold) => Pending::<Held>::find(&mut cx, hold).await?.map(|hold| hold.state),
            None => None,
        };
        if self.is_resumed && matches!(state, Some(State::Used | State::Withdrawn)) {
            return Ok(Admission::Overtaken);
        }
        // One that someone has been asked about meets the quota when they have answered.
        let is_asked = verdict.decision.effect == Effect::Ask && state == Some(State::Waiting);
        if let Some(reason) =
            Quota::refusal(&mut cx, &quotas).await?.filter(|_| verdict.decision.effect != Effect::Refuse && !is_asked)
        {
            verdict.decision = Decision { effect: Effect::Refuse, reason, basis: Basis::Quota };
        }
        let admission = self.settle(&mut cx, &job, verdict).await?;
        match admission {
            Admission::Stale => return Ok(admission),
            Admission::Admitted(_) if !is_ready => return Ok(Admission::NotReady),
            Admission::Admitted(_) => {
                Quota::count(&mut cx, &quotas).await?;
                job.note_called(&mut cx, &self.offered.function.name, self.plan.traits).await?;
            }
            _ => {}
        }
        cx.conn.announce(job.id.as_str());
        cx.conn.commit().await?;
        *self.pass.job.lock() = Some(Arc::new(job));
        Ok(admission)
    }

    async fn settle(&self, cx: &mut Context, open: &OpenJob, mut verdict: Verdict) -> Result<Admission> {
        let (call, job) = (self.call(Some(open)), open.id.clone());
        let mut holds = Pending::<Held>::current(cx, self.pass.holder()).await?;
        let mut new_hold = None;
        if verdict.decision.effect == Effect::Ask {
            let wanted = self.held(&verdict.decision)?;
            let waiting = holds.iter().filter(|hold| hold.state == State::Waiting).count();
            let same = holds.extract_if(.., |hold| hold.body.mark == wanted.mark).next();
            let allowances = Pending::<Allowance>::current(cx, self.pass.holder()).await?;
            let allowance =
                allowances.iter().find(|one| one.body.function_mark == wanted.function_mark && !wanted.needs_approver);
            let decision = &mut verdict.decision;
            match (same, allowance) {
                (Some(hold), _) if hold.state != State::Waiting || allowance.is_none() => {
                    self.withdraw_own(cx, &holds).await?;
                    return follow(cx, hold, decision.reason.clone(), job).await;
                }
                (same, Some(allowance)) => {
                    holds.extend(same);
                    (decision.effect, decision.reason) =
                        (Effect::Allow, phrase!(reason_allowance, who = &allowance.body.who));
                }
                _ if waiting >= MAX_HELD_PER_CALLER => {
                    (decision.effect, decision.reason) =
                        (Effect::Refuse, phrase!(reason_too_many_held, limit = MAX_HELD_PER_CALLER));
                }
                _ => new_hold = Some(self.hold_anew(cx, &wanted).await?),
            }
        }
        self.withdraw_own(cx, &holds).await?;

        let (id, reason) = (new_hold.unwrap_or_else(CallId::generate), verdict.decision.reason.clone());
        let admission = match verdict.decision.effect {
            Effect::Allow => Admission::Admitted(Ticket { call: id.clone(), job, was_approved: false }),
            Effect::Refuse => Admission::Refused { reason, job },
            Effect::Ask => {
                cx.conn.announce(cx.actor.workspace.as_str());
                Admission::Held { call: id.clone(), reason, job }
            }
        };
        let record = self.record(id, call, verdict)?;
        let is_recorded = Recorded::insert(&mut cx.conn, self.pass, open, &[&record]).await?;
        Ok(if is_recorded { admission } else { Admission::Stale })
    }

    async fn hold_anew(&self, cx: &mut Context, held: &Held) -> Result<CallId> {
        let lifetime = self.pass.mandate.as_ref().map_or(Held::LIFETIME, |_| Held::LIFETIME_FOR_AGENTS);
        let id = Pending::store_for(cx, self.pass.holder(), held, lifetime).await?;
        let text = phrase!(notice_call, function = &self.offered.function.name, who = self.pass.caller.to_string());
        Event::post(cx, EventKind::Approval, text, PATH.replace("{name}", id.as_str())).await.map(|()| id)
    }

    fn record(&self, id: CallId, call: Call, verdict: Verdict) -> Result<Recorded> {
        Recorded::new(&self.pass.platform.vault, id, &self.offered.function, call, self.continuation, verdict)
    }

    /// The call has been decided anew, so nobody should be asked about its earlier hold.
    async fn withdraw_own(&self, cx: &mut Context, others: &[Pending<Held>]) -> Result<()> {
        match others.iter().find(|hold| Some(&hold.id) == self.hold && hold.state != State::Declined) {
            Some(own) => own.move_on(cx, State::Withdrawn, own.expires_at).await,
            None => Ok(()),
        }
    }

    fn held(&self, decision: &Decision) -> Result<Held> {
        let (plugin, vault, function) = (&self.installed.plugin, &self.pass.platform.vault, &self.offered.function);
        let offered_now =
            plugin.offered.tools().find(|(_, tool, _)| *tool == function.tool() && function.doubt.is_some());
        let identity = (&plugin.id, &plugin.digest, &function.name, &self.offered.definition, offered_now);
        // Signed and not just hashed, or short arguments could be guessed from the stored mark.
        let (function_mark, needs_approver) = (vault.sign("function", &identity)?, decision.needs_approver());
        let mark = vault.sign("call", &(&function_mark, self.arguments, needs_approver))?;
        Ok(Held {
            function_mark,
            mark,
            needs_approver,
            person: self
                .pass
                .mandate
                .as_ref()
                .map_or(Some(self.pass.actor.person.clone()), |mandate| mandate.person.clone()),
            answer: None,
            rounds: 0,
            setback: None,
        })
    }
}

/// What becomes of a call that is already held.
async fn follow(cx: &mut Context, hold: Pending<Held>, reason: Phrase, job: JobId) -> Result<Admission> {
    Ok(match (hold.state, hold.body.denial()) {
        (State::Confirmed, _) => {
            hold.move_on(cx, State::Used, hold.expires_at).await?;
            Admission::Admitted(Ticket { call: hold.id, job, was_approved: true })
        }
        (State::Declined, Some(reason)) => Admission::Refused { reason, job },
        _ => Admission::Held { call: hold.id, reason, job },
    })
}
