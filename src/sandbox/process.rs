use std::io;
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

use futures::StreamExt;
use tokio::net::unix::pipe;
use tokio::process::{Child, Command};
use tokio_util::codec::{AnyDelimiterCodec, AnyDelimiterCodecError, Decoder, FramedRead};
use tokio_util::sync::CancellationToken;

use super::init::GRACE;
use super::{LAUNCHER, SPEC_VARIABLE, Spec};

const MAX_LINE_BYTES: usize = 4096;
/// A program that floods its log is slowed down, and the server is not.
const LINES_AT_ONCE: usize = 200;
const PAUSE: Duration = Duration::from_millis(20);

/// The server's handle on a sandbox. Dropping it stops the sandbox.
pub struct Process {
    launcher: Child,
    lifeline: UnixStream,
    output: pipe::Receiver,
    stop: CancellationToken,
}

/// Asks a sandbox to stop.
#[derive(Clone, Default)]
pub struct Stopper(CancellationToken);

impl Stopper {
    pub fn stop(&self) {
        self.0.cancel();
    }

    pub fn stopped(&self) -> impl Future<Output = ()> + Send + use<> {
        self.0.clone().cancelled_owned()
    }
}

impl Process {
    pub fn spawn(executable: &Path, spec: &Spec) -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        // Not a pipe, which the command could open anew through `/proc` and so keep from closing.
        let (lifeline, inside) = UnixStream::pair()?;
        let stdout = if spec.talks { OwnedFd::from(inside.try_clone()?) } else { writer.try_clone()?.into() };
        let launcher = Command::new(executable)
            .arg(LAUNCHER)
            .env_clear()
            .env(SPEC_VARIABLE, serde_json::to_string(spec)?)
            .stdin(OwnedFd::from(inside))
            .stdout(stdout)
            .stderr(writer)
            // Ctrl-C in the server's terminal must not kill apps before they have saved.
            .process_group(0)
            .spawn()?;
        let output = pipe::Receiver::from_owned_fd(reader.into())?;
        Ok(Self { launcher, lifeline, output, stop: CancellationToken::new() })
    }

    /// The input and output of a command that talks.
    pub fn conversation(&self) -> io::Result<tokio::net::UnixStream> {
        let socket = self.lifeline.try_clone()?;
        socket.set_nonblocking(true)?;
        socket.try_into()
    }

    pub fn stopper(&self) -> Stopper {
        Stopper(self.stop.clone())
    }

    /// Waits for the end, passing on each line of output.
    pub async fn wait(self, mut on_line: impl FnMut(&str)) -> io::Result<ExitStatus> {
        let Self { mut launcher, lifeline, output, stop } = self;
        let finished = async {
            let mut lines = FramedRead::new(output, Lines::default()).enumerate();
            while let Some((number, line)) = lines.next().await {
                on_line(&line?);
                if (number + 1) % LINES_AT_ONCE == 0 {
                    tokio::time::sleep(PAUSE).await;
                }
            }
            launcher.wait().await
        };
        let overdue = async {
            stop.cancelled().await;
            lifeline.shutdown(Shutdown::Both).ok();
            tokio::time::sleep(GRACE + Duration::from_secs(2)).await;
        };
        tokio::select! {
            status = finished => status,
            () = overdue => {
                launcher.start_kill()?;
                launcher.wait().await
            }
        }
    }
}

/// Lines of any bytes. One that is too long is replaced by a note: cutting it could leave half of a
/// password, which masking would miss.
pub struct Lines(AnyDelimiterCodec);

impl Default for Lines {
    fn default() -> Self {
        Self(AnyDelimiterCodec::new_with_max_length(b"\n".to_vec(), Vec::new(), MAX_LINE_BYTES))
    }
}

impl Lines {
    fn text(decoded: Result<Option<bytes::Bytes>, AnyDelimiterCodecError>) -> io::Result<Option<String>> {
        match decoded {
            Ok(line) => Ok(line.map(|line| String::from_utf8_lossy(&line).into_owned())),
            Err(AnyDelimiterCodecError::MaxChunkLengthExceeded) => Ok(Some(format!("[> {MAX_LINE_BYTES} B]"))),
            Err(AnyDelimiterCodecError::Io(error)) => Err(error),
        }
    }
}

impl Decoder for Lines {
    type Item = String;
    type Error = io::Error;

    fn decode(&mut self, buffer: &mut bytes::BytesMut) -> io::Result<Option<String>> {
        Self::text(self.0.decode(buffer))
    }

    fn decode_eof(&mut self, buffer: &mut bytes::BytesMut) -> io::Result<Option<String>> {
        Self::text(self.0.decode_eof(buffer))
    }
}
