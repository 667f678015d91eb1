use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use tokio::net::{TcpStream, UnixStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::JoinSet;
use tokio_util::either::Either;

use super::{Guard, GuardError, socket};
use crate::base::Language;

/// So that one sandbox cannot use up the server's file descriptors. Further ones wait.
const MAX_CONNECTIONS: usize = 64;
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);

/// No such name is on the internet.
pub const EVENTS_HOST: &str = "events.countersign.internal";

type Upstream = Either<TcpStream, UnixStream>;
type Admits = Arc<dyn Fn(&str, u16) -> bool + Send + Sync>;
type Reply = Response<http_body_util::Either<Incoming, String>>;

/// An HTTP proxy on a Unix socket: the only way out of a sandbox. It stops when dropped.
pub struct EgressProxy {
    _server: JoinSet<()>,
}

/// Where the connections that a proxy admits lead.
#[derive(Clone)]
pub struct Outlet {
    pub guard: Guard,
    /// The socket that stands for [`EVENTS_HOST`].
    pub events: Option<PathBuf>,
}

impl From<Guard> for Outlet {
    fn from(guard: Guard) -> Self {
        Self { guard, events: None }
    }
}

impl Outlet {
    async fn connect(&self, host: &str, port: u16) -> Result<Upstream, GuardError> {
        match self.events.as_ref().filter(|_| host == EVENTS_HOST) {
            Some(path) => socket::connect(path).await.map(Either::Right).map_err(GuardError::Unreachable),
            None => self.guard.connect(host, port).await.map(Either::Left),
        }
    }
}

impl EgressProxy {
    /// `admits` is asked about each host and port, before the guard.
    pub fn start(
        path: &Path,
        outlet: Outlet,
        admits: impl Fn(&str, u16) -> bool + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let (listener, admits) = (socket::listen(path)?, Arc::new(admits) as Admits);
        let mut server = JoinSet::new();
        server.spawn(async move {
            let places = Arc::new(Semaphore::new(MAX_CONNECTIONS));
            while let Ok(place) = Arc::clone(&places).acquire_owned().await {
                let Ok((stream, _)) = listener.accept().await else {
                    tokio::time::sleep(PAUSE_AFTER_ERROR).await;
                    continue;
                };
                let (outlet, admits, place) = (outlet.clone(), Arc::clone(&admits), Arc::new(place));
                let service = service_fn(move |request| {
                    forward(outlet.clone(), Arc::clone(&admits), Arc::clone(&place), request)
                });
                tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service).with_upgrades());
            }
        });
        Ok(Self { _server: server })
    }
}

async fn forward(
    outlet: Outlet,
    admits: Admits,
    place: Arc<OwnedSemaphorePermit>,
    request: Request<Incoming>,
) -> hyper::Result<Reply> {
    let Some(host) = request.uri().host() else {
        return Ok(plain(StatusCode::BAD_REQUEST, "This is a proxy: give a whole address.".to_owned()));
    };
    let port = request.uri().port_u16().unwrap_or(80);
    if !admits(host, port) {
        return Ok(plain(StatusCode::FORBIDDEN, format!("{host}:{port} is not among the approved hosts.")));
    }
    match outlet.connect(host, port).await {
        Ok(upstream) if request.method() == Method::CONNECT => {
            tokio::spawn(tunnel(request, upstream, place));
            Ok(plain(StatusCode::OK, String::new()))
        }
        Ok(upstream) => Ok(socket::send(upstream, request).await?.map(http_body_util::Either::Left)),
        Err(error) => {
            let status = match error {
                GuardError::Refused => StatusCode::FORBIDDEN,
                GuardError::Unreachable(_) => StatusCode::BAD_GATEWAY,
            };
            Ok(plain(status, error.phrase(host).say(Language::English)))
        }
    }
}

async fn tunnel(request: Request<Incoming>, upstream: Upstream, _place: Arc<OwnedSemaphorePermit>) {
    if let Ok(client) = hyper::upgrade::on(request).await {
        socket::splice(TokioIo::new(client), upstream).await;
    }
}

fn plain(status: StatusCode, text: String) -> Reply {
    let mut reply = Response::new(http_body_util::Either::Right(text));
    *reply.status_mut() = status;
    reply
}
