//! The manifest that an import builds up.

use std::collections::BTreeMap;

use super::variables::Input;
use super::{Found, MCP_FILES, Place, claude, nothing};
use crate::base::{Error, Phrase, Result};
use crate::phrase;
use crate::plugins::manifest::{MAX_DESCRIPTION_CHARACTERS, Server, is_version};
use crate::plugins::{Manifest, Package, Provenance, Tree, tidy_name};
use crate::runners::Files;

const UNVERSIONED: &str = "0";
const MAX_CAUSES: usize = 5;
const UNNAMED: &str = "imported";

pub(super) struct Draft<'a> {
    pub(super) place: Place<'a>,
    pub(super) provenance: Provenance,
    pub(super) manifest: Manifest,
    /// What the source says of its variables. One that nothing uses is not asked for.
    pub(super) declared: BTreeMap<String, Input>,
    /// The server that is being read.
    pub(super) server: String,
    /// For each setting and secret, the first server that asked for it, and whether others may share it.
    pub(super) askers: BTreeMap<String, (String, bool)>,
    /// The files that described servers, and so may hold tokens.
    pub(super) described_in: Vec<String>,
    left_out: Vec<Phrase>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(place: Place<'a>, provenance: Provenance) -> Self {
        let (manifest, declared, server, askers, left_out) = Default::default();
        let described_in =
            MCP_FILES.iter().chain(&[claude::FILE, Tree::ONLY_FILE]).map(|file| (*file).to_owned()).collect();
        Self { place, provenance, manifest, declared, server, askers, described_in, left_out }
    }

    pub(super) fn note(&mut self, note: Phrase) {
        self.provenance.notes.extend((!self.provenance.notes.contains(&note)).then_some(note));
    }

    /// A server that cannot run here is left out, with whatever it alone asked for.
    pub(super) fn add_server(&mut self, name: &str, read: impl FnOnce(&mut Self) -> Result<Server, Phrase>) -> bool {
        let before = (self.manifest.settings.clone(), self.manifest.secrets.clone(), self.provenance.notes.clone());
        let name = Some(tidy_name(name)).filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| format!("server-{}", self.manifest.servers.len() + 1));
        self.server.clone_from(&name);
        match read(self) {
            Ok(server) => {
                self.manifest.servers.retain(|other| other.name != name);
                self.manifest.servers.push(Server { name, ..server });
                true
            }
            Err(cause) => {
                (self.manifest.settings, self.manifest.secrets, self.provenance.notes) = before;
                self.left_out.push(phrase!(import_left_out, server = name, cause = cause));
                false
            }
        }
    }

    /// Where the source offers several ways to run one server, those that were not taken are no loss.
    pub(super) fn forget_left_out(&mut self) {
        self.left_out.clear();
    }

    /// For a folder that has a manifest of its own.
    pub(super) fn unchanged(self) -> Result<Found> {
        let files = self.files()?;
        Ok(Found::Package(Package::open(self.provenance, files)?.into()))
    }

    pub(super) fn finish(mut self, name: Option<&str>, label: &str) -> Result<Found> {
        let Manifest { servers, agents, imported, hosts, .. } = &self.manifest;
        if servers.is_empty() && agents.is_empty() && imported.is_none() {
            let causes = self
                .left_out
                .into_iter()
                .take(MAX_CAUSES)
                .reduce(|first, second| phrase!(two_sentences, first = first, second = second));
            return Err(causes.map_or_else(nothing, |causes| {
                Error::invalid("source", phrase!(error_nothing_runs, causes = causes))
            }));
        }
        let needs_files = servers.iter().any(|server| server.is_local() && server.package().is_none());
        let mut files = if needs_files { self.files()? } else { Files::new() };
        let is_cut_off = servers.iter().any(Server::is_local) && hosts.is_empty();
        self.provenance.notes.extend(self.left_out.into_iter().chain(is_cut_off.then(|| phrase!(import_no_hosts))));

        let names = [name.unwrap_or_default(), &self.manifest.name, label].map(tidy_name);
        let manifest = Manifest {
            name: names.into_iter().find(|name| !name.is_empty()).unwrap_or_else(|| UNNAMED.to_owned()),
            version: Some(self.manifest.version)
                .filter(|version| is_version(version))
                .unwrap_or_else(|| UNVERSIONED.to_owned()),
            description: format!("{:.MAX_DESCRIPTION_CHARACTERS$}", self.manifest.description),
            ..self.manifest
        };
        manifest.check().map_err(|problem| Error::invalid("source", problem))?;
        files.insert(Manifest::FILE.to_owned(), toml::to_string(&manifest)?.into());
        Ok(Found::Package(Package::open(self.provenance, files)?.into()))
    }

    /// Without those in which people keep tokens, since a package is stored as it is.
    fn files(&self) -> Result<Files> {
        let mut files = self.place.tree.folder(self.place.folder)?;
        files.retain(|path, _| !self.described_in.contains(path));
        Ok(files)
    }
}
