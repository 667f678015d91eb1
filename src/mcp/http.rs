//! A server that is reached by streamable HTTP.

use std::sync::Arc;
use std::time::Duration;

use eventsource_stream::Eventsource;
use futures::{Stream, StreamExt, TryStreamExt};
use hyper::header::{ACCEPT, CONTENT_TYPE, HeaderName, HeaderValue};
use hyper::{HeaderMap, Method, StatusCode};
use parking_lot::RwLock;
use reqwest::{Client, Request, Response};
use url::Url;

use super::connection::Outgoing;
use super::{Breakdown, Inbox, MAX_MESSAGE_BYTES, MODERN, Message, Peer, Reply, headers};
use crate::base::Phrase;
use crate::phrase;

const NOTIFICATION_LIMIT: Duration = Duration::from_secs(10);

pub(super) struct Remote {
    client: Client,
    url: Url,
    /// The plugin's own, and those that the handshake settled. Never any of the caller's.
    headers: RwLock<HeaderMap>,
    inbox: Arc<Inbox>,
}

impl Remote {
    pub(super) fn new(client: Client, url: Url, mut headers: HeaderMap, inbox: Arc<Inbox>) -> Self {
        headers.insert(ACCEPT, HeaderValue::from_static("application/json, text/event-stream"));
        headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
        Self { client, url, headers: RwLock::new(headers), inbox }
    }

    pub(super) fn agree_on(&self, version: &str) {
        if let Ok(version) = version.parse() {
            self.headers.write().insert(headers::VERSION, version);
        }
    }

    pub(super) async fn request(&self, outgoing: Outgoing<'_>) -> Result<Reply, Breakdown> {
        let Outgoing { id, method, params, is_modern, input_schema, peer } = outgoing;
        let mut request = self.post(Message::call(Some(&id.into()), method, params));
        if is_modern {
            let repeated = headers::of(method, params, input_schema).into_iter().filter_map(|(name, text)| {
                Some((name.parse::<HeaderName>().ok()?, headers::encode(&text).parse::<HeaderValue>().ok()?))
            });
            request.headers_mut().extend(repeated);
            request.headers_mut().insert(headers::VERSION, HeaderValue::from_static(MODERN));
        }
        let had_session = request.headers().contains_key(headers::SESSION);
        let response = self.client.execute(request).await.map_err(|error| {
            // It may come back as another program.
            self.inbox.closed.cancel();
            Breakdown { was_sent: !error.is_connect(), cause: self.unreachable(error) }
        })?;
        if let Some(session) = response.headers().get(headers::SESSION).filter(|_| method == "initialize") {
            self.headers.write().insert(headers::SESSION, session.clone());
        }

        let status = response.status();
        let refusal = || {
            let cause = phrase!(breakdown_status, status = u64::from(status.as_u16()));
            Breakdown { was_sent: status.is_success() || status.is_server_error(), cause }
        };
        match status {
            StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => Err(Breakdown::unsent(phrase!(breakdown_credentials))),
            // It has forgotten the session. Many servers say so with the second of these.
            StatusCode::NOT_FOUND | StatusCode::BAD_REQUEST if had_session => {
                self.inbox.closed.cancel();
                Err(refusal())
            }
            _ if is_stream(&response) => self.follow(response, Some(id), peer).await.map_err(Breakdown::unanswered),
            _ => {
                let body = self.limited(response).try_fold(Vec::new(), async |mut body, chunk| {
                    body.extend_from_slice(&chunk);
                    Ok(body)
                });
                match self.inbox.read(&body.await.map_err(Breakdown::unanswered)?) {
                    Some(Message::Response { reply, .. }) => Ok(reply),
                    _ => Err(refusal()),
                }
            }
        }
    }

    pub(super) async fn send(&self, message: String) {
        tokio::time::timeout(NOTIFICATION_LIMIT, self.client.execute(self.post(message))).await.ok();
    }

    /// Follows a legacy server's stream of notifications to its end. Answers whether it has one.
    pub(super) async fn listen(&self) -> bool {
        let request = self.client.get(self.url.clone()).headers(self.headers.read().clone());
        match request.send().await {
            Ok(response) if is_stream(&response) => self.follow(response, None, None).await.is_err(),
            response => response.is_err(),
        }
    }

    /// Reads events until the reply to the request `awaited`.
    async fn follow(&self, response: Response, awaited: Option<u64>, peer: Option<&Peer>) -> Result<Reply, Phrase> {
        let mut events = std::pin::pin!(self.limited(response).eventsource());
        while let Some(event) = events.next().await {
            let event = event.map_err(|error| match error {
                eventsource_stream::EventStreamError::Transport(cause) => cause,
                _ => phrase!(breakdown_exited),
            })?;
            match self.inbox.read(event.data.as_bytes()) {
                Some(Message::Response { id, reply }) if id.as_u64() == awaited => return Ok(reply),
                Some(Message::Notification { method, params }) => self.inbox.take(method, params, peer),
                Some(Message::Request { id, method, params }) => {
                    self.send(Message::response(&id, &Peer::answer(peer, method, params).await)).await;
                }
                _ => {}
            }
            tokio::task::consume_budget().await;
        }
        Err(phrase!(breakdown_exited))
    }

    fn limited(&self, response: Response) -> impl Stream<Item = Result<bytes::Bytes, Phrase>> {
        let mut total = 0;
        response.bytes_stream().map(move |chunk| {
            let chunk = chunk.map_err(|error| self.unreachable(error))?;
            total += chunk.len();
            if total > MAX_MESSAGE_BYTES {
                Err(phrase!(breakdown_too_large, limit = MAX_MESSAGE_BYTES))
            } else {
                Ok(chunk)
            }
        })
    }

    fn post(&self, message: String) -> Request {
        let mut request = Request::new(Method::POST, self.url.clone());
        request.headers_mut().clone_from(&self.headers.read());
        *request.body_mut() = Some(message.into());
        request
    }

    /// Without the address, whose path may hold a secret.
    fn unreachable(&self, error: reqwest::Error) -> Phrase {
        let cause = anyhow::Error::from(error.without_url()).root_cause().to_string();
        phrase!(error_unreachable, host = self.url.host_str().unwrap_or_default(), cause = cause)
    }
}

fn is_stream(response: &Response) -> bool {
    response.headers().get(CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"text/event-stream"))
}
