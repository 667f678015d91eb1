//! What we have made in an engine. Each thing carries our signature of its own name, so a look-alike is never taken
//! for ours, not even one with copied labels.

use std::collections::BTreeMap;

use bytesize::ByteSize;
use serde::Deserialize;
use serde_json::Value;

use super::{Engine, Project};
use crate::base::Result;

const APP: &str = "countersign.app";
const PROOF: &str = "countersign.proof";

#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum OwnedKind {
    Container,
    Volume,
}

pub struct Owned {
    pub kind: OwnedKind,
    pub name: String,
    /// The id of the app that it was made for.
    pub app: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Usage {
    containers: Vec<Value>,
    volumes: Vec<Value>,
}

impl Engine {
    pub(super) fn labels(&self, app: &str, name: &str) -> [(&'static str, String); 2] {
        let proof = self.platform.vault.sign(PROOF, &(&self.workspace, app, name)).unwrap_or_default();
        [(APP, app.to_owned()), (PROOF, proof)]
    }

    /// Those of one app, or of all.
    pub async fn owned(&self, kind: OwnedKind, app: Option<&str>) -> Result<Vec<Owned>> {
        let (command, name): (&[&str], _) = match kind {
            OwnedKind::Container => (&["ps", "--all"], "Names"),
            OwnedKind::Volume => (&["volume", "ls"], "Name"),
        };
        let filter = app.map_or(format!("label={APP}"), |app| format!("label={APP}={app}"));
        let format = format!(r#"{{{{.{name}}}}} {{{{.Label "{APP}"}}}} {{{{.Label "{PROOF}"}}}}"#);
        let listed = self.docker(&[command, &["--filter", &filter, "--format", &format]].concat()).await?;
        let ours = listed.lines().filter_map(|line| {
            let [name, app, proof] = <[&str; 3]>::try_from(line.split(' ').collect::<Vec<_>>()).ok()?;
            let is_ours = self.platform.vault.verify(PROOF, &(&self.workspace, app, name), proof);
            is_ours.then(|| Owned { kind, name: name.to_owned(), app: app.to_owned() })
        });
        Ok(ours.collect())
    }

    pub async fn delete(&self, owned: &Owned) -> Result<()> {
        match owned.kind {
            OwnedKind::Container => self.docker(&["rm", "--force", &owned.name]).await.map(drop),
            OwnedKind::Volume => self.docker(&["volume", "rm", &owned.name]).await.map(drop),
        }
    }

    /// Deletes the network of an app that is gone, unless a container still runs in it.
    pub async fn delete_network(&self, app: &str) -> Result<()> {
        let own = format!("label=com.docker.compose.project={}", Project::name_for(app));
        self.docker(&["network", "prune", "--force", "--filter", &own]).await.map(drop)
    }

    /// The bytes of each container and volume, by name. The engine reads every folder for it.
    pub async fn sizes(&self) -> Result<BTreeMap<String, u64>> {
        let usage: Usage =
            serde_json::from_str(&self.docker(&["system", "df", "--verbose", "--format", "{{json .}}"]).await?)?;
        let size = |one: &Value| {
            let bytes = one.get("Size")?.as_str()?.split(' ').next()?.parse::<ByteSize>().ok()?.as_u64();
            Some((one.get("Name").or(one.get("Names"))?.as_str()?.to_owned(), bytes))
        };
        Ok(usage.containers.iter().chain(&usage.volumes).filter_map(size).collect())
    }
}
