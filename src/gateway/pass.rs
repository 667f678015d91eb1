//! A caller at the gateway. An API key's is remembered, and the transaction that records a call checks that it
//! still holds.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;

use super::Mandate;
use super::open_job::OpenJob;
use crate::base::{Error, ErrorKind, Result};
use crate::ops::{Access, Actor, Named, Permission, Platform, Via};
use crate::people::Bearer;
use crate::plugins::{Installed, Setup};
use crate::policy::{Caller, CallerKind};
use crate::replicas::Replica;
use crate::spend::{Consumer, Counted, Quota};
use crate::{phrase, vault};

const MAX_REMEMBERED: usize = 10_000;

pub struct Pass {
    pub(super) platform: Platform,
    pub actor: Actor,
    pub(super) caller: Caller,
    pub(super) setup: Arc<Setup>,
    /// As this process last saw it.
    pub(super) job: Mutex<Option<Arc<OpenJob>>>,
    /// The API key that calls, or that started the job of the agent that does.
    pub(super) key: Option<Bearer>,
    pub(super) mandate: Option<Mandate>,
    pub(super) quotas: Vec<Quota>,
    /// Of the token by which it is remembered.
    digest: String,
}

#[derive(Default)]
struct Remembered(Mutex<HashMap<String, Arc<Pass>>>);

impl Pass {
    /// It may be out of date. For anything but a call, [`renew`](Self::renew) it.
    pub async fn of(platform: &Platform, token: &str) -> Result<Arc<Self>> {
        let digest = vault::digest(token.trim());
        let known = platform.shared::<Remembered>().0.lock().get(&digest).cloned();
        match known.filter(|known| {
            known.key.as_ref().and_then(|key| key.expires_at).is_none_or(|end| end > platform.clock.now())
        }) {
            Some(known) => Ok(known),
            None => Self::load(platform, Bearer::of_token(platform, token).await?, digest, None).await,
        }
    }

    /// The same caller as things are now, or why it no longer works.
    pub async fn renew(&self) -> Result<Arc<Self>> {
        let (platform, job) = (&self.platform, self.job.lock().clone());
        if let Some(mandate) = &self.mandate {
            return mandate.pass(platform).await;
        }
        let renewed = async {
            Self::load(
                platform,
                Bearer::of_id(platform, &self.caller.id.clone().into()).await?,
                self.digest.clone(),
                job,
            )
            .await
        };
        renewed.await.inspect_err(|_| drop(platform.shared::<Remembered>().0.lock().remove(&self.digest)))
    }

    async fn load(platform: &Platform, bearer: Bearer, digest: String, job: Option<Arc<OpenJob>>) -> Result<Arc<Self>> {
        let workspace = bearer.key_workspace.as_ref().ok_or_else(|| Error::forbidden(phrase!(error_key_needed)))?;
        // Before the rights, so that a change to those after this shows in the generation.
        let setup = Setup::current(platform, &mut platform.db.read(), workspace).await?;
        let actor = Actor { via: Via::Mcp, ..bearer.act(platform, None).await? };
        actor.require(Access::Permission(Permission::JobsRun))?;
        let caller = Caller {
            kind: CallerKind::Key,
            id: bearer.id.to_string(),
            name: actor.key.as_ref().map(|key| key.name.clone()).unwrap_or_default(),
            person: actor.email.clone(),
        };
        let pass = Arc::new(Self {
            job: job.into(),
            digest,
            ..Self::new(platform, actor, caller, setup, Some(bearer), None).await?
        });
        let remembered = platform.shared::<Remembered>();
        let mut remembered = remembered.0.lock();
        if remembered.len() >= MAX_REMEMBERED {
            remembered.clear();
        }
        remembered.insert(pass.digest.clone(), Arc::clone(&pass));
        Ok(pass)
    }

    pub(super) async fn new(
        platform: &Platform,
        actor: Actor,
        caller: Caller,
        setup: Arc<Setup>,
        key: Option<Bearer>,
        mandate: Option<Mandate>,
    ) -> Result<Self> {
        let (quotas, (job, digest)) = (Quota::all(&mut platform.context(&actor)).await?, Default::default());
        Ok(Self { platform: platform.clone(), actor, caller, setup, job, key, mandate, quotas, digest })
    }

    /// The quotas that its calls count against.
    pub(super) fn call_quotas(&self) -> Vec<(&Quota, &str)> {
        let consumer = Consumer {
            person: Some(self.caller.person.as_str()).filter(|person| !person.is_empty()),
            key: self.key.as_ref().map(|key| key.id.as_str()),
            agents: self.mandate.as_ref().map_or(&[], |_| std::slice::from_ref(&self.caller.name)),
        };
        Quota::holding(&self.quotas, Counted::Calls, consumer)
    }

    /// The replica that should answer instead, because the workspace's local plugins run there.
    pub async fn better_replica(&self) -> Result<Option<Replica>> {
        let platform = &self.platform;
        if self.setup.elsewhere(platform).is_none() {
            return Ok(None);
        }
        // They may have moved since this pass was made.
        let setup = Setup::current(platform, &mut platform.db.read(), &self.actor.workspace).await?;
        Replica::of(platform, setup.machine.as_ref().unwrap_or(&platform.machine)).await
    }

    /// Renews it for a call that has not begun, which can still go to another replica.
    pub(super) async fn renew_before_call(&self) -> Result<Arc<Self>> {
        let renewed = self.renew().await?;
        let [was_here, is_here] = [self, &renewed].map(|pass| pass.setup.elsewhere(&pass.platform).is_none());
        if was_here && !is_here && self.mandate.is_none() {
            return Err(Error::new(ErrorKind::Misplaced, phrase!(call_misplaced)));
        }
        Ok(renewed)
    }

    /// Whose held calls and allowances are its own: an agent's are those of one job.
    pub(super) fn holder(&self) -> &str {
        self.mandate.as_ref().map_or(&self.caller.id, |mandate| mandate.job.as_str())
    }

    /// One that the key may not use looks absent.
    pub fn plugin(&self, name: &str) -> Option<&Arc<Installed>> {
        let is_allowed =
            self.key.as_ref().and_then(|key| key.key_plugins.as_ref()).is_none_or(|only| only.contains(name));
        self.setup.plugins.get(name).filter(|_| is_allowed)
    }

    /// All that the key may use, or only the one called `only`.
    pub(super) fn plugins<'a>(&'a self, only: Option<&'a str>) -> impl Iterator<Item = &'a Arc<Installed>> {
        let names = self.setup.plugins.keys().filter(move |name| only.is_none_or(|only| only == *name));
        names.filter_map(|name| self.plugin(name))
    }
}
