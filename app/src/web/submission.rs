//! The one handler of forms. A form posts to the page it is on and names an operation, so a refusal
//! can be drawn in place, with what was typed, even with scripts off.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use countersign_domain::base::{Error, Phrase, Result};
use countersign_domain::ops::{Completion, WorkspaceId};
use serde_json::Value;

use super::visit::Answered;
use super::{Visit, paths};

#[derive(Clone)]
pub struct Rejected {
    pub form: String,
    pub field: Option<String>,
    pub reason: Phrase,
    pub typed: BTreeMap<String, String>,
    is_shown: Arc<AtomicBool>,
}

impl Rejected {
    pub fn new(error: Error, typed: BTreeMap<String, String>) -> Self {
        let form = typed.get("_form").cloned().unwrap_or_default();
        Self { form, field: error.field, reason: error.phrase, typed, is_shown: Arc::default() }
    }

    /// The reason, for the first to ask: its field, else its form, else the page.
    pub fn take_reason(&self) -> Option<&Phrase> {
        (!self.is_shown.swap(true, Ordering::Relaxed)).then_some(&self.reason)
    }
}

/// What follows a form that was accepted.
pub(super) enum Sequel {
    GoTo(String),
    /// The page is drawn with the output, which holds a secret that must stay out of any address.
    Show(Answered),
}

/// Runs the posted operation, or the read that a button named `_check` puts in its place. A `_check` that is a
/// query string runs nothing: the page is drawn again with what was typed, and with those fields added.
/// `latest` is the workspace that the browser last switched to.
pub(super) async fn submit(visit: &Visit, fields: &BTreeMap<String, String>, latest: &WorkspaceId) -> Result<Sequel> {
    let field = |name: &str| fields.get(name).map(String::as_str);
    let (platform, form) = (&visit.site.platform, field("_form").unwrap_or_default().to_owned());
    if let Some(added) = field("_check").and_then(|check| check.strip_prefix('?')) {
        let typed = fields.clone().into_iter().chain(super::visit::fields(added.as_bytes())).collect();
        return Ok(Sequel::Show(Answered { form, output: Value::Null, typed }));
    }
    let entry = platform.registry.find(field("_check").or(field("_op")).unwrap_or_default())?;

    let is_known = |name: &str| entry.fields().any(|field| name.split('.').next() == Some(field.name));
    let is_own = |name: &str| !name.starts_with('_') && (field("_check").is_none() || is_known(name));
    let own = fields.iter().filter(|(name, _)| is_own(name)).map(|(name, value)| (name.as_str(), value.as_str()));
    let output = match platform.run(&visit.actor, entry, entry.input_from_fields(own)).await? {
        Completion::Done(output) | Completion::Started(output, _) => output,
        Completion::Waiting(output, _) if field("_stays").is_some() => output,
        Completion::Waiting(_, change) => return Ok(Sequel::GoTo(paths::named(paths::CHANGE, change.as_str()))),
    };
    if visit.actor.workspace != *latest {
        // It fails only if the form was to leave or delete that workspace.
        visit.bearer.switch_to(platform, &visit.actor.workspace).await.ok();
    }
    Ok(match field("_next") {
        Some(next) if field("_check").is_none() => Sequel::GoTo(paths::local(Some(&filled(next, &output))).to_owned()),
        _ if entry.is_write() => Sequel::Show(Answered { form, output, typed: BTreeMap::new() }),
        _ => Sequel::Show(Answered { form, output, typed: fields.clone() }),
    })
}

/// Replaces each `{field}` by that field of the output.
fn filled(template: &str, output: &Value) -> String {
    let fields = output.as_object().into_iter().flatten().filter_map(|(name, value)| Some((name, value.as_str()?)));
    fields.fold(template.to_owned(), |path, (name, value)| path.replace(&format!("{{{name}}}"), &paths::encode(value)))
}
