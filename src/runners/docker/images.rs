//! Fetching an app's images, and pinning each to its digest so that there is a version to go back to.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::Value;

use super::{LOCAL, Project, tool};
use crate::base::{Error, Result};
use crate::net::GuardError;
use crate::phrase;
use crate::runners::archive_of;
use crate::runners::blueprint::{Build, Pin};

const FETCH_LIMIT: Duration = Duration::from_secs(2 * 3600);

impl Project<'_> {
    pub async fn is_installed(&self) -> Result<bool> {
        let images: Vec<&str> = self.containers.pins.values().map(|pin| pin.image.as_str()).collect();
        Ok(!images.is_empty() && self.inspect(&images).await.is_ok())
    }

    pub async fn install(&self, afresh: bool) -> Result<BTreeMap<String, Pin>> {
        let mut pins = BTreeMap::new();
        for (name, service) in self.compose()?.services {
            let mut image = service.image;
            let build = self.containers.build.as_ref().filter(|_| name == self.containers.service);
            let present = self.inspect(&[&image]).await.ok();
            let is_present = present.is_some();
            let fetched = async {
                match build {
                    // Under a name of the app's own, or a recipe could replace an image that others use.
                    Some(build) if !(is_present && self.containers.pins.contains_key(&name)) => {
                        image = format!("{}:{:.12}", self.name, build.commit);
                        self.build(build, &image).await
                    }
                    None if afresh || !is_present => {
                        let pulled = self.pull(&image).await;
                        // One that was loaded by hand is in no registry.
                        if present.is_some_and(|present| present.pointer("/0/RepoDigests/0").is_none()) {
                            Ok(())
                        } else {
                            pulled
                        }
                    }
                    _ => Ok(()),
                }
            };
            let fetched = self.of.platform.clock.timeout(FETCH_LIMIT, fetched).await;
            fetched.ok_or_else(|| Error::conflict(phrase!(problem_install)))??;
            let described = self.inspect(&[&image]).await?;
            let digest = described.pointer("/0/RepoDigests/0").or(described.pointer("/0/Id")).and_then(Value::as_str);
            let volumes = described.pointer("/0/Config/Volumes").and_then(Value::as_object).into_iter().flatten();
            let volumes = volumes.map(|(path, _)| format!("/{}", path.trim_matches('/'))).collect();
            pins.insert(name, Pin { image: digest.map_or(image, str::to_owned), volumes });
        }
        Ok(pins)
    }

    async fn pull(&self, image: &str) -> Result<()> {
        let registry = image
            .split_once('/')
            .map(|(first, _)| first)
            .filter(|first| first.contains(['.', ':']) || *first == "localhost");
        if let Some(registry) = registry.filter(|_| self.engine.name == LOCAL) {
            let (host, port) = registry.split_once(':').unwrap_or((registry, ""));
            // The engine would ask that host from this machine. One that we cannot look up it may find by its proxy.
            if let Err(refused @ GuardError::Refused) =
                self.of.platform.guard().resolve(host, port.parse().unwrap_or(443)).await
            {
                return Err(Error::conflict(refused.phrase(host)));
            }
        }
        self.engine
            .explained(tool::output(&mut self.engine.command(&["pull", "--quiet", "--", image]), b"").await)
            .await
            .map(drop)
    }

    async fn inspect(&self, images: &[&str]) -> Result<Value> {
        Ok(serde_json::from_str(&self.engine.docker(&[&["image", "inspect", "--"], images].concat()).await?)?)
    }

    async fn build(&self, Build { repository, commit }: &Build, image: &str) -> Result<()> {
        let context = archive_of(&self.of.platform, repository, Some(commit), Build::MAX_BYTES).await?;
        let built = tool::output(&mut self.engine.command(&["build", "--quiet", "--tag", image, "-"]), &context).await;
        self.engine.explained(built).await.map(drop)
    }
}
