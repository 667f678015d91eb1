//! A program's output, in a folder that the program cannot see.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Arc;

use file_rotate::compression::Compression;
use file_rotate::suffix::AppendCount;
use file_rotate::{ContentLimit, FileRotate};

use super::Home;
use super::supervision::Health;
use crate::base::{Result, Secret, mask_text, refusable};
use crate::db::Db;
use crate::ops::Platform;
use crate::replicas::Replica;

/// One full file is kept beside the current one.
const FILE_BYTES: usize = 1 << 20;
const TAIL_BYTES: u64 = 64 << 10;
const CURRENT: &str = "logs/output.log";
const PREVIOUS: &str = "logs/output.log.1";

pub(super) struct Log {
    file: FileRotate<AppendCount>,
    db: Db,
    topic: String,
    secrets: Vec<Secret>,
    health: Option<Arc<Health>>,
}

impl Log {
    pub(super) fn open(
        platform: &Platform,
        home: &Home,
        secrets: Vec<Secret>,
        health: Option<Arc<Health>>,
    ) -> Result<Self> {
        home.folder("logs")?;
        let limit = ContentLimit::BytesSurpassed(FILE_BYTES);
        let file = FileRotate::new(home.path(CURRENT), AppendCount::new(1), limit, Compression::None, None);
        Ok(Self { file, db: platform.db.clone(), topic: home.log_topic(), secrets, health })
    }

    pub(super) fn write(&mut self, line: &str) {
        // Our own checks would soon push everything else out of view.
        if line.trim().is_empty() || self.health.as_ref().is_some_and(|health| health.is_about_a_passing_check(line)) {
            return;
        }
        let line = mask_text(&strip_ansi_escapes::strip_str(line), &self.secrets);
        // A full disk must not take the app down with its log.
        self.file.write_all(format!("{line}\n").as_bytes()).ok();
        self.db.announce(&self.topic);
    }
}

impl Home {
    /// Announced for each new line.
    pub fn log_topic(&self) -> String {
        format!("log/{}", self.name)
    }

    /// [`Self::log_tail`] from the machine that has it. It is empty while that one is down.
    pub async fn log_tail_on(&self, platform: &Platform, machine: &str, count: usize) -> Result<Vec<String>> {
        let tail = async {
            match Replica::of(platform, machine).await? {
                Some(replica) => replica.log_tail(platform, &self.name, count).await,
                None => self.log_tail(count).await,
            }
        };
        Ok(refusable(tail.await)?.unwrap_or_default())
    }

    /// Up to `count` of the last lines, oldest first.
    pub async fn log_tail(&self, count: usize) -> Result<Vec<String>> {
        let files = [PREVIOUS, CURRENT].map(|file| self.path(file));
        let mut lines =
            tokio::task::spawn_blocking(move || files.map(|file| last_lines(&file).unwrap_or_default()).concat())
                .await?;
        Ok(lines.split_off(lines.len().saturating_sub(count)))
    }
}

fn last_lines(path: &Path) -> io::Result<Vec<String>> {
    let mut file = File::open(path)?;
    let start = file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(TAIL_BYTES)))?;
    let mut bytes = Vec::new();
    file.take(TAIL_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).lines().skip(usize::from(start > 0)).map(str::to_owned).collect())
}
