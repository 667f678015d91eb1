//! Does what another replica asks.

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::{CONNECTION, UPGRADE};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use countersign_app::language_of;
use countersign_domain::base::{Error, Result};
use countersign_domain::net::socket;
use countersign_domain::ops::Platform;
use countersign_domain::phrase;
use countersign_domain::replicas::{self, Favour, PATH, PROTOCOL};
use countersign_domain::runners::Home;
use hyper_util::rt::TokioIo;

use crate::api;

pub fn router(platform: Platform) -> Router {
    let answer = async |State(platform): State<Platform>, request: Request| {
        let language = language_of(request.headers());
        grant(&platform, request).await.unwrap_or_else(|error| api::problem(&error, language))
    };
    Router::new().route(PATH, get(answer)).with_state(platform)
}

async fn grant(platform: &Platform, request: Request) -> Result<Response> {
    let favour = Favour::redeem(platform, api::token(request.headers()));
    Ok(match favour.ok_or_else(|| Error::not_found(phrase!(error_no_page)))? {
        Favour::Ping => StatusCode::OK.into_response(),
        Favour::Log { home, lines } => Json(Home::of(platform, &home).log_tail(lines).await?).into_response(),
        Favour::Connect { home } => {
            let program = Home::of(platform, &home).connect().await.map_err(|_| replicas::down())?;
            tokio::spawn(async {
                if let Ok(replica) = hyper::upgrade::on(request).await {
                    socket::splice(TokioIo::new(replica), program).await;
                }
            });
            (StatusCode::SWITCHING_PROTOCOLS, [(CONNECTION, "upgrade"), (UPGRADE, PROTOCOL)]).into_response()
        }
    })
}
