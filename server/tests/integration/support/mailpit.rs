use std::process::Stdio;

use countersign_domain::base::MailConfig;
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, BufReader, Lines};
use tokio::process::{Child, ChildStdout, Command};

use super::{free_address, http, in_time};

/// A real Mailpit, on ports of its own.
pub struct Mailpit {
    pub smtp: String,
    web: String,
    running: Option<(Child, Lines<BufReader<ChildStdout>>)>,
    folder: tempfile::TempDir,
}

impl Mailpit {
    /// It has its addresses, and does not listen yet.
    pub fn new() -> Self {
        Self { smtp: free_address(), web: free_address(), running: None, folder: tempfile::tempdir().unwrap() }
    }

    pub fn config(&self) -> Option<MailConfig> {
        Some(MailConfig {
            smtp_url: format!("smtp://{}", self.smtp).into(),
            from: "Countersign <console@example.com>".to_owned(),
        })
    }

    pub async fn start(&mut self) {
        let mut command = Command::new("mailpit");
        command.args([
            "--smtp",
            &self.smtp,
            "--listen",
            &self.web,
            "--verbose",
            "--disable-version-check",
            "--smtp-disable-rdns",
        ]);
        let mut child =
            command.env("TMPDIR", self.folder.path()).stdout(Stdio::piped()).kill_on_drop(true).spawn().unwrap();
        let log = BufReader::new(child.stdout.take().unwrap()).lines();
        self.running = Some((child, log));
        for address in [&self.smtp, &self.web] {
            super::listening(address).await;
        }
    }

    /// Waits for the next mail.
    pub async fn next(&mut self) -> Value {
        let log = &mut self.running.as_mut().unwrap().1;
        in_time(async { while !log.next_line().await.unwrap().unwrap().contains("[db] saved message") {} })
            .await
            .unwrap();
        self.get("message/latest").await
    }

    pub async fn get(&self, path: &str) -> Value {
        http().get(format!("http://{}/api/v1/{path}", self.web)).send().await.unwrap().json().await.unwrap()
    }
}
