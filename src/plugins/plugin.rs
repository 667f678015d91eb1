//! An installed plugin, as it is stored.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Agent, Grants, Listing, Manifest, Package, Provenance, Setup, template};
use crate::base::{Dollars, Id, Identified, Phrase, Result, Timestamp};
use crate::connections::Connection;
use crate::db::{Conn, Json, sql};
use crate::net::{Host, web_address};
use crate::ops::{Context, JobId, Platform, Target, WorkspaceId, generation};
use crate::policy::Traits;
use crate::runners::Home;

pub type PluginId = Id<Plugin>;

#[derive(Clone, Serialize, Deserialize)]
pub struct Plugin {
    pub id: PluginId,
    pub workspace: WorkspaceId,
    pub provenance: Provenance,
    /// Of its package.
    pub digest: String,
    pub manifest: Manifest,
    /// The definitions that were accepted, and the only ones that clients are shown.
    pub listing: Listing,
    /// What servers last listed, for those whose list differs.
    pub offered: Listing,
    pub settings: BTreeMap<String, Value>,
    /// The names of those that have a value.
    pub secrets: BTreeSet<String>,
    /// By what it calls them.
    pub connections: BTreeMap<String, Connection>,
    pub grants: Grants,
    /// Aliases in place of its agents' own, and schedules in place of its triggers'.
    pub models: BTreeMap<String, String>,
    pub schedules: BTreeMap<String, String>,
    pub monthly_usd: Option<Dollars>,
    /// The team that answers for each agent, in place of what its manifest says.
    pub owners: BTreeMap<String, String>,
    /// The update that is being tried, or was stopped.
    pub gate: Option<Gate>,
    /// The functions that ask until a switch that was chosen for them is applied.
    pub awaited: BTreeSet<String>,
    /// The tools that the last update brought.
    pub new_tools: BTreeSet<String>,
    /// By tool, the most that it has been said to do since before the last update.
    pub compared: BTreeMap<String, Traits>,
    /// The servers that have not listed their tools since the last update.
    pub uncompared: BTreeSet<String>,
    /// Whether its functions were first listed after it was installed, and nobody has looked at their switches.
    pub is_unreviewed: bool,
    /// Approved besides those of its manifest.
    pub extra_hosts: BTreeSet<Host>,
    /// What it tried to reach and may not.
    pub blocked: BTreeSet<Host>,
    /// Shared with it, each with whether it may write there.
    pub folders: BTreeMap<PathBuf, bool>,
    /// Local servers that an update took away. What they saved stays until the plugin is removed.
    pub former_servers: BTreeSet<String>,
    /// Raised by each change that its servers must be started anew for.
    pub launch: i64,
    pub installed_at: Timestamp,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Gate {
    pub version: String,
    pub job: JobId,
    pub failure: Option<Phrase>,
}

impl Identified for Plugin {
    const PREFIX: &str = "plugin";
}

impl Plugin {
    pub fn new(workspace: &WorkspaceId, package: &Package, now: Timestamp) -> Self {
        Self {
            id: Id::generate(),
            workspace: workspace.clone(),
            provenance: package.provenance.clone(),
            digest: package.digest.clone(),
            manifest: package.manifest.clone(),
            listing: package.listing.clone(),
            offered: Listing::default(),
            settings: BTreeMap::new(),
            secrets: BTreeSet::new(),
            connections: BTreeMap::new(),
            grants: Grants::default(),
            models: BTreeMap::new(),
            schedules: BTreeMap::new(),
            monthly_usd: None,
            owners: BTreeMap::new(),
            gate: None,
            awaited: BTreeSet::new(),
            new_tools: BTreeSet::new(),
            compared: BTreeMap::new(),
            uncompared: BTreeSet::new(),
            is_unreviewed: false,
            extra_hosts: BTreeSet::new(),
            blocked: BTreeSet::new(),
            folders: BTreeMap::new(),
            former_servers: BTreeSet::new(),
            launch: 0,
            installed_at: now,
        }
    }

    /// A copy to change.
    pub async fn named(cx: &mut Context, name: &str) -> Result<Self> {
        Ok(Setup::of(cx).await?.plugin(name)?.plugin.clone())
    }

    pub(super) async fn load(conn: &mut Conn, workspace: &WorkspaceId, id: &PluginId) -> Result<Option<Self>> {
        let query = sql!("SELECT plugin FROM plugins WHERE workspace_id = $1 AND id = $2", workspace, id);
        Ok(query.value::<Json<Self>>(conn).await?.map(|stored| stored.0))
    }

    pub async fn save(&self, conn: &mut Conn) -> Result<()> {
        sql!(
            "INSERT INTO plugins (id, workspace_id, name, digest, revision, plugin) VALUES ($1, $2, $3, $4, 0, $5)
             ON CONFLICT (id) DO UPDATE SET digest = $4, revision = plugins.revision + 1, plugin = $5",
            &self.id,
            &self.workspace,
            self.name(),
            &self.digest,
            Json(self),
        )
        .execute(conn)
        .await?;
        self.save_schedules(conn).await?;
        generation::raise(conn, &self.workspace).await
    }

    pub fn name(&self) -> &str {
        &self.manifest.name
    }

    pub fn target(&self) -> Target {
        Target { id: self.id.to_string(), name: self.name().to_owned() }
    }

    /// All that it reaches: the hosts that its manifest and settings name, and those approved besides.
    pub fn hosts(&self) -> BTreeSet<Host> {
        let named = self.manifest.hosts.iter().filter_map(|host| self.address(host)?.parse().ok());
        let urls = self.manifest.servers.iter().filter_map(|server| self.address(server.url.as_ref()?));
        let remote = urls.filter_map(|url| Host::of_url(&web_address(&url)?));
        named.chain(remote).chain(self.extra_hosts.iter().cloned()).collect()
    }

    /// The hosts and addresses, as the manifest has them, that wait for a setting or a connection.
    pub fn open_hosts(&self) -> Vec<String> {
        let urls = self.manifest.servers.iter().filter_map(|server| server.url.as_ref());
        self.manifest.hosts.iter().chain(urls).filter(|written| self.address(written).is_none()).cloned().collect()
    }

    fn address(&self, written: &str) -> Option<String> {
        template::fill(written, |name| self.value(name).or(template::is_secret(name).then(|| "secret".to_owned())))
    }

    /// How a rule names all of its agents.
    pub fn agents(&self) -> String {
        format!("agent:{}.*", self.name())
    }

    /// Each agent's model alias.
    pub fn aliases(&self) -> BTreeMap<String, String> {
        let alias =
            |name: &String, agent: &Agent| self.models.get(name).cloned().unwrap_or_else(|| agent.alias().to_owned());
        self.manifest.agents.iter().map(|(name, agent)| (name.clone(), alias(name, agent))).collect()
    }

    pub fn owner_of(&self, agent: &str) -> Option<&str> {
        let owner = self.owners.get(agent).or(self.manifest.agents.get(agent)?.owner.as_ref());
        owner.map(|owner| owner.trim()).filter(|owner| !owner.is_empty())
    }

    /// Of each trigger that has one.
    pub fn all_schedules(&self) -> BTreeMap<String, String> {
        let own = self.manifest.triggers.iter().filter_map(|(name, trigger)| Some((name, trigger.schedule.as_ref()?)));
        own.map(|(name, schedule)| (name.clone(), self.schedules.get(name).unwrap_or(schedule).clone())).collect()
    }

    /// The servers whose tools are not known yet.
    pub fn unlisted(&self) -> impl Iterator<Item = &str> {
        let names = self.manifest.servers.iter().map(|server| server.name.as_str());
        names.filter(|name| !self.listing.0.contains_key(*name))
    }

    pub(super) fn homes(&self, platform: &Platform) -> impl Iterator<Item = Home> {
        self.servers_with_homes().map(|server| home(platform, &self.id, server))
    }

    pub(super) fn servers_with_homes(&self) -> impl Iterator<Item = &str> {
        self.local_servers().chain(self.former_servers.iter().map(String::as_str))
    }

    pub(super) fn local_servers(&self) -> impl Iterator<Item = &str> {
        self.manifest.servers.iter().filter(|server| server.is_local()).map(|server| server.name.as_str())
    }

    pub(super) fn secret_name(&self, name: &str) -> String {
        format!("{}/{name}", self.id)
    }
}

pub(super) fn home(platform: &Platform, plugin: &PluginId, server: &str) -> Home {
    Home::of(platform, &format!("{plugin}-{server}"))
}
