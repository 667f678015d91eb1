//! API keys, for agents. A key belongs to one workspace and counts as no person.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Deserialize;

use super::credential::{Grant, select_listed};
use super::{CredentialId, Issued, Listed};
use crate::base::{Error, Name, Phrase, Result};
use crate::db::sql;
use crate::ops::request::Request;
use crate::ops::{
    Access, Context, Credential, Delta, List, Nothing, Operation, Outcome, Permission, Prepare, Read, Write,
};
use crate::phrase;

const USUAL_PERMISSIONS: [Permission; 3] = [Permission::AppsRead, Permission::AppsWrite, Permission::JobsRun];

/// Makes an API key for an agent. Its changes to apps only become requests.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CreateKey {
    pub name: String,
    /// The most it may do. By default `apps.read`, `apps.write` and `jobs.run`, as far as you have them.
    pub permissions: Option<BTreeSet<Permission>>,
    /// The only plugins that it may use. By default all, later ones included.
    pub plugins: Option<BTreeSet<String>>,
    /// Leave it out for a key that does not expire.
    pub expires_in_days: Option<u32>,
}

impl Operation for CreateKey {
    const NAME: &str = "key.create";
    const ACCESS: Access = Access::Permission(Permission::KeysCreate);

    type Output = Issued;
}

impl Prepare<CreateKey> for Grant {
    async fn prepare(key: &CreateKey, cx: &mut Context) -> Result<Self> {
        let permissions = key.permissions.clone().unwrap_or_else(|| &cx.actor.permissions & &USUAL_PERMISSIONS.into());
        cx.actor.require_all(&permissions)?;
        Ok(Self {
            key: Some((cx.actor.workspace.clone(), permissions)),
            plugins: key.plugins.as_ref().map(|names| names.iter().map(|name| Name::key(name)).collect()),
            ..Self::new(Credential::ApiKey, &key.name, key.expires_in_days)?
        })
    }
}

impl Write for CreateKey {
    type Prepared = Grant;

    async fn preview(&self, cx: &mut Context, grant: &Grant) -> Result<Delta> {
        let permissions: Vec<String> =
            grant.key.iter().flat_map(|(_, permissions)| permissions).map(Permission::to_string).collect();
        let delta =
            grant.preview(&mut cx.conn, &cx.actor.person, phrase!(change_create_key, name = &grant.name)).await?;
        let plugins = grant.plugins.as_ref().map(|names| Phrase::list(names.iter().map(|name| Phrase::verbatim(name))));
        let delta = delta.change(phrase!(field_may), None, Phrase::verbatim(&permissions.join(", ")));
        Ok(delta.change(phrase!(nav_plugins), None, plugins))
    }

    async fn apply(self, cx: &mut Context, grant: Grant) -> Result<Outcome<Issued>> {
        let now = cx.now();
        grant.issue(&mut cx.conn, &cx.actor.person, now).await.map(Outcome::done)
    }
}

/// Lists the API keys that you made in this workspace; with `keys.manage`, everyone's.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListKeys {}

impl Operation for ListKeys {
    const NAME: &str = "key.list";
    const ACCESS: Access = Access::Oneself;

    type Output = List<Listed>;
}

impl Read for ListKeys {
    async fn read(self, cx: &mut Context) -> Result<Self::Output> {
        let only = (!cx.actor.permissions.contains(&Permission::KeysManage)).then_some(&cx.actor.person);
        let query = sql!(
            select_listed!("key_workspace = $1 AND person_id = COALESCE($2, person_id)"),
            &cx.actor.workspace,
            only
        );
        query.all(&mut cx.conn).await.map(List::whole)
    }
}

/// Ends an API key at once, and withdraws its waiting requests: one that you made, or with `keys.manage`, anyone's.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RevokeKey {
    /// Its id.
    pub key: CredentialId,
}

impl Operation for RevokeKey {
    const NAME: &str = "key.revoke";
    const ACCESS: Access = Access::Oneself;

    type Output = Nothing;
}

impl Prepare<RevokeKey> for Listed {
    async fn prepare(revoke: &RevokeKey, cx: &mut Context) -> Result<Self> {
        let found = ListKeys {}.read(cx).await?.items.into_iter().find(|key| key.id == revoke.key);
        found.ok_or_else(|| Error::not_found(phrase!(error_no_credential)))
    }
}

impl Write for RevokeKey {
    type Prepared = Listed;

    async fn preview(&self, _: &mut Context, key: &Listed) -> Result<Delta> {
        Ok(Delta::new(phrase!(change_revoke, name = &key.name)))
    }

    async fn apply(self, cx: &mut Context, key: Listed) -> Result<Outcome<Nothing>> {
        key.revoke(&mut cx.conn).await?;
        Request::withdraw_orphaned(&mut cx.conn, &cx.actor.workspace).await.map(|()| Outcome::done(Nothing {}))
    }
}
