use std::path::PathBuf;
use std::process::Stdio;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::routing::{get, post};
use tempfile::TempDir;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpListener;
use tokio::process::Command;

/// Serves real git repositories by git's own protocol, and plain files.
pub struct Forge {
    pub url: String,
    folder: TempDir,
}

impl Forge {
    pub async fn start() -> Self {
        let (listener, folder) = (TcpListener::bind("127.0.0.1:0").await.unwrap(), TempDir::new().unwrap());
        let url = format!("http://{}", listener.local_addr().unwrap());
        let references = async |State(top): State<PathBuf>, Path(name): Path<String>| {
            let listed = git(top.join(name), "upload-pack --stateless-rpc --advertise-refs .", &[]).await;
            (
                [("content-type", "application/x-git-upload-pack-advertisement")],
                [b"001e# service=git-upload-pack\n0000", &listed[..]].concat(),
            )
        };
        let pack = async |State(top): State<PathBuf>, Path(name): Path<String>, body: Bytes| {
            git(top.join(name), "upload-pack --stateless-rpc .", &body).await
        };
        let file = async |State(top): State<PathBuf>, Path(name): Path<String>| {
            std::fs::read(top.join(name)).map_err(|_| StatusCode::NOT_FOUND)
        };
        let router =
            Router::new().route("/{name}/info/refs", get(references)).route("/{name}/git-upload-pack", post(pack));
        let router = router.route("/{name}", get(file)).with_state(folder.path().to_owned());
        tokio::spawn(async { axum::serve(listener, router).await });
        Self { url, folder }
    }

    /// Answers the repository's address. A content of `-> TARGET` makes a link.
    pub async fn commit<T: AsRef<str>>(
        &self,
        name: &str,
        files: impl IntoIterator<Item = (&'static str, T)>,
    ) -> String {
        let top = self.folder.path().join(name);
        for (path, contents) in files.into_iter().map(|(path, contents)| (top.join(path), contents)) {
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            match contents.as_ref().strip_prefix("-> ") {
                Some(target) => std::os::unix::fs::symlink(target, path).unwrap(),
                None => std::fs::write(path, contents.as_ref()).unwrap(),
            }
        }
        for command in
            ["init -q -b main", "add -A", "-c user.name=Test -c user.email=test@example.com commit -qm Change"]
        {
            git(top.clone(), command, &[]).await;
        }
        format!("{}/{name}", self.url)
    }

    pub fn publish(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        std::fs::write(self.folder.path().join(name), contents).unwrap();
        format!("{}/{name}", self.url)
    }
}

async fn git(folder: PathBuf, arguments: &str, input: &[u8]) -> Vec<u8> {
    let mut command = Command::new("git");
    command.args(arguments.split(' ')).current_dir(folder).env("GIT_CONFIG_GLOBAL", "/dev/null");
    let Ok(mut child) = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn() else {
        return Vec::new();
    };
    child.stdin.take().unwrap().write_all(input).await.ok();
    child.wait_with_output().await.unwrap().stdout
}
