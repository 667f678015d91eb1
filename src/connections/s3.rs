//! A bucket of S3-compatible storage.

use std::ops::Range;
use std::time::Duration;

use bytes::Bytes;
use reqwest::header::RANGE;
use reqwest::{RequestBuilder, StatusCode};
use rusty_s3::actions::ListObjectsV2;
use rusty_s3::{Credentials, S3Action, UrlStyle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Connection, Service, adds_connection, passing};
use crate::base::{Error, ErrorKind, Result, Secret};
use crate::net::{read_up_to, web_address};
use crate::ops::{Named, Platform};
use crate::phrase;

const SIGNED_FOR: Duration = Duration::from_secs(3600);
/// For a part of a backup on a slow home line.
const TIME_LIMIT: Duration = Duration::from_secs(30 * 60);
const RETRY_AFTER: [Duration; 3] = [Duration::from_millis(200), Duration::from_secs(1), Duration::from_secs(4)];
const MAX_OBJECT_BYTES: usize = 1 << 30;
const MAX_KEYS: usize = 1_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct S3 {
    pub url: String,
    pub bucket: String,
    pub region: String,
    pub key_id: String,
}

pub struct Bucket {
    platform: Platform,
    client: reqwest::Client,
    bucket: rusty_s3::Bucket,
    credentials: Credentials,
}

impl S3 {
    pub async fn open(&self, platform: &Platform, secret: Option<Secret>) -> Result<Bucket> {
        let bucket =
            rusty_s3::Bucket::new(self.url.parse()?, UrlStyle::Path, self.bucket.clone(), self.region.clone())?;
        let credentials = Credentials::new(&self.key_id, secret.as_ref().map_or("", Secret::expose));
        Ok(Bucket {
            platform: platform.clone(),
            client: platform.guard().client(bucket.base_url()).await?,
            bucket,
            credentials,
        })
    }
}

impl Bucket {
    /// Every key below `prefix`, with its size; or only the folders directly below it.
    pub async fn list(&self, prefix: &str, only_folders: bool) -> Result<Vec<(String, u64)>> {
        let (mut found, mut next) = (Vec::new(), None::<String>);
        loop {
            let mut action = self.bucket.list_objects_v2(Some(&self.credentials));
            action.with_prefix(prefix);
            only_folders.then(|| action.with_delimiter("/"));
            next.inspect(|token| action.with_continuation_token(token.clone()));
            let body = self.send(self.client.get(action.sign(SIGNED_FOR))).await?.unwrap_or_default();
            let page =
                ListObjectsV2::parse_response(&String::from_utf8_lossy(&body)).map_err(|error| self.passing(error))?;
            found.extend(page.common_prefixes.into_iter().map(|folder| (folder.prefix, 0)));
            found.extend(
                page.contents.into_iter().filter(|_| !only_folders).map(|one| (one.key, one.size.unwrap_or(0))),
            );
            next = page.next_continuation_token.filter(|token| !token.is_empty());
            match next {
                None => return Ok(found),
                Some(_) if found.is_empty() || found.len() > MAX_KEYS => return Err(self.passing("ListObjectsV2")),
                Some(_) => {}
            }
        }
    }

    pub async fn get(&self, key: &str, range: Option<Range<u64>>) -> Result<Option<Bytes>> {
        let request = self.client.get(self.bucket.get_object(Some(&self.credentials), key).sign(SIGNED_FOR));
        let range = range.map(|range| format!("bytes={}-{}", range.start, range.end.saturating_sub(1)));
        self.send(range.into_iter().fold(request, |request, range| request.header(RANGE, range))).await
    }

    pub async fn put(&self, key: &str, bytes: Bytes) -> Result<()> {
        let url = self.bucket.put_object(Some(&self.credentials), key).sign(SIGNED_FOR);
        self.send(self.client.put(url).body(bytes)).await?.map(drop).ok_or_else(|| self.passing(StatusCode::NOT_FOUND))
    }

    pub async fn delete(&self, key: &str) -> Result<()> {
        self.send(self.client.delete(self.bucket.delete_object(Some(&self.credentials), key).sign(SIGNED_FOR)))
            .await
            .map(drop)
    }

    /// Each request may be repeated. `None` if the key is absent.
    async fn send(&self, request: RequestBuilder) -> Result<Option<Bytes>> {
        let mut waits = RETRY_AFTER.into_iter();
        loop {
            let again = request.try_clone().ok_or_else(|| Error::internal("a streamed request"))?;
            match (self.send_once(again).await, waits.next()) {
                (Err(error), Some(wait)) if error.kind == ErrorKind::Upstream => self.platform.clock.sleep(wait).await,
                (result, _) => return result,
            }
        }
    }

    async fn send_once(&self, request: RequestBuilder) -> Result<Option<Bytes>> {
        let broken = |error: reqwest::Error| self.passing(error.without_url());
        let mut response = request.timeout(TIME_LIMIT).send().await.map_err(broken)?;
        let (status, body) = (response.status(), read_up_to(&mut response, MAX_OBJECT_BYTES).await.map_err(broken)?);
        let body = body.ok_or_else(|| self.passing(StatusCode::PAYLOAD_TOO_LARGE))?;
        if status.is_success() {
            return Ok(Some(body.into()));
        }
        let text = String::from_utf8_lossy(&body);
        let code = text.split_once("<Code>").and_then(|(_, rest)| rest.split('<').next());
        match (status, code) {
            (StatusCode::NOT_FOUND, Some("NoSuchKey")) => Ok(None),
            _ if status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS => Err(self.passing(status)),
            _ => Err(Error::conflict(phrase!(
                problem_storage_refused,
                code = format!("{:.60}", code.unwrap_or(status.as_str()))
            ))),
        }
    }

    fn passing(&self, cause: impl ToString) -> Error {
        passing(self.bucket.base_url().host_str().unwrap_or_default(), cause)
    }
}

/// Adds a bucket of S3-compatible storage, for backups and for apps and plugins that you give it to. The bucket must exist.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AddS3 {
    pub name: String,
    /// The service's endpoint, such as `https://s3.eu-central-1.amazonaws.com`.
    pub url: String,
    pub bucket: String,
    pub key_id: String,
    pub secret_key: Secret,
    /// By default, the one in an endpoint of the form `s3.REGION.…`, or else `us-east-1`.
    pub region: Option<String>,
}

impl AddS3 {
    fn connection(&self) -> Result<Connection> {
        let url = web_address(&self.url).or_else(|| web_address(&format!("https://{}", self.url.trim())));
        let url = url.filter(|url| url.path() == "/").ok_or_else(|| Error::invalid("url", phrase!(error_endpoint)))?;
        let in_host = url
            .domain()
            .and_then(|host| host.strip_prefix("s3.")?.split('.').next())
            .filter(|label| label.contains('-'));
        let s3 = S3 {
            url: url.origin().ascii_serialization(),
            bucket: word("bucket", &self.bucket)?,
            region: word("region", self.region.as_deref().or(in_host).unwrap_or("us-east-1"))?,
            key_id: word("key_id", &self.key_id)?,
        };
        Connection::new(&self.name, Service::S3(s3))
    }
}

pub(super) fn word(field: &str, typed: &str) -> Result<String> {
    let word = typed.trim();
    let is_plain = word.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c));
    match is_plain && word.starts_with(char::is_alphanumeric) {
        true => Ok(word.to_owned()),
        false => Err(Error::invalid(field, phrase!(error_one_word))),
    }
}

adds_connection!(AddS3, "connection.s3.add", Connection::PASSWORD => secret_key);
