//! Any operation that exports a file, as a download. Its parts are read as the browser takes them.

use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use countersign_domain::base::{Error, ErrorKind, Result};
use countersign_domain::ops::{Completion, Excerpt};
use countersign_domain::phrase;
use futures::{StreamExt, TryStreamExt, stream};

use super::{Site, Visit, language_of};
use crate::pages::{notice, to_sign_in};

pub async fn download(State(site): State<Site>, Path(op): Path<String>, request: Parts) -> Response {
    let begun = async {
        let visit = Visit::begin(site.clone(), &request, op).await?;
        Ok::<_, Error>((part(&visit, None).await?, visit))
    };
    let (Excerpt { file, text, next }, visit) = match begun.await {
        Ok(begun) => begun,
        Err(error) if error.kind == ErrorKind::Unauthenticated => return to_sign_in(&site, &request),
        Err(error) => return notice(&site, language_of(&request.headers), &error),
    };
    let rest = stream::try_unfold((visit, next), async |(visit, cursor)| {
        let Some(cursor) = cursor else { return Ok(None) };
        let Excerpt { text, next, .. } = part(&visit.renewed(&visit.actor.workspace).await?, Some(&cursor)).await?;
        Ok::<_, Error>(Some((text, (visit, next))))
    });
    // An error breaks the connection, so that a browser does not take half a file for the whole.
    let parts = stream::iter([Ok(text)]).chain(rest).map_err(|_| std::io::Error::other("the export failed"));
    let headers = [
        (CONTENT_TYPE, "text/plain; charset=utf-8".to_owned()),
        (CONTENT_DISPOSITION, format!("attachment; filename=\"{file}\"")),
    ];
    (headers, Body::from_stream(parts)).into_response()
}

async fn part(visit: &Visit, cursor: Option<&str>) -> Result<Excerpt> {
    let (platform, absent) = (&visit.site.platform, || Error::not_found(phrase!(error_no_page)));
    let entry = platform.registry.find(&visit.name)?;
    if entry.is_write() || !entry.name.ends_with(".export") {
        return Err(absent());
    }
    let fields = visit
        .query
        .iter()
        .map(|(name, value)| (name.as_str(), value.as_str()))
        .chain(cursor.map(|cursor| ("cursor", cursor)));
    match platform.run(&visit.actor, entry, entry.input_from_fields(fields)).await? {
        Completion::Done(excerpt) => Ok(serde_json::from_value(excerpt)?),
        Completion::Started(..) | Completion::Waiting(..) => Err(absent()),
    }
}
