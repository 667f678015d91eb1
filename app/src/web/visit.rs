use std::collections::BTreeMap;

use axum::http::request::Parts;
use countersign_domain::assistant::ConversationId;
use countersign_domain::base::{Result, Timestamp};
use countersign_domain::changes::CountChanges;
use countersign_domain::gateway::CountCalls;
use countersign_domain::ops::{Access, Actor, Read, WorkspaceId, parse};
use countersign_domain::people::{Bearer, View};
use serde::de::DeserializeOwned;

use super::cookies::{self, Jar};
use super::{Rejected, Site, paths, say};

/// One request for a dashboard page, by someone who is signed in.
#[derive(Clone)]
pub struct Visit {
    pub site: Site,
    pub bearer: Bearer,
    pub actor: Actor,
    pub path: String,
    /// The path's `{name}`, if it has one.
    pub name: String,
    pub query: BTreeMap<String, String>,
    pub drawer_is_open: bool,
    pub conversation: Option<ConversationId>,
    /// The form that was just posted to this page, if it was refused.
    pub rejected: Option<Rejected>,
    /// The form that was just accepted and its output, if that is to be shown once.
    pub answered: Option<Answered>,
    /// Whether the page is already on show, and is only being brought up to date.
    pub is_refresh: bool,
}

#[derive(Clone)]
pub struct Answered {
    pub form: String,
    pub output: serde_json::Value,
    /// What the form held, if it only asked something and so stays filled in.
    pub typed: BTreeMap<String, String>,
}

/// How much waits under Approvals, of what the person can see.
#[derive(Clone, Copy)]
pub struct Waiting {
    pub calls: usize,
    pub changes: usize,
}

impl Site {
    pub(crate) fn jar(&self) -> Jar {
        Jar { secure: self.platform.config.uses_https() }
    }

    pub(crate) async fn bearer(&self, request: &Parts) -> Result<Bearer> {
        Bearer::of_session(&self.platform, &self.jar().get(&request.headers, cookies::SESSION).unwrap_or_default())
            .await
    }
}

impl Visit {
    pub(super) async fn begin(site: Site, request: &Parts, name: String) -> Result<Self> {
        let bearer = site.bearer(request).await?;
        let cookie = |name: &str| site.jar().get(&request.headers, name);
        Ok(Self {
            actor: bearer.act(&site.platform, None).await?,
            bearer,
            path: request.uri.path().to_owned(),
            name: name.replace('\0', ""),
            query: fields(request.uri.query().unwrap_or_default().as_bytes()),
            drawer_is_open: cookie(cookies::DRAWER).is_some_and(|state| state == "open"),
            conversation: cookie(cookies::CHAT).map(ConversationId::from),
            rejected: None,
            answered: None,
            is_refresh: false,
            site,
        })
    }

    /// The same visit, with the person's session and rights checked again.
    pub(super) async fn renewed(&self, workspace: &WorkspaceId) -> Result<Self> {
        let bearer = Bearer::of_id(&self.site.platform, &self.bearer.id).await?;
        Ok(Self {
            actor: bearer.act(&self.site.platform, Some(workspace)).await?,
            bearer,
            is_refresh: true,
            ..self.clone()
        })
    }

    pub async fn read<O: Read>(&self, operation: O) -> Result<O::Output> {
        self.site.platform.read(&self.actor, operation).await
    }

    /// Runs a read with the page's query string as its input.
    pub async fn read_query<O: Read>(&self, only: &[&str]) -> Result<O::Output> {
        self.read(self.input::<O>(&self.query, only)?).await
    }

    /// What the form with this id held, if it was just posted and stays filled in, as an operation's input.
    pub fn posted_as<O: Read>(&self, form: &str, only: &[&str]) -> Option<Result<O>> {
        let refused = self.rejected.as_ref().map(|rejected| (&rejected.form, &rejected.typed));
        let (posted, typed) = refused.or(self.answered.as_ref().map(|answered| (&answered.form, &answered.typed)))?;
        (posted == form).then(|| self.input(typed, only))
    }

    fn input<O: Read>(&self, fields: &BTreeMap<String, String>, only: &[&str]) -> Result<O> {
        let fields = fields.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        let wanted = fields.filter(|(name, _)| name.split('.').next().is_some_and(|outer| only.contains(&outer)));
        parse(self.site.platform.registry.find(O::NAME)?.input_from_fields(wanted))
    }

    pub async fn waiting(&self) -> Result<Waiting> {
        let (calls, changes) = tokio::join!(self.read(CountCalls {}), self.read(CountChanges {}));
        Ok(Waiting { calls: calls?.waiting, changes: changes?.waiting })
    }

    /// The output of the form with this id, if that was just posted.
    pub fn answer<T: DeserializeOwned>(&self, form: &str) -> Option<T> {
        T::deserialize(&self.answered.as_ref().filter(|answered| answered.form == form)?.output).ok()
    }

    pub fn is_personal(&self) -> bool {
        self.actor.workspace == self.actor.personal_workspace
    }

    pub fn now(&self) -> Timestamp {
        self.site.platform.clock.now()
    }

    pub fn is_simple(&self) -> bool {
        self.bearer.account.view == View::Simple
    }

    /// Why the person may not do something, for the control that would do it.
    pub fn denial(&self, access: Access) -> Option<String> {
        self.actor.require(access).err().map(|error| say(&error.phrase))
    }

    /// This page's address, without the query parameters in `dropped`.
    pub fn here_without(&self, dropped: &[&str]) -> String {
        let kept: Vec<(&str, &str)> = self
            .query
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()))
            .filter(|(name, _)| !dropped.contains(name))
            .collect();
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(kept).finish();
        if query.is_empty() { self.path.clone() } else { format!("{}?{query}", self.path) }
    }

    /// This page's address, without what applied only to this one view of it.
    pub fn here(&self) -> String {
        self.here_without(&["about", "saved"])
    }

    pub fn here_with(&self, pairs: &[(&str, &str)]) -> String {
        paths::with_query(&self.here(), pairs)
    }
}

/// The fields of a query string or a posted form.
pub(super) fn fields(encoded: &[u8]) -> BTreeMap<String, String> {
    form_urlencoded::parse(encoded).map(|(name, value)| (name.into_owned(), value.replace('\0', ""))).collect()
}
