//! An entry of Coolify's template index, as a recipe.

use std::collections::BTreeMap;

use data_encoding::BASE64;
use serde::Deserialize;
use serde_json::Value;

use super::{Recipe, search};
use crate::base::{Error, Phrase, Result};
use crate::net::web_address;
use crate::phrase;
use crate::runners::Containers;

#[derive(Deserialize)]
struct Template {
    /// In Base64, as is `envs`.
    compose: String,
    envs: Option<String>,
    documentation: Option<String>,
    slogan: Option<String>,
    category: Option<String>,
    tags: Option<Vec<String>>,
    /// Text or a number.
    #[serde(default)]
    port: Value,
}

pub(super) fn recipe(id: &str, entry: Value) -> Result<Recipe> {
    let invalid = |cause: String| Error::invalid("file", Phrase::verbatim(&cause));
    let Template { compose, envs, documentation, slogan, category, tags, port } =
        serde_json::from_value(entry).map_err(|error| invalid(error.to_string()))?;
    let text = |encoded: &str| {
        let bytes = BASE64.decode(encoded.as_bytes()).ok().and_then(|bytes| String::from_utf8(bytes).ok());
        bytes
            .filter(|text| !text.contains('\0'))
            .ok_or_else(|| Error::invalid("file", phrase!(compose_invalid, text = format!("{encoded:.20}"))))
    };
    let compose = text(&compose)?;
    let mut variables = suggested_values(&compose);
    let envs = text(envs.as_deref().unwrap_or_default())?;
    let lines = envs.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once('='));
    let lines = lines.map(|(name, value)| (name.trim().to_owned(), value.trim().trim_matches(['"', '\'']).to_owned()));
    variables.extend(lines.filter(|(name, value)| !value.contains(name.as_str())));

    let port = port.to_string().trim_matches('"').parse().ok();
    let containers = Containers { compose, variables, ..Containers::default() };
    let compose = containers.sample()?;
    let port = port.filter(|port| compose.may_route(*port));
    let mut recipe = Recipe::of_compose(&heck::AsTitleCase(id).to_string(), containers, None, port)?;
    let keywords: Vec<String> =
        tags.into_iter().flatten().chain(category).take(30).map(|tag| format!("{tag:.60}")).collect();
    recipe.homepage = documentation
        .as_deref()
        .and_then(web_address)
        .map(|mut url| (url.set_query(None), url.into()).1)
        .unwrap_or_default();
    recipe.topics = search::topics_of(&keywords);
    (recipe.text.en.summary, recipe.text.en.keywords) = (format!("{:.300}", slogan.unwrap_or_default()), keywords);
    Ok(recipe)
}

/// To Coolify, the word in `${NAME:?word}` is the value to begin with.
fn suggested_values(compose: &str) -> BTreeMap<String, String> {
    let required = compose.split("${").filter_map(|rest| rest.split('}').next()?.split_once(":?"));
    let suggested = required.filter(|(_, value)| !value.is_empty() && !value.contains(' '));
    suggested.map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
}

#[cfg(test)]
#[test]
fn fuzz_templates() {
    let seed = "80\n---\n# Note\nNAME='blog'\n---\nservices:\n  blog:\n    image: blog:1\n    volumes: [data:/data]\n    \
                environment:\n      - SERVICE_URL_BLOG_80\n      - USER=${USER:?admin}\n      - KEY=$SERVICE_BASE64_KEY$NAME";
    crate::base::fuzz(&[seed], |text| {
        let mut parts = text.splitn(3, "\n---\n");
        let [port, envs, compose] = [(); 3].map(|()| parts.next().unwrap_or_default());
        let [envs, compose] = [envs, compose].map(|part| BASE64.encode(part.as_bytes()));
        let entry =
            serde_json::json!({ "port": port, "envs": envs, "compose": compose, "slogan": text, "tags": [port] });
        recipe(port, entry).map(drop).map_err(|error| error.phrase)
    });
}
