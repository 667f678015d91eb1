//! Serves a dashboard page in its three forms: drawn, posted to, and as a live stream.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{RawPathParams, State};
use axum::http::header::ACCEPT;
use axum::http::request::Parts;
use axum::http::{Method, StatusCode};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{MethodRouter, get};
use countersign_domain::assistant::ConversationId;
use countersign_domain::base::{ErrorKind, Result};
use countersign_domain::people::ListWorkspaces;
use futures::future::BoxFuture;
use leptos::prelude::*;

use super::document::Head;
use super::scene::render;
use super::submission::{Sequel, submit};
use super::visit::fields;
use super::{Page, Rejected, Scene, Site, Visit, cookies, language_of, live, paths, status_of};
use crate::chat::ChatData;
use crate::components::Shell;
use crate::pages;

/// Query parameters that are remembered and then dropped from the address.
const CHOICES: [&str; 3] = ["workspace", cookies::DRAWER, cookies::CHAT];

pub type Loader = fn(Scene) -> BoxFuture<'static, Result<Page>>;

/// A page inside its shell.
pub(super) struct Drawn {
    pub(super) status: StatusCode,
    pub(super) head: Head,
    pub(super) html: String,
    pub(super) topics: Vec<String>,
    /// The conversation on show, which is known to be this person's.
    pub(super) conversation: Option<ConversationId>,
}

pub fn dashboard(loader: Loader) -> MethodRouter<Site> {
    let handler = move |State(site): State<Site>, params: RawPathParams, request: Parts, body: Bytes| async move {
        let name = params.iter().next().map(|(_, value)| value.to_owned()).unwrap_or_default();
        let wants_stream = request.headers.get(ACCEPT).is_some_and(|accept| accept == "text/event-stream");
        let served = match Visit::begin(site.clone(), &request, name).await {
            Ok(visit) if request.method == Method::POST => post(loader, visit, &body).await,
            Ok(visit) if wants_stream => Ok(live::stream(loader, visit)),
            Ok(visit) if CHOICES.iter().any(|name| visit.query.contains_key(*name)) => remember_choices(&visit).await,
            Ok(visit) => respond(loader, visit, None).await,
            Err(error) => Err(error),
        };
        served.unwrap_or_else(|error| match error.kind {
            ErrorKind::Unauthenticated if wants_stream => live::leave(),
            ErrorKind::Unauthenticated => pages::to_sign_in(&site, &request),
            _ => pages::notice(&site, language_of(&request.headers), &error),
        })
    };
    get(handler).post(handler)
}

async fn post(loader: Loader, visit: Visit, body: &[u8]) -> Result<Response> {
    let typed = fields(body);
    let visit = Visit { is_refresh: typed.contains_key("_live"), ..visit };
    // The form is for the workspace that it was drawn in, though another window may have switched since.
    let (drawn_in, latest) = (typed.get("_workspace").map(|id| id.clone().into()), visit.actor.workspace.clone());
    let (visit, submitted) = match visit.bearer.act(&visit.site.platform, drawn_in.as_ref()).await {
        Ok(actor) => {
            let visit = Visit { actor, ..visit };
            let submitted = submit(&visit, &typed, &latest).await;
            (visit, submitted)
        }
        Err(error) => (visit, Err(error)),
    };
    match submitted {
        Ok(Sequel::GoTo(next)) => Ok(Redirect::to(&next).into_response()),
        Ok(Sequel::Show(answered)) => respond(loader, Visit { answered: Some(answered), ..visit }, None).await,
        Err(error) => {
            let status = status_of(&error);
            respond(loader, Visit { rejected: Some(Rejected::new(error, typed)), ..visit }, Some(status)).await
        }
    }
}

async fn remember_choices(visit: &Visit) -> Result<Response> {
    if let Some(workspace) = visit.query.get("workspace") {
        visit.bearer.switch_to(&visit.site.platform, &workspace.clone().into()).await?;
    }
    let mut response = Redirect::to(paths::local(Some(&visit.here_without(&CHOICES)))).into_response();
    for name in [cookies::DRAWER, cookies::CHAT] {
        if let Some(value) = visit.query.get(name) {
            visit.site.jar().set(&mut response, name, Some(value));
        }
    }
    Ok(response)
}

async fn respond(loader: Loader, visit: Visit, status: Option<StatusCode>) -> Result<Response> {
    let (site, language) = (visit.site.clone(), visit.actor.language);
    let drawn = draw(loader, Arc::new(visit)).await?;
    Ok((status.unwrap_or(drawn.status), Html(drawn.head.around(&site, language, drawn.html))).into_response())
}

pub(super) async fn draw(loader: Loader, visit: Scene) -> Result<Drawn> {
    let (page, workspaces, waiting) =
        tokio::join!(loader(Arc::clone(&visit)), visit.read(ListWorkspaces {}), visit.waiting());
    let (status, page) =
        page.map_or_else(|error| (status_of(&error), pages::failure(error)), |page| (StatusCode::OK, page));
    let shows_chat = page.hosts_chat || visit.drawer_is_open;
    let chat = ChatData::load(&visit, shows_chat).await?;

    let conversation = chat.conversation();
    let mut topics = page.topics.clone();
    topics.extend([visit.actor.workspace.to_string(), visit.actor.person.to_string()]);
    topics.extend(conversation.iter().map(ToString::to_string));
    // Reloading loses what is typed, so a chat that waits for its person holds the page still.
    let is_busy = if shows_chat { chat.is_busy() } else { page.is_busy };
    let reloads = is_busy && visit.rejected.is_none() && visit.answered.is_none();
    let head = Head { title: page.title.clone(), reloads, is_enhanced: true };
    let (workspaces, waiting) = (workspaces?.items, waiting?);
    let html =
        render(visit.actor.language, Some(visit), || view! { <Shell page chat workspaces waiting /> }.into_any());
    Ok(Drawn { status, head, html, topics, conversation })
}
