//! Starting one of a plugin's servers, or connecting to it.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use hyper::header::{HeaderName, HeaderValue};
use tokio::sync::broadcast;

use super::manifest::Server;
use super::{Plugin, plugin, template};
use crate::base::{Error, ErrorKind, Result, Secret};
use crate::mcp::{Breakdown, Connection, Inbox, Object};
use crate::net::{Host, web_address};
use crate::ops::Platform;
use crate::phrase;
use crate::runners::{Code, Files, Folders, Service, Talking};

const START_LIMIT: Duration = Duration::from_secs(60);
/// As a whole argument, it stands for the data folder and each shared one.
const ALL_FOLDERS: &str = "{folders}";

pub(super) struct Launch<'a> {
    pub(super) platform: &'a Platform,
    pub(super) plugin: &'a Plugin,
    pub(super) server: &'a Server,
    /// By their placeholders.
    pub(super) secrets: BTreeMap<String, Secret>,
    pub(super) news: broadcast::Sender<(String, Object)>,
}

impl Plugin {
    /// Where a local server's files are installed.
    pub(super) async fn code(&self, platform: &Platform, server: &Server) -> Result<Code> {
        Code::new(platform, plugin::home(platform, &self.id, &server.name), server.runtime(), &self.digest).await
    }
}

impl Server {
    /// What is installed for it.
    pub(super) fn files(&self, mut files: Files) -> Files {
        self.package().iter().for_each(|(package, _)| package.name_in(&mut files));
        files
    }
}

impl Launch<'_> {
    /// A local server's code must be installed. It runs until the second value is dropped.
    pub(super) async fn start(
        &self,
        on_blocked: impl Fn(Host) + Clone + Send + Sync + 'static,
    ) -> Result<(Connection, Option<Talking>)> {
        if let Some(name) = self.plugin.missing().next() {
            return Err(Error::conflict(phrase!(breakdown_needs, name = name)));
        }
        let started = async {
            match &self.server.url {
                Some(url) => Ok((self.connect(url).await?, None)),
                None => self.spawn(on_blocked).await,
            }
        };
        let started = self.platform.clock.timeout(START_LIMIT, started).await;
        started.unwrap_or_else(|| Err(Breakdown::unsent(phrase!(breakdown_timeout, wait = START_LIMIT)).into()))
    }

    async fn connect(&self, url: &str) -> Result<Connection> {
        let is_approved = |url: &url::Url| Host::of_url(url).is_some_and(|host| self.plugin.hosts().contains(&host));
        let url = self.fill(url, None).and_then(|url| web_address(&url)).filter(is_approved);
        let url = url.ok_or_else(|| Error::conflict(phrase!(manifest_url, server = &self.server.name)))?;
        let mut headers = hyper::HeaderMap::new();
        for (name, value) in self.fill_all(&self.server.headers, None) {
            let header = name.parse::<HeaderName>().ok().zip(value.parse::<HeaderValue>().ok());
            headers.extend([header.ok_or_else(|| Error::conflict(phrase!(breakdown_header, name = &name)))?]);
        }
        let client = self.platform.guard().client(&url).await?;
        Ok(Connection::remote(client, url, headers, self.inbox()).await?)
    }

    async fn spawn(
        &self,
        on_blocked: impl Fn(Host) + Clone + Send + Sync + 'static,
    ) -> Result<(Connection, Option<Talking>)> {
        let code = self.plugin.code(self.platform, self.server).await?;
        let attempt = async |discovers: bool| {
            let service = Service {
                command: |folders: Folders| {
                    let (arguments, env) =
                        (self.arguments(&code, &folders), self.fill_all(&self.server.env, Some(&folders)));
                    match self.server.package() {
                        Some((package, _)) => package.launched_with(arguments, env),
                        None => (arguments, env),
                    }
                },
                shared: self.plugin.folders.clone(),
                hosts: self.plugin.hosts().into_iter().collect(),
                secrets: self.secrets.values().cloned().collect(),
            };
            let (process, stream) = service.start(&code, on_blocked.clone())?;
            Ok((Connection::local(stream, self.inbox(), discovers).await?, Some(process)))
        };
        match attempt(true).await {
            // Some older servers crash on a method that they do not know.
            Err(Error { phrase, .. }) if phrase == phrase!(breakdown_exited) => attempt(false).await,
            started => started,
        }
    }

    fn inbox(&self) -> Arc<Inbox> {
        Inbox::new(self.news.clone(), self.secrets.values().cloned())
    }

    fn arguments(&self, code: &Code, folders: &Folders) -> Vec<String> {
        let shared = self.plugin.folders.keys().filter(|path| path.is_dir()).map(|path| path.display().to_string());
        let all_folders: Vec<String> = [folders.data.clone()].into_iter().chain(shared).collect();
        let (script, own) = match self.server.package() {
            Some((package, arguments)) => (Some(code.script_of(&package)), arguments),
            None => (None, self.server.command.get(self.server.runtime().into_iter().count()..).unwrap_or_default()),
        };
        let mut filled: Vec<String> = script.into_iter().collect();
        for (position, argument) in own.iter().enumerate() {
            match self.fill(argument, Some(folders)) {
                _ if argument == ALL_FOLDERS => filled.extend(all_folders.clone()),
                Some(argument) => filled.push(argument),
                // An option goes with its value.
                None => {
                    let before = position.checked_sub(1).and_then(|before| own.get(before));
                    filled.pop_if(|last| Some(&*last) == before && last.starts_with('-') && !argument.starts_with('-'));
                }
            }
        }
        filled
    }

    /// An entry that names a value which is not set is left out.
    fn fill_all(&self, entries: &BTreeMap<String, String>, folders: Option<&Folders>) -> BTreeMap<String, String> {
        entries.iter().filter_map(|(name, text)| Some((name.clone(), self.fill(text, folders)?))).collect()
    }

    fn fill(&self, text: &str, folders: Option<&Folders>) -> Option<String> {
        template::fill(text, |placeholder| match placeholder {
            "code" => Some(folders?.code.clone()),
            "data" => Some(folders?.data.clone()),
            _ => self
                .plugin
                .value(placeholder)
                .or(self.secrets.get(placeholder).map(|secret| secret.expose().to_owned())),
        })
    }
}

impl From<Breakdown> for Error {
    fn from(breakdown: Breakdown) -> Self {
        Self::new(ErrorKind::Upstream, breakdown.cause)
    }
}
