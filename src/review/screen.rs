//! The whole review: Needs, May do, Reaches.

use schemars::JsonSchema;
use serde::Serialize;

use super::MayDo;
use super::candidate::Candidate;
use crate::base::{Phrase, Result};
use crate::models::Alias;
use crate::net::Host;
use crate::ops::{Context, Named};
use crate::phrase;
use crate::plugins::{ConnectionView, Grants, SecretView, SettingView};

/// Anyone can put a file on these, so a plugin that reaches one can be sent instructions or code from there.
const PUBLIC_FILES: &str = "github.com githubusercontent.com github.io gitlab.com gitlab.io bitbucket.org codeberg.org \
    s3.amazonaws.com storage.googleapis.com blob.core.windows.net r2.dev pages.dev netlify.app vercel.app jsdelivr.net \
    unpkg.com huggingface.co pastebin.com dropbox.com dropboxusercontent.com drive.google.com docs.google.com \
    googleusercontent.com cdn.discordapp.com";

#[derive(Clone, Serialize, JsonSchema)]
pub struct Screen {
    pub name: String,
    pub version: String,
    pub description: String,
    pub source: String,
    /// Of the content that was reviewed. Pass it on to install just that.
    pub digest: String,
    /// The installed version, if this is an update.
    pub replaces: Option<String>,
    pub notes: Vec<Phrase>,
    /// Why it cannot be installed here.
    pub obstacle: Option<Phrase>,
    /// What an update from another source needs `ticked` for.
    pub handover: Option<Phrase>,
    pub needs: Needs,
    pub may_do: MayDo,
    pub reaches: Reaches,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct Needs {
    pub secrets: Vec<SecretView>,
    pub settings: Vec<SettingView>,
    pub connections: Vec<ConnectionView>,
    /// The model aliases that its agents ask for and the workspace does not have.
    pub aliases: Vec<String>,
    pub grants: Vec<AskedGrant>,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct AskedGrant {
    /// `uses`, `provides`, `reads`, `model` or `hooks`.
    pub kind: &'static str,
    /// What it asks for, in words.
    pub sentence: Phrase,
    pub asked: Phrase,
    /// What of it the plugin would have, or has.
    pub granted: Option<Phrase>,
    /// Whether the installed version already has all of it.
    pub is_held: bool,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct Reaches {
    pub hosts: Vec<ReachedHost>,
    /// Those that follow from a setting or a connection that it does not have yet, as its manifest writes them.
    pub open_hosts: Vec<String>,
    /// What starts jobs.
    pub starts: Vec<Phrase>,
    /// Their names only.
    pub secrets: Vec<String>,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct ReachedHost {
    pub host: Host,
    pub needs_approval: bool,
    pub serves_public_files: bool,
}

impl Screen {
    pub(super) async fn of(cx: &mut Context, candidate: &Candidate) -> Result<Self> {
        let (plugin, language) = (&candidate.installed.plugin, cx.actor.language);
        let (manifest, hosts) = (&plugin.manifest, &plugin.hosts() | &candidate.configured.hosts());
        let new_hosts = candidate.unapproved(&hosts);
        let reason = cx.reason.clone().unwrap_or_else(|| phrase!(reason_your_switch).say(language));
        let may_do = candidate.outlook(&reason)?.may_do(&candidate.reset.functions);

        let known = Alias::all(cx).await?;
        let mut aliases: Vec<String> = plugin.aliases().into_values().collect();
        aliases.retain(|alias| alias != Alias::DEFAULT && known.iter().all(|one| one.alias != *alias));
        aliases.sort_unstable();
        aliases.dedup();
        let previous = candidate.previous.as_ref().map(|previous| &previous.plugin);
        let loosened: Vec<_> = candidate.loosened().iter().map(|name| Phrase::verbatim(name)).collect();
        let unpinned =
            manifest.servers.iter().filter_map(|server| server.package()).filter(|(package, _)| !package.is_pinned);
        let notes = (plugin.provenance.notes.iter().cloned())
            .chain((!loosened.is_empty()).then(|| phrase!(note_loosened, names = Phrase::first_few(loosened))))
            .chain(unpinned.map(|(package, _)| phrase!(note_unpinned, name = package.name)));
        let host = |host: Host| ReachedHost {
            needs_approval: new_hosts.contains(&host),
            serves_public_files: serves_public_files(&host),
            host,
        };
        let flows = manifest
            .flows
            .iter()
            .map(|(name, flow)| phrase!(start_flow, name = name, agents = flow.agents.join(" → ")));
        let triggers =
            manifest.triggers.values().map(|one| phrase!(start_trigger, cause = one.cause(), name = &one.starts));
        Ok(Self {
            name: manifest.name.clone(),
            version: manifest.version.clone(),
            description: manifest.description_in(language).to_owned(),
            source: plugin.provenance.source.clone(),
            digest: plugin.digest.clone(),
            replaces: previous.map(|previous| previous.manifest.version.clone()),
            notes: notes.collect(),
            obstacle: plugin.obstacle(cx).await?,
            handover: candidate.handover(),
            needs: Needs {
                secrets: plugin.secret_views(&cx.actor),
                settings: plugin.setting_views(&cx.actor),
                connections: plugin.connection_views(cx).await?,
                aliases,
                grants: AskedGrant::all_of(
                    &manifest.asked(),
                    &plugin.grants,
                    &previous.map(|one| one.grants.clone()).unwrap_or_default(),
                ),
            },
            may_do,
            reaches: Reaches {
                hosts: hosts.into_iter().map(host).collect(),
                open_hosts: candidate.configured.open_hosts(),
                starts: triggers.chain(flows).collect(),
                secrets: manifest.secrets.keys().cloned().collect(),
            },
        })
    }
}

impl AskedGrant {
    pub fn all_of(asked: &Grants, granted: &Grants, held: &Grants) -> Vec<Self> {
        let held = asked.combined(held, |asked, held| asked && held).kinds().map(|(.., names)| names);
        let granted = granted.kinds().map(|(.., names)| names);
        let kinds = asked.kinds().into_iter().zip(granted).zip(held);
        let asked = kinds.filter_map(|(((kind, label, asked), granted), held)| {
            let asked = asked?;
            let is_named = asked != Phrase::yes_or_no(true);
            let sentence = if is_named { phrase!(grant_of, grant = label, names = asked.clone()) } else { label };
            Some(Self { kind, sentence, is_held: held.as_ref() == Some(&asked), asked, granted })
        });
        asked.collect()
    }
}

fn serves_public_files(host: &Host) -> bool {
    let is_under = |name: &str, domain: &str| name == domain || name.ends_with(&format!(".{domain}"));
    // The API of a forge serves what its tokens allow, and not whatever anyone has published.
    !host.name.starts_with("api.")
        && PUBLIC_FILES.split_whitespace().any(|domain| is_under(&host.name, domain) || host.admits(domain, 443))
}
