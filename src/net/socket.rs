//! Unix sockets in folders that a sandbox can write to, and HTTP over any stream.
//!
//! Sockets are reached through `/proc/self/fd`, since a socket's path may have only 107 bytes.

use std::fs::{self, File, OpenOptions, Permissions};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::fs::{FileTypeExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use hyper::body::{Body, Incoming};
use hyper::{Method, Request, Response, Uri};
use hyper_util::rt::TokioIo;
use nix::fcntl::OFlag;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{UnixListener, UnixStream};

/// Listens at `path` for any user; the folder decides who gets there.
pub fn listen(path: &Path) -> io::Result<UnixListener> {
    let (folder, name) = path.parent().zip(path.file_name()).ok_or(io::ErrorKind::InvalidInput)?;
    let folder = File::open(folder)?;
    let path = path_of(&folder).join(name);
    fs::remove_file(&path).ok();
    let listener = UnixListener::bind(&path)?;
    fs::set_permissions(&path, Permissions::from_mode(0o666))?;
    Ok(listener)
}

/// Refuses a link, which confined code could have pointed at any socket of the host.
pub async fn connect(path: &Path) -> io::Result<UnixStream> {
    let flags = OFlag::O_PATH | OFlag::O_NOFOLLOW;
    let file = OpenOptions::new().read(true).custom_flags(flags.bits()).open(path)?;
    if !file.metadata()?.file_type().is_socket() {
        return Err(io::ErrorKind::ConnectionRefused.into());
    }
    UnixStream::connect(path_of(&file)).await
}

/// Sends one HTTP/1.1 request over `stream`. Both bodies stream, and the reply may be an upgrade.
pub async fn send<S, B>(stream: S, mut request: Request<B>) -> hyper::Result<Response<Incoming>>
where
    S: AsyncRead + AsyncWrite + Unpin + Send + 'static,
    B: Body<Data: Send, Error: Into<Box<dyn std::error::Error + Send + Sync>>> + Send + 'static,
{
    if request.method() != Method::CONNECT {
        *request.uri_mut() = request.uri().path_and_query().cloned().map(Uri::from).unwrap_or_default();
    }
    let (mut sender, connection) = hyper::client::conn::http1::handshake(TokioIo::new(stream)).await?;
    tokio::spawn(connection.with_upgrades());
    sender.send_request(request).await
}

/// Copies both ways until either side is gone, which is how every such connection ends.
pub async fn splice(mut one: impl AsyncRead + AsyncWrite + Unpin, mut other: impl AsyncRead + AsyncWrite + Unpin) {
    tokio::io::copy_bidirectional_with_sizes(&mut one, &mut other, 64 << 10, 64 << 10).await.ok();
}

fn path_of(file: &File) -> PathBuf {
    format!("/proc/self/fd/{}", file.as_raw_fd()).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_socket_works_in_a_deep_folder_but_not_through_a_link() {
        let folder = tempfile::Builder::new().prefix(&"deep".repeat(40)).tempdir().unwrap();
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        let _listener = listen(&real).unwrap();
        std::os::unix::fs::symlink(&real, &link).unwrap();
        assert!(connect(&real).await.is_ok());
        assert!(connect(&link).await.is_err());
    }
}
