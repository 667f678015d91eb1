//! What an app is given besides its recipe: its address, its secrets and its connections.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use url::Url;

use super::app::App;
use crate::base::{Result, Secret};
use crate::compose::Variables;
use crate::connections::{Connection, Service};
use crate::db::Conn;
use crate::net::{EVENTS_HOST, Host};
use crate::notify::EventSource;
use crate::ops::{Context, Named, Platform, secrets};
use crate::runners::{Blueprint, Deployment, Surroundings};
use crate::vault::random_secret;

const SECRETS: [&str; 2] = ["password", "seed"];

/// In each backup, so that it can become an app again where nothing else is known of it.
#[derive(Serialize, Deserialize)]
pub struct Description {
    pub name: String,
    pub recipe: String,
    pub release: Release,
    /// Its data may hold them, as a database holds its password.
    password: String,
    seed: String,
}

/// One version of an app.
#[derive(Clone, Serialize, Deserialize)]
pub struct Release {
    pub version: String,
    pub fingerprint: String,
    pub blueprint: Blueprint,
}

impl Description {
    pub(super) fn of_new(recipe: &super::catalog::Recipe) -> Result<Self> {
        let [password, seed] =
            [random_secret::<10>()?, random_secret::<32>()?].map(|secret| secret.expose().to_owned());
        Ok(Self { name: recipe.name.clone(), recipe: recipe.id.clone(), release: recipe.into(), password, seed })
    }

    pub(super) fn of(app: &App, deployment: &Deployment) -> Self {
        let Variables { seed, given, .. } = &deployment.surroundings.variables;
        let (version, fingerprint) = (app.version.clone(), app.fingerprint.clone());
        Self {
            name: app.name.clone(),
            recipe: app.recipe.clone(),
            release: Release { version, fingerprint, blueprint: deployment.blueprint.clone() },
            password: given.get(Surroundings::PASSWORD).cloned().unwrap_or_default(),
            seed: seed.expose().to_owned(),
        }
    }
}

impl From<&super::catalog::Recipe> for Release {
    fn from(recipe: &super::catalog::Recipe) -> Self {
        Self { version: recipe.version.clone(), fingerprint: recipe.fingerprint(), blueprint: recipe.blueprint() }
    }
}

impl App {
    pub(super) async fn store_secrets(
        &self,
        cx: &mut Context,
        Description { password, seed, .. }: &Description,
    ) -> Result<()> {
        for (name, value) in SECRETS.into_iter().zip([password, seed]) {
            secrets::put(cx, &self.secret_name(name), &value.as_str().into()).await?;
        }
        Ok(())
    }

    pub(super) async fn delete_secrets(&self, conn: &mut Conn) -> Result<()> {
        for name in SECRETS {
            secrets::delete(conn, &self.workspace_id, &self.secret_name(name)).await?;
        }
        Ok(())
    }

    /// The version and the data that are live.
    pub(super) async fn deployment(&self, platform: &Platform, conn: &mut Conn) -> Result<Deployment> {
        let blueprint = self.blueprint(conn).await?;
        self.deployment_of(platform, conn, blueprint).await
    }

    pub(super) async fn deployment_of(
        &self,
        platform: &Platform,
        conn: &mut Conn,
        blueprint: Blueprint,
    ) -> Result<Deployment> {
        let (workspace, mut secrets, mut hosts) = (&self.workspace_id, Vec::new(), Vec::new());
        let mut given = BTreeMap::new();
        let [password, seed] = SECRETS.map(|name| self.secret_name(name));
        let seed = secrets::get(platform, conn, workspace, &seed).await?.unwrap_or("".into());
        let password = secrets::get(platform, conn, workspace, &password).await?;
        given.extend(blueprint.user().map(|user| (Surroundings::USER.to_owned(), user.clone())));
        given.extend(
            password.as_ref().map(|password| (Surroundings::PASSWORD.to_owned(), password.expose().to_owned())),
        );
        secrets.extend(password);
        for name in &self.settings.connections {
            let Some(connection) = Connection::load(conn, workspace, name).await? else { continue };
            let secret = connection.secret(platform, conn, workspace, Connection::PASSWORD).await?;
            let variables = handed_over(&connection.service, secret.as_ref());
            given.extend(variables.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))));
            hosts.extend(connection.host());
            secrets.extend(secret);
        }
        if let Some(name) = &self.settings.event_source
            && let Some(source) = EventSource::load(conn, workspace, name).await?
            && let Some(secret) = source.secret(platform, conn, workspace, EventSource::SECRET).await?
        {
            // A sandbox must not reach the console, and has a way of its own.
            let own_way = format!("http://{EVENTS_HOST}{}", source.url.parse::<Url>()?.path());
            given.insert("EVENTS_URL".to_owned(), if self.runner.is_none() { own_way } else { source.url });
            given.insert("EVENTS_SECRET".to_owned(), secret.expose().to_owned());
            hosts.extend(Host::of(EVENTS_HOST, 80));
            secrets.push(secret);
        }
        let variables = Variables { url: self.url(&platform.config).parse()?, seed, given, written: BTreeMap::new() };
        Ok(Deployment {
            platform: platform.clone(),
            workspace: workspace.clone(),
            home: self.home(platform),
            runner: self.runner.clone(),
            blueprint,
            data: self.data.clone(),
            surroundings: Surroundings { variables, secrets, hosts },
        })
    }

    fn secret_name(&self, name: &str) -> String {
        format!("{}/{name}", self.id)
    }
}

fn handed_over(service: &Service, secret: Option<&Secret>) -> Vec<(&'static str, Option<String>)> {
    let secret = secret.map(|secret| secret.expose().to_owned());
    match service {
        Service::Smtp(smtp) => {
            let from = smtp.from.parse::<lettre::message::Mailbox>().ok().map(|from| from.email.to_string());
            vec![
                ("SMTP_HOST", Some(smtp.server.name.clone())),
                ("SMTP_PORT", smtp.server.ports().first().map(u16::to_string)),
                ("SMTP_SECURITY", Some(smtp.security.to_string())),
                ("SMTP_USER", smtp.user.clone()),
                ("SMTP_PASSWORD", secret),
                ("SMTP_FROM", from),
            ]
        }
        Service::S3(s3) => {
            let names = ["S3_ENDPOINT", "S3_BUCKET", "S3_REGION", "S3_ACCESS_KEY", "S3_SECRET_KEY"];
            let values = [&s3.url, &s3.bucket, &s3.region, &s3.key_id].map(|value| Some(value.clone()));
            names.into_iter().zip(values.into_iter().chain([secret])).collect()
        }
        Service::Slack(slack) => vec![("SLACK_URL", Some(slack.url.clone())), ("SLACK_TOKEN", secret)],
    }
}
