//! What in a workspace needs someone's attention. Each is worked out from how things are, so it closes
//! by itself once mended.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::{Phrase, Result};
use crate::net::Host;
use crate::ops::{Access, Context, List, Operation, Permission, Read};
use crate::phrase;
use crate::plugins::{Plugin, Setup};

#[derive(Clone, Serialize, JsonSchema)]
pub struct Finding {
    #[serde(flatten)]
    pub kind: FindingKind,
    pub plugin: String,
    pub text: Phrase,
}

#[derive(Clone, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum FindingKind {
    BlockedHost {
        host: Host,
    },
    ChangedDefinition,
    MissingSecret,
    MissingSetting,
    MissingConnection,
    /// Its functions were first listed after it was installed.
    SwitchesOffered,
}

/// Lists what needs attention.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListFindings {
    /// Only those of this plugin.
    pub plugin: Option<String>,
}

impl Operation for ListFindings {
    const NAME: &str = "finding.list";
    const ACCESS: Access = Access::Permission(Permission::FindingsRead);

    type Output = List<Finding>;
}

impl Read for ListFindings {
    async fn read(self, cx: &mut Context) -> Result<Self::Output> {
        let setup = Setup::of(cx).await?;
        let plugins = match &self.plugin {
            Some(name) => vec![setup.plugin(name)?],
            None => setup.plugins.values().collect(),
        };
        let mut findings: Vec<Finding> =
            plugins.into_iter().flat_map(|installed| of_plugin(&installed.plugin)).collect();
        findings.retain(|finding| match finding.kind {
            FindingKind::MissingSecret => cx.actor.permissions.contains(&Permission::SecretsRead),
            FindingKind::MissingConnection => cx.actor.permissions.contains(&Permission::ConnectionsManage),
            _ => true,
        });
        Ok(List::whole(findings))
    }
}

fn of_plugin(plugin: &Plugin) -> impl Iterator<Item = Finding> {
    let name = plugin.name();
    let blocked = plugin.blocked.iter().map(move |host| {
        (
            FindingKind::BlockedHost { host: host.clone() },
            phrase!(finding_blocked, name = name, host = host.to_string()),
        )
    });
    let count = plugin.listing.differences(&plugin.offered).len();
    let changed =
        (count > 0).then(|| (FindingKind::ChangedDefinition, phrase!(finding_changed, name = name, count = count)));
    let secrets = plugin
        .missing_secrets()
        .map(move |secret| (FindingKind::MissingSecret, phrase!(finding_missing_secret, name = name, secret = secret)));
    let settings = plugin.missing_settings().map(move |setting| {
        (FindingKind::MissingSetting, phrase!(finding_missing_setting, name = name, setting = setting))
    });
    let connections = plugin.missing_connections().map(move |connection| {
        (FindingKind::MissingConnection, phrase!(finding_missing_connection, name = name, connection = connection))
    });
    let offered =
        plugin.is_unreviewed.then(|| (FindingKind::SwitchesOffered, phrase!(finding_switches_offered, name = name)));
    let all = changed.into_iter().chain(blocked).chain(secrets).chain(settings).chain(connections).chain(offered);
    all.map(move |(kind, text)| Finding { kind, plugin: name.to_owned(), text })
}
