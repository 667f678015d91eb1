//! Fetches a repository with the machine's `git`, in a sandbox whose only way out is the guarded proxy.

use std::time::Duration;

use tokio::io::AsyncReadExt;
use url::Url;

use super::layout::{Layout, text};
use super::{Home, equipment};
use crate::base::{Error, ErrorKind, Result};
use crate::ops::{JobId, Platform};
use crate::phrase;
use crate::sandbox::Process;

const MAX_REFERENCES_BYTES: usize = 64 << 20;
const TIME_LIMIT: Duration = Duration::from_secs(120);

/// The files at `reference`, or of the default branch, as a tar archive of at most `limit` bytes. Nothing is
/// checked out, so no hook or filter runs.
pub async fn archive_of(platform: &Platform, url: &Url, reference: Option<&str>, limit: usize) -> Result<Vec<u8>> {
    let fetch =
        Fetch { platform: platform.clone(), home: Home::of(platform, &format!("git-{}", JobId::generate())), limit };
    let (url, reference) = (url.to_string(), reference.unwrap_or("HEAD").to_owned());
    // It tidies up even if the person who asked has left.
    tokio::spawn(async move {
        let archive = fetch.platform.clock.timeout(TIME_LIMIT, fetch.archive(&url, &reference)).await;
        fetch.home.vacated().await?;
        fetch.home.erase().await?;
        archive.unwrap_or_else(|| Err(Error::new(ErrorKind::Upstream, phrase!(breakdown_timeout, wait = TIME_LIMIT))))
    })
    .await?
}

/// Asks the server at this address as git would.
pub async fn is_repository(platform: &Platform, url: &Url) -> bool {
    let address = format!("{}/info/refs?service=git-upload-pack", url.as_str().trim_end_matches('/'));
    let Ok(address) = address.parse() else { return false };
    let references = platform.guard().download(&address, MAX_REFERENCES_BYTES).await.unwrap_or_default();
    String::from_utf8_lossy(&references).contains("refs/heads/")
}

struct Fetch {
    platform: Platform,
    home: Home,
    limit: usize,
}

impl Fetch {
    async fn archive(&self, url: &str, reference: &str) -> Result<Vec<u8>> {
        self.git(&["init", "--quiet", "--bare", "--template="]).await?;
        // Kept as one pack, so that the limit on a file's size bounds it.
        let fetch = ["-c", "fetch.unpackLimit=1", "fetch", "--quiet", "--no-tags"];
        let fetched = self.git(&[&fetch[..], &["--depth=1", "--", url, reference]].concat()).await;
        match fetched {
            // A plain web server cannot cut the history short.
            Err(error) if error.phrase.text_of("said").is_some_and(|said| said.contains("dumb http")) => {
                self.git(&[&fetch[..], &["--", url, reference]].concat()).await?
            }
            fetched => fetched?,
        };
        self.git(&["archive", "--format=tar", "FETCH_HEAD"]).await
    }

    /// Answers its output.
    async fn git(&self, arguments: &[&str]) -> Result<Vec<u8>> {
        let Self { platform, home, limit } = self;
        let mut layout = Layout::new(platform, home, equipment(platform, None).await?.1)?;
        let repository = layout.writable(home.folder("data")?, "/data");
        let settings =
            [("GIT_TERMINAL_PROMPT", "0"), ("GIT_ALLOW_PROTOCOL", "http:https"), ("GIT_CONFIG_NOSYSTEM", "1")];
        settings.into_iter().for_each(|(variable, value)| layout.set(variable, value));
        layout.set("GIT_DIR", text(&repository));
        layout.spec.command = ["git"].iter().chain(arguments).map(|word| (*word).to_owned()).collect();
        (layout.spec.talks, layout.spec.limits.file_bytes) = (true, *limit as u64);
        let _proxy = layout.egress(home, platform.guard(), |_, _| true)?;

        let process = Process::spawn(&platform.config.executable, &layout.spec)?;
        let (stream, stopper, mut output, mut said) =
            (process.conversation()?, process.stopper(), Vec::new(), String::new());
        let read = async {
            stream.take(*limit as u64 + 1).read_to_end(&mut output).await.ok();
            if output.len() > *limit {
                stopper.stop();
            }
        };
        let (status, ()) = tokio::join!(process.wait(|line| said = format!("{:.600}", format!("{said} {line}"))), read);
        let has_filled_a_file =
            (said.contains("index-pack") && !said.contains("early EOF")) || said.contains("File too large");
        match status?.success() {
            is_done if output.len() > *limit || (!is_done && has_filled_a_file) => {
                Err(Error::new(ErrorKind::TooLarge, phrase!(error_source_large, bytes = *limit)))
            }
            true => Ok(output),
            false => Err(Error::invalid("source", phrase!(error_git, said = said.trim()))),
        }
    }
}
