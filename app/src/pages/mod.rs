//! A file for each page. A dashboard page is a function that loads its data and says how to draw it.

mod account;
mod agent_job;
mod agents;
mod api_reference;
mod app;
mod app_backups;
mod app_settings;
mod approvals;
mod apps;
mod audit;
mod backup_settings;
mod catalog;
mod connect;
mod connections;
mod conversations;
mod duties;
mod findings;
mod first_run;
mod held_calls;
mod home;
mod hub;
mod install;
mod jobs;
mod join;
mod keys;
mod leftovers;
mod manual;
mod member;
mod members;
mod models;
mod new_team;
mod notifications;
mod open_app;
mod own_recipes;
mod password_reset;
mod plan;
mod plugin;
mod plugin_configure;
mod plugin_trust;
mod plugins;
mod policy;
mod policy_history;
mod recipe;
mod rule;
mod runners;
mod server;
mod settings;
mod sign_in;
mod spend;
mod status;
mod team;

use axum::Router;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use countersign_domain::base::{Error, ErrorKind, Language, Phrase};
use countersign_domain::phrase;
use leptos::prelude::*;
pub use sign_in::to_sign_in;

use crate::components::{Empty, Glyph};
use crate::web::{Loader, Page, Section, Site, dashboard, download, language_of, paths, say, standalone, status_of};

/// Each is served only to someone who is signed in, takes forms, and streams its changes.
pub const PAGES: &[(&str, Loader)] = &[
    (paths::HOME, |visit| Box::pin(home::page(visit))),
    (paths::APPS, |visit| Box::pin(apps::page(visit))),
    (paths::APP, |visit| Box::pin(app::page(visit))),
    (paths::APP_SETTINGS, |visit| Box::pin(app_settings::page(visit))),
    (paths::APP_BACKUPS, |visit| Box::pin(app_backups::page(visit))),
    (paths::LEFTOVERS, |visit| Box::pin(leftovers::page(visit))),
    (paths::OWN_RECIPES, |visit| Box::pin(own_recipes::page(visit))),
    (paths::RECIPE_EDITOR, |visit| Box::pin(own_recipes::editor(visit))),
    (paths::BACKUP_SETTINGS, |visit| Box::pin(backup_settings::page(visit))),
    (paths::CATALOG, |visit| Box::pin(catalog::page(visit))),
    (paths::RECIPE, |visit| Box::pin(recipe::page(visit))),
    (paths::AI_SETTINGS, |visit| Box::pin(settings::assistant(visit))),
    (paths::RUNNER_SETTINGS, |visit| Box::pin(runners::page(visit))),
    (paths::MEMBERS, |visit| Box::pin(members::page(visit))),
    (paths::MEMBER, |visit| Box::pin(member::page(visit))),
    (paths::KEYS, |visit| Box::pin(keys::page(visit))),
    (paths::TEAM_SETTINGS, |visit| Box::pin(team::page(visit))),
    (paths::PLUGINS, |visit| Box::pin(plugins::page(visit))),
    (paths::HUB, |visit| Box::pin(hub::page(visit))),
    (paths::INSTALL, |visit| Box::pin(install::page(visit))),
    (paths::CONNECTIONS, |visit| Box::pin(connections::page(visit))),
    (paths::CONNECT, |visit| Box::pin(connect::page(visit))),
    (paths::PLUGIN, |visit| Box::pin(plugin::page(visit))),
    (paths::PLUGIN_CONFIGURE, |visit| Box::pin(plugin_configure::page(visit))),
    (paths::PLUGIN_LOG, |visit| Box::pin(plugin::log(visit))),
    (paths::POLICY, |visit| Box::pin(policy::page(visit))),
    (paths::POLICY_TRY, |visit| Box::pin(policy::try_call(visit))),
    (paths::POLICY_HISTORY, |visit| Box::pin(policy_history::page(visit))),
    (paths::NEW_RULE, |visit| Box::pin(rule::new(visit))),
    (paths::RULE, |visit| Box::pin(rule::page(visit))),
    (paths::AGENTS, |visit| Box::pin(agents::page(visit))),
    (paths::AGENT, |visit| Box::pin(agents::one(visit))),
    (paths::SPEND, |visit| Box::pin(spend::page(visit))),
    (paths::FINDINGS, |visit| Box::pin(findings::page(visit))),
    (paths::NOTIFICATIONS, |visit| Box::pin(notifications::page(visit))),
    (paths::JOBS, |visit| Box::pin(jobs::page(visit))),
    (paths::JOB, |visit| Box::pin(jobs::one(visit))),
    (paths::CALLS, |visit| Box::pin(held_calls::page(visit))),
    (paths::CALL, |visit| Box::pin(held_calls::one(visit))),
    (paths::APPROVALS, |visit| Box::pin(approvals::page(visit))),
    (paths::CHANGE, |visit| Box::pin(approvals::one(visit))),
    (paths::CONVERSATIONS, |visit| Box::pin(conversations::page(visit))),
    (paths::MANUAL, |visit| Box::pin(manual::contents(visit))),
    (paths::MANUAL_PAGE, |visit| Box::pin(manual::page(visit))),
    (paths::API_REFERENCE, |visit| Box::pin(api_reference::page(visit))),
    (paths::SERVER, |visit| Box::pin(server::page(visit))),
    (paths::AUDIT, |visit| Box::pin(audit::page(visit))),
    (paths::ACCOUNT, |visit| Box::pin(account::page(visit))),
    (paths::NEW_TEAM, |visit| Box::pin(new_team::page(visit))),
];

pub fn router(site: Site) -> Router {
    PAGES
        .iter()
        .fold(Router::new(), |router, (path, loader)| router.route(path, dashboard(*loader)))
        .route("/", get(Redirect::to(paths::HOME)))
        .route(paths::SETTINGS, get(Redirect::to(paths::AI_SETTINGS)))
        .route(paths::FIRST_RUN, get(first_run::show).post(first_run::submit))
        .route(paths::SIGN_IN, get(sign_in::show).post(sign_in::submit))
        .route(paths::SIGN_OUT, post(sign_in::sign_out))
        .route(paths::JOIN, get(join::show).post(join::submit))
        .route(paths::FORGOT_PASSWORD, get(password_reset::show_request).post(password_reset::submit_request))
        .route(paths::RESET_PASSWORD, get(password_reset::show).post(password_reset::submit))
        .route(paths::STATUS, get(status::show))
        .route(paths::DOWNLOAD, get(download))
        .route(paths::OPEN_APP, get(open_app::redirect))
        .fallback(async |State(site): State<Site>, headers: HeaderMap| {
            notice(&site, language_of(&headers), &Error::not_found(phrase!(error_no_page)))
        })
        .with_state(site)
}

/// An error as a page of its own, which may be shown at an app's address.
pub fn notice(site: &Site, language: Language, error: &Error) -> Response {
    let page = standalone(site, language, heading(error), || {
        view! {
            <p id="reason">{say(&error.phrase)}</p>
            <a class="button" href=site.platform.config.console_url(paths::HOME)>{t!(back_home)}</a>
        }
    });
    (status_of(error), page).into_response()
}

/// An error in place of a dashboard page.
pub fn failure(error: Error) -> Page {
    Page::new(heading(&error), Section::None, move || {
        view! {
            <h1 class="unseen">{say(&heading(&error))}</h1>
            <Empty glyph=Glyph::Warning title=say(&heading(&error)) text=say(&error.phrase)>
                <a class="button" href=paths::HOME>{t!(back_home)}</a>
            </Empty>
        }
    })
}

fn heading(error: &Error) -> Phrase {
    match error.kind {
        ErrorKind::NotFound => phrase!(heading_not_found),
        ErrorKind::Forbidden | ErrorKind::Unauthenticated => phrase!(heading_forbidden),
        ErrorKind::Upstream => phrase!(heading_unavailable),
        _ => phrase!(heading_failed),
    }
}
