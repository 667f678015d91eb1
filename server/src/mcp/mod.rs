//! MCP over HTTP, in both eras: the gateway to a workspace's plugins, and the assistant's own tools.

mod clients;
mod envelope;
mod exchange;
mod listen;
mod own;
mod service;

use std::sync::Arc;

use axum::Router;
use axum::body::{Body, Bytes};
use axum::extract::{Path, Request, State};
use axum::http::header::ORIGIN;
use axum::http::request::Parts;
use axum::http::{HeaderMap, Method, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::any;
use clients::Clients;
use countersign_app::{language_of, paths};
use countersign_domain::base::{Config, Error, ErrorKind, Result};
use countersign_domain::gateway::Pass;
use countersign_domain::mcp::{Fault, Message};
use countersign_domain::ops::{Actor, Platform, Via};
use countersign_domain::phrase;
use envelope::Envelope;
use serde_json::Value;
use service::Service;

use crate::api;

const MAX_REQUEST_BYTES: usize = 4 << 20;

#[derive(Clone)]
struct Endpoint {
    platform: Platform,
    clients: Arc<Clients>,
}

enum Offer {
    Own,
    /// Every plugin's tools, or all of one plugin.
    Plugins(Option<String>),
}

pub fn router(platform: Platform) -> Router {
    let one = async |State(endpoint): State<Endpoint>, Path(name): Path<String>, request| {
        endpoint.serve(Offer::Plugins(Some(name)), request).await
    };
    let all = async |State(endpoint): State<Endpoint>, request| endpoint.serve(Offer::Plugins(None), request).await;
    let own = async |State(endpoint): State<Endpoint>, request| endpoint.serve(Offer::Own, request).await;
    Router::new()
        .route(paths::GATEWAY, any(all))
        .route(paths::GATEWAY_PLUGIN, any(one))
        .route(paths::MCP, any(own))
        .with_state(Endpoint { platform, clients: Arc::default() })
}

impl Endpoint {
    async fn serve(self, offer: Offer, request: Request) -> Response {
        let language = language_of(request.headers());
        self.respond(offer, request).await.unwrap_or_else(|error| api::problem(&error, language))
    }

    async fn respond(self, offer: Offer, request: Request) -> Result<Response> {
        let (request, body) = request.into_parts();
        if !is_own_origin(&self.platform.config, &request.headers) {
            return Err(Error::forbidden(phrase!(error_cross_site)));
        }
        let service = self.service(&offer, &request.headers).await?;
        let body = api::read(body, MAX_REQUEST_BYTES).await?;
        match self.route(service, &request, &body).await {
            Err(error) if error.kind == ErrorKind::Misplaced => {
                self.route(self.service(&offer, &request.headers).await?, &request, &body).await
            }
            answer => answer,
        }
    }

    async fn service(&self, offer: &Offer, headers: &HeaderMap) -> Result<Service> {
        Ok(match offer {
            Offer::Own => {
                let actor = Actor { via: Via::Mcp, ..api::authenticate(&self.platform, headers).await?.1 };
                Service::Own(Box::new(own::Tools { platform: self.platform.clone(), actor }))
            }
            Offer::Plugins(only) => {
                Service::Gateway { pass: Pass::of(&self.platform, api::token(headers)).await?, only: only.clone() }
            }
        })
    }

    async fn route(&self, service: Service, request: &Parts, body: &Bytes) -> Result<Response> {
        let (headers, message) = (&request.headers, serde_json::from_slice(body));
        let service = service.renewed_for(message.as_ref().ok()).await?;
        if let Service::Gateway { pass, .. } = &service
            && let Ok(Some(replica)) = pass.better_replica().await
            && let Some(answer) = replica.pass_on(&self.platform, request, body.clone()).await?
        {
            return Ok(Response::from(answer).map(Body::new));
        }
        let client = self.clients.client(service.caller(), headers);
        match request.method {
            Method::POST => {}
            Method::GET if envelope::accepts_stream(headers) => return Ok(listen::legacy(service, client)),
            Method::DELETE => {
                client.forget();
                return Ok(StatusCode::OK.into_response());
            }
            _ => return Ok(StatusCode::METHOD_NOT_ALLOWED.into_response()),
        }

        match message {
            Ok(Message::Request { id, method, params }) => {
                return match Envelope::open(headers, id, method, &params) {
                    Ok(envelope) => service.answer(client, envelope, params).await,
                    Err(refusal) => Ok(*refusal),
                };
            }
            Ok(Message::Notification { method, params }) => {
                if let Some(id) = params.get("requestId").filter(|_| method == "notifications/cancelled") {
                    client.cancel(id);
                }
            }
            Ok(Message::Response { id, reply }) => client.answer(&id, reply),
            Err(error) => {
                let code = if error.is_data() { Fault::INVALID_REQUEST } else { Fault::PARSE };
                return Ok(envelope::refusal(&Value::Null, Fault::new(code, error.to_string())));
            }
        }
        Ok(StatusCode::ACCEPTED.into_response())
    }
}

/// A page whose host name was pointed at this server looks like the same origin to everything but this.
fn is_own_origin(config: &Config, headers: &HeaderMap) -> bool {
    let Some(origin) = headers.get(ORIGIN) else { return true };
    origin.to_str().ok().and_then(|origin| url::Url::parse(origin).ok()).is_some_and(|origin| {
        let is_loopback = matches!(origin.host_str(), Some("localhost" | "127.0.0.1" | "[::1]"));
        origin.origin() == config.public_url.origin() || (is_loopback && config.is_local_only())
    })
}
