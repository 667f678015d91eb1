//! Turning what someone typed into a package.

use std::time::Duration;

use hyper::HeaderMap;
use serde_json::json;
use tokio::sync::broadcast;
use url::Url;

use super::manifest::{Server, tidy_name};
use super::values::SecretSlot;
use super::{Listing, Manifest, Package, Upload, hub, template};
use crate::base::{Error, ErrorKind, Result};
use crate::mcp::{Connection, Inbox};
use crate::ops::{Context, Platform};
use crate::phrase;
use crate::runners::Files;

const LISTING_LIMIT: Duration = Duration::from_secs(20);
/// Parts of a host name that say nothing of what the server is for.
const GENERIC_LABELS: [&str; 4] = ["mcp", "api", "www", "localhost"];

/// Runs none of the plugin's code. `name` is for a source that has none of its own.
pub(super) async fn fetch(
    cx: &mut Context,
    source: &str,
    upload: Option<Upload>,
    name: Option<&str>,
) -> Result<Package> {
    let source = source.trim();
    let package = match (upload, source.strip_prefix(hub::PREFIX), template::web_address(source)) {
        (Some(upload), ..) => {
            let folder = source.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
            Package::open(format!("folder:{}", tidy_name(folder)), upload.try_into()?)?
        }
        (_, Some(name), _) => hub::package(&name.trim().to_lowercase())?,
        (.., Some(url)) => remote(&cx.platform, &url, name).await?,
        _ => return Err(Error::invalid("source", phrase!(error_source))),
    };
    let now = cx.now();
    package.store(&mut cx.conn, &cx.actor.workspace, now).await.map(|()| package)
}

async fn remote(platform: &Platform, url: &Url, name: Option<&str>) -> Result<Package> {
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
        Err(cause) => return Err(upstream(cause)),
    };

    let label = url.domain().and_then(|domain| domain.split('.').find(|label| !GENERIC_LABELS.contains(label)));
    let name = name.map(|name| name.trim().to_lowercase()).or(label.map(tidy_name)).or(own_name);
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
    Package::open(origin, files)
}
