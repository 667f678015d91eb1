use serde_json::Value;

use super::interpolate::Scope;
use super::{is_of_name, text_of};
use crate::base::Phrase;
use crate::{phrase, vault};

/// They only tell the time zone, and are left out.
const TIME_ZONE: [&str; 2] = ["/etc/localtime", "/etc/timezone"];
const FILE_ENDINGS: [&str; 13] =
    ["yml", "yaml", "json", "toml", "conf", "cnf", "ini", "xml", "sql", "sh", "php", "env", "js"];

pub struct Mount {
    pub source: Source,
    pub target: String,
    pub read_only: bool,
    /// The folder beside the file that it stands for, with a slash at its end.
    pub(super) folder: Option<String>,
}

pub enum Source {
    /// The app's data. A folder beside the file becomes one too, so that it is backed up.
    Volume(String),
    /// A file with this text.
    Text(String),
    Memory,
    Host(String),
}

impl Mount {
    /// For data at a path that names no volume, which Docker would lose with the container.
    pub fn unnamed(service: &str, target: &str) -> Self {
        Self {
            source: volume(&format!("{service}{target}")),
            target: target.to_owned(),
            read_only: false,
            folder: None,
        }
    }

    pub(super) fn read(service: &str, written: &Value, scope: &mut Scope) -> Result<Option<Self>, Phrase> {
        let field = |name: &str| written.get(name).map(text_of).transpose();
        let (source, target, read_only) = if written.is_object() {
            let [source, target] = ["source", "target"].map(|name| scope.fill(&field(name)?.unwrap_or_default()));
            (source?, target?, field("read_only")?.is_some_and(|flag| flag == "true"))
        } else {
            let line = scope.fill(&text_of(written)?)?;
            let (source, rest) = line.split_once(':').unwrap_or(("", &line));
            let (target, options) = rest.split_once(':').unwrap_or((rest, ""));
            (source.to_owned(), target.to_owned(), options.split(',').any(|option| option == "ro"))
        };
        let target = format!("/{}", target.trim_matches('/'));
        let is_folder =
            ["is_directory", "isDirectory"].iter().any(|key| written.get(key).is_some_and(|is| *is == true));
        let is_file = !is_folder && target.rsplit_once('.').is_some_and(|(_, ending)| FILE_ENDINGS.contains(&ending));
        let folder = source.starts_with('.').then(|| format!("{}/", source.trim_end_matches('/')));
        let source = match (field("content")?, field("type")?.as_deref()) {
            _ if target == "/" => return Err(phrase!(compose_invalid, text = format!("{:.60}", written.to_string()))),
            _ if written.pointer("/volume/subpath").is_some() => {
                return Err(phrase!(compose_unsupported, key = "subpath"));
            }
            (Some(text), _) => Source::Text(text),
            (_, Some("tmpfs")) => Source::Memory,
            _ if TIME_ZONE.contains(&source.as_str()) => return Ok(None),
            _ if source.starts_with(['/', '~']) || source.split('/').any(|part| part == "..") => Source::Host(source),
            _ if source.is_empty() => Self::unnamed(service, &target).source,
            _ if is_file && source.contains('/') => return Err(phrase!(compose_needs_file, file = source)),
            _ => volume(&source),
        };
        Ok(Some(Self { folder: folder.filter(|_| matches!(source, Source::Volume(_))), source, target, read_only }))
    }
}

/// Two sources never share a name.
fn volume(source: &str) -> Source {
    if super::check_name(source).is_ok() {
        return Source::Volume(source.to_owned());
    }
    let source = source.trim_start_matches("./").trim_end_matches('/');
    let plain = source.replace(|c| !is_of_name(c), "-");
    Source::Volume(format!("{:.50}-{:.6}", format!("in-{plain}"), vault::digest(source)))
}
