//! A server that reads and writes a message on each line.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures::StreamExt;
use parking_lot::Mutex;
use serde_json::Value;
use tokio::io::{AsyncWriteExt, BufWriter};
use tokio::net::UnixStream;
use tokio::net::unix::{OwnedReadHalf, OwnedWriteHalf};
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinSet;
use tokio_util::codec::{AnyDelimiterCodec, AnyDelimiterCodecError, FramedRead};

use super::connection::Outgoing;
use super::{Breakdown, Inbox, MAX_MESSAGE_BYTES, Message, Peer, Reply, meta};
use crate::base::Phrase;
use crate::phrase;

const LINES_QUEUED: usize = 256;
const ABANDONED_LIMIT: Duration = Duration::from_secs(5 * 60);
/// Of lines between two replies. A server that sends more is flooding us.
const MAX_CHATTER_LINES: usize = 50_000;
const MAX_CHATTER_BYTES: usize = 8 * MAX_MESSAGE_BYTES;

pub(super) struct Local {
    lines: mpsc::Sender<String>,
    waiting: Arc<Waiting>,
    _tasks: JoinSet<()>,
}

struct Waiter {
    reply: oneshot::Sender<Result<Reply, Breakdown>>,
    peer: Option<Peer>,
    left_at: Option<Instant>,
}

/// The requests that have no reply yet, or why none will.
type Waiting = Mutex<Result<HashMap<u64, Waiter>, Phrase>>;

struct Enrolment<'a>(&'a Waiting, u64);

impl Local {
    pub(super) fn new(stream: UnixStream, inbox: Arc<Inbox>) -> Self {
        let ((reader, writer), (lines, queued)) = (stream.into_split(), mpsc::channel(LINES_QUEUED));
        let (waiting, mut tasks) = (Arc::new(Mutex::new(Ok(HashMap::new()))), JoinSet::new());
        let (answers, open) = (lines.clone(), Arc::clone(&waiting));
        tasks.spawn(async move {
            let cause = tokio::select! {
                cause = read(reader, &open, &inbox, &answers) => cause,
                // What it said before it stopped reading still counts.
                Ok(()) = write(writer, queued) => phrase!(breakdown_exited),
            };
            inbox.closed.cancel();
            for (_, waiter) in std::mem::replace(&mut *open.lock(), Err(cause.clone())).into_iter().flatten() {
                waiter.reply.send(Err(Breakdown::unanswered(cause.clone()))).ok();
            }
        });
        Self { lines, waiting, _tasks: tasks }
    }

    pub(super) async fn request(&self, request: Outgoing<'_>) -> Result<Reply, Breakdown> {
        let place = self.lines.reserve().await.ok();
        let (reply, replied) = oneshot::channel();
        match &mut *self.waiting.lock() {
            Ok(waiting) => waiting.insert(request.id, Waiter { reply, peer: request.peer.cloned(), left_at: None }),
            Err(cause) => return Err(Breakdown::unsent(cause.clone())),
        };
        let _enrolment = Enrolment(&self.waiting, request.id);
        let place = place.ok_or_else(|| Breakdown::unsent(phrase!(breakdown_exited)))?;
        place.send(Message::call(Some(&request.id.into()), request.method, request.params));
        replied.await.unwrap_or_else(|_| Err(Breakdown::unanswered(phrase!(breakdown_exited))))
    }

    pub(super) fn send(&self, message: String) {
        self.lines.try_send(message).ok();
    }
}

impl Drop for Enrolment<'_> {
    fn drop(&mut self) {
        // The server may go on with a call that nobody waits for, and what it says of that is for nobody else.
        if let Ok(waiting) = &mut *self.0.lock() {
            waiting.retain(|_, waiter| waiter.left_at.is_none_or(|at| at.elapsed() < ABANDONED_LIMIT));
            waiting.get_mut(&self.1).into_iter().for_each(|waiter| waiter.left_at = Some(Instant::now()));
        }
    }
}

async fn write(writer: OwnedWriteHalf, mut queued: mpsc::Receiver<String>) -> std::io::Result<()> {
    let mut writer = BufWriter::new(writer);
    while let Some(line) = queued.recv().await {
        writer.write_all(line.as_bytes()).await?;
        writer.write_u8(b'\n').await?;
        if queued.is_empty() {
            writer.flush().await?;
        }
    }
    Ok(())
}

/// Answers why it ended.
async fn read(reader: OwnedReadHalf, waiting: &Waiting, inbox: &Inbox, answers: &mpsc::Sender<String>) -> Phrase {
    let codec = AnyDelimiterCodec::new_with_max_length(b"\n".to_vec(), Vec::new(), MAX_MESSAGE_BYTES);
    let (mut lines, mut chatter_lines, mut chatter_bytes) = (FramedRead::new(reader, codec), 0, 0);
    loop {
        let line = match lines.next().await {
            Some(Ok(line)) => line,
            Some(Err(AnyDelimiterCodecError::MaxChunkLengthExceeded)) => {
                return phrase!(breakdown_too_large, limit = MAX_MESSAGE_BYTES);
            }
            _ => return phrase!(breakdown_exited),
        };
        (chatter_lines, chatter_bytes) = (chatter_lines + 1, chatter_bytes + line.len());
        if chatter_lines > MAX_CHATTER_LINES || chatter_bytes > MAX_CHATTER_BYTES {
            return phrase!(breakdown_flood);
        }
        // Many servers print a banner, or a stray line, among their messages.
        match inbox.read(&line) {
            Some(Message::Response { id, reply }) => {
                let waiter = id.as_u64().and_then(|id| waiting.lock().as_mut().ok()?.remove(&id));
                if let Some(waiter) = waiter {
                    (chatter_lines, chatter_bytes) = (0, 0);
                    waiter.reply.send(Ok(reply)).ok();
                }
            }
            Some(Message::Notification { method, params }) => {
                let peer = concerned(waiting, params.get(meta::PROGRESS).and_then(Value::as_u64));
                inbox.take(method, params, peer.as_ref());
            }
            Some(Message::Request { id, method, params }) => {
                let (peer, answers) = (concerned(waiting, None), answers.clone());
                tokio::spawn(async move {
                    answers.try_send(Message::response(&id, &Peer::answer(peer.as_ref(), method, params).await)).ok();
                });
            }
            None => {}
        }
        tokio::task::consume_budget().await;
    }
}

/// A message that names no request is taken to be about the one call under way. With several, it might
/// reach the wrong caller, so it reaches none.
fn concerned(waiting: &Waiting, id: Option<u64>) -> Option<Peer> {
    let waiting = waiting.lock();
    let waiting = waiting.as_ref().ok()?;
    let mut peers = waiting.values().filter_map(|waiter| waiter.peer.as_ref());
    match id {
        Some(id) => waiting.get(&id)?.peer.clone(),
        None => peers.next().filter(|_| peers.next().is_none()).cloned(),
    }
}
