//! Personal tokens, which act as their person.

use schemars::JsonSchema;
use serde::Deserialize;

use super::credential::{Grant, select_listed};
use super::{CredentialId, Issued, Listed};
use crate::base::{Error, Result};
use crate::db::sql;
use crate::ops::{
    Access, Context, Credential, Credentials, Delta, List, Nothing, Operation, Outcome, Prepare, Read, Write,
};
use crate::phrase;

/// Makes a personal token, for the command line and your own scripts.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CreateToken {
    pub name: String,
    /// Lets it confirm cards, approve changes and manage people. Never give such a token to an agent.
    pub may_approve: Option<bool>,
    /// Leave it out for a token that does not expire.
    pub expires_in_days: Option<u32>,
}

impl Operation for CreateToken {
    const NAME: &str = "token.create";
    const ACCESS: Access = Access::Oneself;
    const CREDENTIALS: Credentials = Credentials::Consent;

    type Output = Issued;
}

impl Prepare<CreateToken> for Grant {
    async fn prepare(token: &CreateToken, _: &mut Context) -> Result<Self> {
        let kind = if token.may_approve == Some(true) { Credential::ApprovingToken } else { Credential::Token };
        Self::new(kind, &token.name, token.expires_in_days)
    }
}

impl Write for CreateToken {
    type Prepared = Grant;

    async fn preview(&self, cx: &mut Context, grant: &Grant) -> Result<Delta> {
        let scope = if grant.kind == Credential::ApprovingToken {
            phrase!(token_may_approve)
        } else {
            phrase!(token_may_not_approve)
        };
        let delta =
            grant.preview(&mut cx.conn, &cx.actor.person, phrase!(change_create_token, name = &grant.name)).await?;
        Ok(delta.change(phrase!(field_may), None, scope).personal())
    }

    async fn apply(self, cx: &mut Context, grant: Grant) -> Result<Outcome<Issued>> {
        let now = cx.now();
        grant.issue(&mut cx.conn, &cx.actor.person, now).await.map(Outcome::done)
    }
}

/// Lists your personal tokens.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListTokens {}

impl Operation for ListTokens {
    const NAME: &str = "token.list";
    const ACCESS: Access = Access::Oneself;

    type Output = List<Listed>;
}

impl Read for ListTokens {
    async fn read(self, cx: &mut Context) -> Result<Self::Output> {
        sql!(select_listed!("person_id = $1 AND kind IN ('token', 'approving_token')"), &cx.actor.person)
            .all(&mut cx.conn)
            .await
            .map(List::whole)
    }
}

/// Ends one of your personal tokens at once.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RevokeToken {
    /// Its id.
    pub token: CredentialId,
}

impl Operation for RevokeToken {
    const NAME: &str = "token.revoke";
    const ACCESS: Access = Access::Oneself;

    type Output = Nothing;
}

impl Prepare<RevokeToken> for Listed {
    async fn prepare(revoke: &RevokeToken, cx: &mut Context) -> Result<Self> {
        let found = ListTokens {}.read(cx).await?.items.into_iter().find(|token| token.id == revoke.token);
        found.ok_or_else(|| Error::not_found(phrase!(error_no_credential)))
    }
}

impl Write for RevokeToken {
    type Prepared = Listed;

    async fn preview(&self, _: &mut Context, token: &Listed) -> Result<Delta> {
        Ok(Delta::new(phrase!(change_revoke, name = &token.name)).personal())
    }

    async fn apply(self, cx: &mut Context, token: Listed) -> Result<Outcome<Nothing>> {
        cx.conn.announce(cx.actor.person.as_str());
        token.revoke(&mut cx.conn).await.map(|()| Outcome::done(Nothing {}))
    }
}
