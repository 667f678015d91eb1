//! An agent at the gateway: what it was granted is checked at each call, like all else that a call rests on.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::call::{Address, Conclusion, Request};
use super::held::Held;
use super::open_job::OpenJob;
use super::{CallId, HeldState, Pass};
use crate::base::{Error, Phrase, Result};
use crate::jobs::Jobs;
use crate::mcp::{Object, Peer, Reply};
use crate::ops::pending::{Pending, State};
use crate::ops::{Access, Context, Credential, JobId, Permission, PersonId, Platform, WorkspaceId};
use crate::people::{Account, Bearer, CredentialId, unattended};
use crate::phrase;
use crate::plugins::{Agent, Installed, Offered, PluginId, Setup};
use crate::policy::{Basis, Caller, CallerKind, Decision, Effect, FunctionType, Origin, Traits, plugin_and_tool};

/// For whom an agent works in one job.
#[derive(Clone, Serialize, Deserialize)]
pub struct Mandate {
    pub job: JobId,
    pub workspace: WorkspaceId,
    pub plugin: String,
    pub plugin_id: PluginId,
    pub agent: String,
    pub origin: Origin,
    /// Who started the job, or made the key that did.
    pub person: Option<PersonId>,
    pub key: Option<CredentialId>,
}

/// How far an agent's call has come.
pub enum Progress {
    Replied(Reply),
    /// It was refused, or its outcome is not known.
    Failed(Phrase),
    Held(CallId),
}

impl Mandate {
    pub fn full_name(&self) -> String {
        format!("{}.{}", self.plugin, self.agent)
    }

    /// As things are now, or why the job cannot go on.
    pub async fn pass(&self, platform: &Platform) -> Result<Arc<Pass>> {
        let conn = &mut platform.db.read();
        // Before the rights, so that a change to those after this shows in the generation.
        let setup = Setup::current(platform, conn, &self.workspace).await?;
        let bearer = match &self.key {
            Some(key) => Some(Bearer::of_id(platform, key).await?),
            None => None,
        };
        let actor = match (&bearer, &self.person) {
            (Some(bearer), _) => bearer.act(platform, None).await?,
            (_, Some(person)) => {
                Account::load(conn, person).await?.act(conn, &self.workspace, Credential::Delegated).await?
            }
            _ => unattended(platform, &self.workspace).await?.actor,
        };
        actor.require(Access::Permission(Permission::JobsRun))?;
        if !(Jobs { conn, workspace: &self.workspace })
            .find(&self.job)
            .await?
            .is_some_and(|job| job.state.is_unfinished())
        {
            return Err(Error::conflict(phrase!(error_job_over)));
        }
        let caller = Caller {
            kind: CallerKind::Agent,
            id: format!("agent:{}", self.full_name()),
            name: self.full_name(),
            person: self.person.as_ref().map(|_| actor.email.clone()).unwrap_or_default(),
        };
        let pass = Pass::new(platform, actor, caller, setup, bearer, Some(self.clone())).await?;
        pass.agent()?;
        Ok(Arc::new(pass))
    }

    /// Nobody is asked about its calls any more.
    pub async fn withdraw_holds(&self, cx: &mut Context) -> Result<()> {
        for hold in
            Pending::<Held>::current(cx, self.job.as_str()).await?.iter().filter(|hold| hold.state != State::Declined)
        {
            hold.move_on(cx, State::Withdrawn, hold.expires_at).await?;
        }
        Ok(())
    }
}

impl Pass {
    /// The agent that holds it, and that one's plugin.
    pub fn agent(&self) -> Result<(&Arc<Installed>, &Agent)> {
        let found = self.mandate.as_ref().and_then(|mandate| {
            let installed =
                self.plugin(&mandate.plugin).filter(|installed| installed.plugin.id == mandate.plugin_id)?;
            Some((installed, installed.plugin.manifest.agents.get(&mandate.agent)?))
        });
        found.ok_or_else(|| Error::not_found(phrase!(error_agent_gone, name = &self.caller.name)))
    }

    /// Each plugin that the agent may call functions of, its own first.
    pub fn granted_plugins(&self) -> Result<Vec<&Arc<Installed>>> {
        let own = self.agent()?.0;
        let used: BTreeSet<&str> = own.plugin.grants.uses.iter().map(|name| plugin_and_tool(name).0).collect();
        Ok([own].into_iter().chain(used.into_iter().filter_map(|name| self.plugin(name))).collect())
    }

    /// All that the agent may call.
    pub fn granted(&self) -> Result<Vec<Arc<Offered>>> {
        let ((own, agent), plugins) = (self.agent()?, self.granted_plugins()?);
        let offered =
            plugins.into_iter().flat_map(|installed| installed.functions.values()).filter(|offered| offered.is_listed);
        let all = offered.chain(Offered::built_in()).filter(|offered| own.plugin.lets(agent, &offered.function.name));
        Ok(all.cloned().collect())
    }

    /// What an agent's own plugin has against a call: a missing grant, or a switch that is not applied yet.
    pub(super) fn reservation(&self, offered: &Offered, arguments: &Object) -> Option<Decision> {
        let (own, agent) = self.mandate.as_ref().and_then(|_| self.agent().ok())?;
        let is_granted = own.plugin.lets(agent, &offered.function.name)
            && own.plugin.grants.cover(&offered.function.name, arguments);
        if !is_granted {
            return Some(Decision { effect: Effect::Refuse, reason: phrase!(reason_not_granted), basis: Basis::Grant });
        }
        own.plugin.awaited.contains(&offered.function.name).then(Decision::switch_pending)
    }

    /// `hold` is the one that this call was last waiting on. It waits for nobody.
    pub async fn call_as_agent(
        self: Arc<Self>,
        name: &str,
        arguments: Object,
        hold: Option<CallId>,
        peer: &Peer,
    ) -> Result<Progress> {
        if let Some(id) = &hold {
            let cx = &mut self.platform.context(&self.actor);
            let found = Pending::<Held>::find(cx, id).await?;
            match found.map(|hold| (HeldState::of(&hold, cx.now()), hold.body.0.denial())) {
                Some((HeldState::Denied, Some(denial))) => return Ok(Progress::Failed(denial)),
                Some((HeldState::Expired, _)) | None => return Ok(Progress::Failed(phrase!(call_expired))),
                _ => {}
            }
        }
        let request = Request { address: Address::Exposed(name.to_owned()), arguments, continuation: Object::new() };
        Ok(match self.see_through(request, hold, peer).await? {
            Conclusion::Replied(reply) => Progress::Replied(reply),
            Conclusion::Failed(reason) => Progress::Failed(reason),
            Conclusion::Held { call, .. } => Progress::Held(call),
        })
    }

    /// Reading the setup does not pass the gateway, but rules on what follows private data must know of it.
    pub async fn note_setup_read(&self) -> Result<()> {
        let mut cx = self.platform.context(&self.actor);
        cx.conn = self.platform.db.write(self.actor.workspace.as_str()).await?;
        let traits = Traits { kind: FunctionType::Read, private_data: true, ..Traits::default() };
        OpenJob::of(&mut cx, self).await?.note_called(&mut cx, "setup.read", traits).await?;
        cx.conn.commit().await
    }

    /// Whether this held call has certainly not been sent.
    pub async fn is_unsent(&self, hold: &CallId) -> Result<bool> {
        let found = Pending::<Held>::find(&mut self.platform.context(&self.actor), hold).await?;
        Ok(found.is_some_and(|hold| !matches!(hold.state, State::Used | State::Withdrawn)))
    }
}
