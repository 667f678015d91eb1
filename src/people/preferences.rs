use schemars::JsonSchema;
use serde::Deserialize;

use super::{Account, Familiarity, View};
use crate::base::{Language, Name, Phrase, Result};
use crate::db::sql;
use crate::ops::{Access, Context, Delta, Operation, Outcome, Write};
use crate::phrase;

/// Changes your name, language, view or familiarity with technology. What you leave out stays as it is.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UpdateAccount {
    pub name: Option<String>,
    pub language: Option<Language>,
    pub view: Option<View>,
    pub familiarity: Option<Familiarity>,
}

impl UpdateAccount {
    fn applied_to(&self, account: Account) -> Result<Account> {
        let name = self.name.as_deref().map(|name| Name::parse("name", name)).transpose()?;
        Ok(Account {
            name: name.map_or(account.name, |name| name.as_str().to_owned()),
            language: self.language.unwrap_or(account.language),
            view: self.view.unwrap_or(account.view),
            familiarity: self.familiarity.unwrap_or(account.familiarity),
            ..account
        })
    }
}

impl Operation for UpdateAccount {
    const NAME: &str = "account.update";
    const ACCESS: Access = Access::Oneself;

    type Output = Account;
}

impl Write for UpdateAccount {
    type Prepared = ();

    async fn preview(&self, cx: &mut Context, (): &()) -> Result<Delta> {
        let before = Account::load(&mut cx.conn, &cx.actor.person).await?;
        let after = self.applied_to(before.clone())?;
        Ok(Delta::new(phrase!(change_account))
            .change(phrase!(field_name), Phrase::verbatim(&before.name), Phrase::verbatim(&after.name))
            .change(
                phrase!(field_language),
                Phrase::verbatim(before.language.name()),
                Phrase::verbatim(after.language.name()),
            )
            .change(phrase!(field_view), before.view.label(), after.view.label())
            .change(phrase!(field_familiarity), before.familiarity.label(), after.familiarity.label())
            .personal())
    }

    async fn apply(self, cx: &mut Context, (): ()) -> Result<Outcome<Account>> {
        let account = self.applied_to(Account::load(&mut cx.conn, &cx.actor.person).await?)?;
        sql!(
            "UPDATE people SET name = $1, language = $2, view = $3, familiarity = $4 WHERE id = $5",
            &account.name,
            account.language,
            account.view,
            account.familiarity,
            &account.id
        )
        .execute(&mut cx.conn)
        .await?;
        Ok(Outcome::done(account))
    }
}
