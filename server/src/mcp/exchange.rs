//! A request that is being worked on. Its reply is plain JSON, unless something must be sent before it.

use std::convert::Infallible;
use std::time::Duration;

use axum::response::sse::{Event as Sent, KeepAlive};
use axum::response::{IntoResponse, Response, Sse};
use countersign_domain::base::{Language, Result};
use countersign_domain::mcp::{Event, Fault, Message, Object, Reply, object};
use countersign_domain::vault::random_secret;
use futures::future::BoxFuture;
use futures::{Stream, StreamExt, stream};
use serde_json::{Value, json};
use tokio::sync::{mpsc, oneshot};

use super::clients::Client;
use super::envelope::Envelope;

/// After this, the client is sent something to keep it from giving up.
const PATIENCE: Duration = Duration::from_secs(1);
const PARKED_LIMIT: Duration = Duration::from_secs(5 * 60);
/// Tells our own request states from a plugin's.
const STATE_PREFIX: &str = "countersign:";
const QUESTION: &str = "question";

pub(super) struct Exchange {
    work: BoxFuture<'static, Result<Reply>>,
    /// The work's outcome, while events that came before it are still to be sent.
    ended: Option<Result<Reply>>,
    events: mpsc::Receiver<Event>,
}

/// A legacy plugin's call that waits for a modern client to come back with an answer.
pub(super) struct Parked {
    exchange: Exchange,
    question: Value,
    answer: oneshot::Sender<Reply>,
}

enum Step {
    Last(Result<Reply>),
    More(Option<String>, Exchange),
}

impl Exchange {
    pub(super) fn new(work: BoxFuture<'static, Result<Reply>>, events: mpsc::Receiver<Event>) -> Self {
        Self { work, ended: None, events }
    }

    /// Goes on with the parked call that the request names, if it names one.
    pub(super) async fn resume(client: &Client, envelope: &Envelope, params: &Object) -> Option<Result<Response>> {
        let is_ours = |state: &&Value| state.as_str().is_some_and(|state| state.starts_with(STATE_PREFIX));
        let Some(parked) = client.unpark(params.get("requestState").filter(is_ours)?) else {
            let unknown = Fault::new(Fault::INVALID_PARAMS, "This request state is unknown, used or expired.");
            return Some(Ok(envelope.response(Err(unknown))));
        };
        Some(match params.get("inputResponses").and_then(|answers| answers.get(QUESTION)?.as_object()) {
            Some(answer) => {
                parked.answer.send(Ok(answer.clone())).ok();
                parked.exchange.respond(client.clone(), envelope.clone()).await
            }
            None => parked.ask(client).map(|reply| envelope.response(reply)),
        })
    }

    pub(super) async fn respond(mut self, client: Client, envelope: Envelope) -> Result<Response> {
        let (first, rest) = loop {
            match self.step(&client, &envelope, Some(PATIENCE)).await {
                Step::Last(reply) => return Ok(envelope.response(reply?)),
                Step::More(first, rest) if envelope.accepts_stream => break (first, rest),
                Step::More(_, rest) => self = rest,
            }
        };
        let cancellation = client.cancellation(&envelope.id);
        let state = (Some(rest), client, envelope, cancellation.clone().drop_guard());
        let later = stream::unfold(state, async |(exchange, client, envelope, guard)| {
            let Some(exchange) = exchange else {
                guard.disarm().cancel();
                return None;
            };
            let (message, rest) = match exchange.step(&client, &envelope, None).await {
                Step::More(message, rest) => (message, Some(rest)),
                Step::Last(reply) => {
                    let reply = reply
                        .unwrap_or_else(|error| Err(Fault::new(Fault::INTERNAL, error.phrase.say(Language::English))));
                    (Some(envelope.message(reply)), None)
                }
            };
            Some((message, (rest, client, envelope, guard)))
        });
        Ok(events(stream::iter([first]).chain(later).take_until(cancellation.cancelled_owned())))
    }

    async fn step(mut self, client: &Client, envelope: &Envelope, patience: Option<Duration>) -> Step {
        let event = loop {
            if let Ok(event) = self.events.try_recv() {
                break event;
            }
            if let Some(ended) = self.ended {
                return Step::Last(ended);
            }
            tokio::select! {
                biased;
                ended = &mut self.work => self.ended = Some(ended),
                Some(event) = self.events.recv() => break event,
                () = tokio::time::sleep(patience.unwrap_or_default()), if patience.is_some() => break Event::Delay,
            }
        };
        match event {
            Event::Delay => Step::More(None, self),
            Event::Notification { method, params } => Step::More(Some(Message::call(None, method, &params)), self),
            Event::Question { method, params, answer } if envelope.is_modern => {
                let question = json!({ "method": method, "params": params });
                Step::Last(Parked { exchange: self, question, answer }.ask(client))
            }
            Event::Question { method, params, answer } => match client.ask(answer) {
                Ok(id) => Step::More(Some(Message::call(Some(&id), &method, &params)), self),
                Err(error) => Step::Last(Err(error)),
            },
        }
    }
}

impl Parked {
    fn ask(self, client: &Client) -> Result<Reply> {
        let state = Value::from(format!("{STATE_PREFIX}{}", random_secret::<20>()?.expose()));
        let result = json!({ "resultType": "input_required", "inputRequests": { QUESTION: self.question }, "requestState": state });
        client.park(&state, self);
        let client = client.clone();
        tokio::spawn(async move {
            tokio::time::sleep(PARKED_LIMIT).await;
            client.unpark(&state);
        });
        Ok(Ok(object(result)))
    }
}

/// Messages as server-sent events. For `None`, only a sign of life is sent.
pub(super) fn events(messages: impl Stream<Item = Option<String>> + Send + 'static) -> Response {
    let event = |message: Option<String>| {
        Ok::<_, Infallible>(
            message.map_or_else(|| Sent::default().comment(""), |message| Sent::default().data(message)),
        )
    };
    // The header keeps nginx from holding events back.
    ([("x-accel-buffering", "no")], Sse::new(messages.map(event)).keep_alive(KeepAlive::new())).into_response()
}
