//! The URL of an MCP server, as a plugin.

use std::time::Duration;

use hyper::HeaderMap;
use serde_json::json;
use tokio::sync::broadcast;
use url::Url;

use crate::base::{Error, ErrorKind, Result};
use crate::mcp::{Connection, Inbox};
use crate::ops::Platform;
use crate::phrase;
use crate::plugins::manifest::Server;
use crate::plugins::values::SecretSlot;
use crate::plugins::{Listing, Manifest, Package, Provenance, tidy_name};
use crate::runners::Files;

const LISTING_LIMIT: Duration = Duration::from_secs(20);
/// Parts of a host name that say nothing of what the server is for.
const GENERIC_LABELS: [&str; 4] = ["mcp", "api", "www", "localhost"];

pub(super) async fn package(platform: &Platform, url: &Url, name: Option<&str>) -> Result<Package> {
    let upstream = |cause| Error::new(ErrorKind::Upstream, cause).at("source");
    let client = platform.guard().client(url).await.map_err(|error| error.at("source"))?;
    let listed = async {
        let connection =
            Connection::remote(client, url.clone(), HeaderMap::new(), Inbox::new(broadcast::Sender::new(1), [])).await;
        let connection = connection.map_err(|breakdown| breakdown.cause)?;
        Ok((connection.list("tools/list", "tools").await?, connection.title().map(tidy_name)))
    };
    let listed = platform.clock.timeout(LISTING_LIMIT, listed).await;
    let (tools, own_name) = match listed.unwrap_or(Err(phrase!(breakdown_timeout, wait = LISTING_LIMIT))) {
        Ok((tools, name)) => (Some(tools), name),
        // Its tools are listed once it has a token.
        Err(cause) if cause == phrase!(breakdown_credentials) => (None, None),
        Err(cause) if ["breakdown_status", "breakdown_fault"].contains(&cause.key()) => {
            return Err(Error::invalid("source", cause));
        }
        Err(cause) => return Err(upstream(cause)),
    };

    let name = name.map(str::to_owned).or(name_of(url)).or(own_name);
    let name = name.filter(|name| !name.is_empty()).unwrap_or_else(|| "remote".to_owned());
    let origin = url.origin().ascii_serialization();
    let manifest = Manifest {
        name: name.clone(),
        version: "1".to_owned(),
        description: origin.clone(),
        servers: vec![Server {
            name: name.clone(),
            url: Some(url.to_string()),
            headers: [("Authorization".to_owned(), "Bearer {secrets.token}".to_owned())].into(),
            ..Server::default()
        }],
        secrets: [("token".to_owned(), SecretSlot { required: tools.is_none(), ..SecretSlot::default() })].into(),
        ..Manifest::default()
    };
    let mut files = Files::from([(Manifest::FILE.to_owned(), toml::to_string(&manifest)?.into())]);
    files.extend(tools.map(|tools| (Listing::FILE.to_owned(), json!({ name: tools }).to_string().into())));
    // Only the origin is shown, since many such addresses have a key in their path.
    Package::open(Provenance { source: origin, locator: Some(url.to_string()), ..Provenance::default() }, files)
}

pub(super) fn name_of(url: &Url) -> Option<String> {
    url.domain()?.split('.').find(|label| !GENERIC_LABELS.contains(label)).map(tidy_name)
}
