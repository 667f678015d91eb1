use std::io;
use std::path::Path;

use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio::task::JoinSet;

use super::{Guard, GuardError, socket};

type Reply = Response<http_body_util::Either<Incoming, String>>;

/// An HTTP proxy on a Unix socket: the only way out of a sandbox. It stops when dropped.
pub struct EgressProxy {
    _server: JoinSet<()>,
}

impl EgressProxy {
    pub fn start(path: &Path, guard: Guard) -> io::Result<Self> {
        let listener = socket::listen(path)?;
        let mut server = JoinSet::new();
        server.spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                let guard = guard.clone();
                let service = service_fn(move |request| forward(guard.clone(), request));
                tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service).with_upgrades());
            }
        });
        Ok(Self { _server: server })
    }
}

async fn forward(guard: Guard, request: Request<Incoming>) -> hyper::Result<Reply> {
    let Some(host) = request.uri().host() else {
        return Ok(plain(StatusCode::BAD_REQUEST, "This is a proxy: give a whole address.".to_owned()));
    };
    match guard.connect(host, request.uri().port_u16().unwrap_or(80)).await {
        Ok(upstream) if request.method() == Method::CONNECT => {
            tokio::spawn(tunnel(request, upstream));
            Ok(plain(StatusCode::OK, String::new()))
        }
        Ok(upstream) => Ok(socket::send(upstream, request).await?.map(http_body_util::Either::Left)),
        Err(GuardError::Refused) => Ok(plain(
            StatusCode::FORBIDDEN,
            format!("{host} is a private address. A server admin can list it in COUNTERSIGN_ALLOW_HOSTS."),
        )),
        Err(GuardError::Unreachable(error)) => Ok(plain(StatusCode::BAD_GATEWAY, format!("{host}: {error}"))),
    }
}

async fn tunnel(request: Request<Incoming>, upstream: TcpStream) {
    if let Ok(client) = hyper::upgrade::on(request).await {
        socket::splice(TokioIo::new(client), upstream).await;
    }
}

fn plain(status: StatusCode, text: String) -> Reply {
    let mut reply = Response::new(http_body_util::Either::Right(text));
    *reply.status_mut() = status;
    reply
}
