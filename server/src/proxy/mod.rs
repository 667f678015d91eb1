//! The way in to apps: by host name on the console's port, or on a port for each.

mod forward;
pub mod ports;

use std::net::SocketAddr;

use axum::extract::{ConnectInfo, Request, State};
use axum::http::header::{HOST, ORIGIN, UPGRADE};
use axum::http::uri::Authority;
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use countersign_app::cookies::Jar;
use countersign_app::{client_address, language_of, notice, paths};
use countersign_domain::apps::door::{Door, ENTER_PATH};
use countersign_domain::base::{AppAddressing, Error, ErrorKind, Result};
use countersign_domain::ops::Platform;
use countersign_domain::phrase;

use crate::assets;

/// Takes every request for a host under the apps' domain, so that none of them reaches the console.
pub async fn by_host(State(platform): State<Platform>, request: Request, console: Next) -> Response {
    match app_label(&platform, &request) {
        Some(label) => serve(&platform, Door::at_label(&platform, &label).await, request).await,
        None => console.run(request).await,
    }
}

fn app_label(platform: &Platform, request: &Request) -> Option<String> {
    let AppAddressing::Domain(domain) = platform.config.app_addressing() else { return None };
    let host = Authority::try_from(request.headers().get(HOST)?.as_bytes()).ok()?.host().to_lowercase();
    let is_console = platform.config.public_url.host_str() == Some(&host);
    Some(host.strip_suffix(domain).filter(|_| !is_console)?.strip_suffix('.')?.to_owned())
}

async fn serve(platform: &Platform, door: Result<Door>, request: Request) -> Response {
    let language = language_of(request.headers());
    async { pass_through(platform, &door?, request).await }
        .await
        .unwrap_or_else(|error| notice(&assets::site(platform, &platform.config.console_url("")), language, &error))
}

async fn pass_through(platform: &Platform, door: &Door, request: Request) -> Result<Response> {
    let origin = door.origin(platform);
    let (jar, cookie) = (Jar { secure: origin.starts_with("https:") }, door.app().as_str());
    if request.uri().path() == ENTER_PATH {
        let (pass, to) = door.redeem(platform, request.uri().query().unwrap_or_default())?;
        let mut response = Redirect::to(url::Url::parse(&to)?.as_str()).into_response();
        jar.set(&mut response, cookie, Some(&pass));
        return Ok(response);
    }

    if door.is_for_members() {
        // Neighbouring apps count as the same site, so the browser would send our pass with their forms.
        let acts = !request.method().is_safe() || request.headers().contains_key(UPGRADE);
        if acts && request.headers().get(ORIGIN).is_some_and(|from| *from != origin) {
            return Err(Error::forbidden(phrase!(error_cross_site)));
        }
        if !door.admits(platform, &jar.get(request.headers(), cookie).unwrap_or_default()).await {
            let wanted = request.uri().path_and_query().map_or("/", |wanted| wanted.as_str());
            return match acts {
                true => Err(Error::forbidden(phrase!(error_members_only))),
                false => {
                    Ok(Redirect::to(&platform.config.console_url(&paths::open_app(door.app(), wanted))).into_response())
                }
            };
        }
    }

    let down = || Error::new(ErrorKind::Upstream, phrase!(error_app_down));
    let stream = door.connect(platform).await.ok_or_else(down)?;
    let peer = request.extensions().get::<ConnectInfo<SocketAddr>>();
    let forwarding = forward::Forwarding {
        client: peer.map(|peer| client_address(&platform.config, peer.ip(), request.headers())),
        is_https: jar.secure,
        cookie_prefix: (platform.config.app_addressing() == AppAddressing::Ports)
            .then(|| jar.full_name(&format!("{cookie}."))),
    };
    forward::forward(stream, request, forwarding).await.map_err(|_| down())
}
