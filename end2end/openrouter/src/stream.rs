use std::io;
use std::time::Duration;

use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use serde_json::Value;
use tokio::sync::mpsc;

use crate::{Ending, Script, StandIn};

const COMMENT: &str = ": OPENROUTER PROCESSING\n\n";

type Wire = mpsc::Sender<io::Result<Vec<u8>>>;

/// Streams a script as the answer to request `number`, and notes if the client hangs up.
pub fn respond(stand_in: StandIn, number: usize, releases: u64, script: Script, request: &Value) -> Response {
    let chunks = script.chunks_for(request, number);
    let (wire, mut receiver) = mpsc::channel(1);
    tokio::spawn(async move {
        tokio::select! {
            biased;
            () = wire.closed() => stand_in.state.send_modify(|memory| {
                memory.requests.iter_mut().skip(number).take(1).for_each(|request| request.hung_up = true);
            }),
            () = play(&stand_in, releases, &script, chunks, &wire) => {}
        }
    });
    let body = Body::from_stream(futures::stream::poll_fn(move |cx| receiver.poll_recv(cx)));
    ([(CONTENT_TYPE.as_str(), "text/event-stream"), ("x-generation-id", "gen-1790000000-AbCdEfGhIjKlMnOpQrSt")], body)
        .into_response()
}

async fn play(stand_in: &StandIn, releases: u64, script: &Script, chunks: Vec<Value>, wire: &Wire) {
    let send = async |event: &str| {
        let (bytes, size) =
            if script.trickles { (event.replace('\n', "\r\n"), 1) } else { (event.to_owned(), usize::MAX) };
        for piece in bytes.as_bytes().chunks(size) {
            wire.send(Ok(piece.to_vec())).await.ok();
        }
    };
    send(COMMENT).await;
    for chunk in chunks {
        send(&format!("data: {chunk}\n\n")).await;
        let content = chunk.pointer("/choices/0/delta/content").and_then(Value::as_str);
        if let Some(pause) = script.pause_ms.filter(|_| content.is_some_and(|word| !word.is_empty())) {
            tokio::time::sleep(Duration::from_millis(pause)).await;
        }
        if script.hold_after.is_some() && content.map(str::trim) == script.hold_after.as_deref() {
            stand_in.state.subscribe().wait_for(|memory| memory.releases > releases).await.ok();
        }
    }
    match script.ending {
        Ending::Done => send("data: [DONE]\n\n").await,
        Ending::Close => {}
        Ending::Reset => {
            // Without a pause in the body, the server would drop what it has buffered.
            wire.reserve().await.ok();
            tokio::task::yield_now().await;
            wire.send(Err(io::ErrorKind::ConnectionReset.into())).await.ok();
        }
        Ending::Silence => std::future::pending().await,
        Ending::EndlessComments => {
            let mut beat = tokio::time::interval(Duration::from_millis(20));
            loop {
                beat.tick().await;
                send(COMMENT).await;
            }
        }
    }
}
