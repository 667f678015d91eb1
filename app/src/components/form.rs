use std::collections::BTreeMap;

use countersign_domain::ops::{REASON, TICKED};
use leptos::context::Provider;
use leptos::prelude::*;

use super::{Problem, TickBox, Why};
use crate::web::{Rejected, Scene, paths, scene};

/// The form that a field is in.
#[derive(Clone)]
pub(super) struct FormState {
    pub(super) id: String,
    pub(super) rejected: Option<Rejected>,
}

/// What the enclosing form held in a field when it was refused or checked.
pub fn typed(field: &str) -> Option<String> {
    posted(|typed| typed.get(field).cloned())?
}

/// Reads what the enclosing form held, if it was just posted and is to stay filled in.
pub(super) fn posted<T>(read: impl FnOnce(&BTreeMap<String, String>) -> T) -> Option<T> {
    let (form, visit) = (use_context::<FormState>()?, use_context::<Scene>());
    let answered = visit.as_ref().and_then(|visit| visit.answered.as_ref()).filter(|answered| answered.form == form.id);
    let typed = form.rejected.as_ref().map(|rejected| &rejected.typed).or(answered.map(|answered| &answered.typed));
    typed.filter(|typed| !typed.is_empty()).map(read)
}

/// A form that runs an operation. For someone who may not run it, it is disabled and says why.
#[component]
pub fn Form(
    op: &'static str,
    /// Unique in the page.
    #[prop(into)]
    id: String,
    /// The inputs that the person does not choose.
    #[prop(optional)]
    fixed: Vec<(&'static str, String)>,
    /// Where to go afterwards, with `{field}` standing for a field of the output. By default, here.
    #[prop(optional, into)]
    next: Option<String>,
    /// Stays here afterwards and says "Saved", for a change that would not show otherwise.
    #[prop(optional)]
    says_saved: bool,
    /// The field of the output to show once, instead of going anywhere: a new token or link.
    #[prop(optional)]
    reveals: Option<&'static str>,
    /// The page is drawn again with the output, even if that says that the change waits.
    #[prop(optional)]
    stays: bool,
    #[prop(default = "stack")] class: &'static str,
    children: Children,
) -> impl IntoView {
    let visit = scene();
    let denial = visit.site.platform.registry.find(op).ok().and_then(|entry| visit.denial(entry.access));
    let next = next
        .unwrap_or_else(|| if says_saved { paths::with_query(&visit.here(), &[("saved", &id)]) } else { visit.here() });
    let own = [("_op", op.to_owned()), ("_form", id.clone()), ("_workspace", visit.actor.workspace.to_string())];
    let revealed = reveals.map(|field| {
        let output = visit.answer::<serde_json::Value>(&id);
        let secret = output.as_ref().and_then(|output| output.get(field)?.as_str()).map(str::to_owned);
        let is_mailed = output.is_some_and(|output| output.get("mailed") == Some(&true.into()));
        let hint = match field {
            _ if is_mailed => t!(revealed_and_mailed),
            "secret" => t!(revealed_secret),
            _ => t!(revealed_once),
        };
        view! { <Revealed id=format!("{id}-revealed") secret hint /> }
    });
    let hidden = own
        .into_iter()
        .chain(reveals.is_none().then(|| if stays { ("_stays", String::new()) } else { ("_next", next) }))
        .chain(fixed)
        .map(|(name, value)| view! { <input type="hidden" name=name value=value /> });
    let is_saved = visit.query.get("saved") == Some(&id) && visit.rejected.is_none();
    let rejected = visit.rejected.clone().filter(|rejected| rejected.form == id);
    view! {
        <form id=id.clone() method="post" data-op=op>
            <fieldset class=class disabled=denial.is_some()>
                {within(FormState { id: id.clone(), rejected }, children)}
            </fieldset>
            {denial.map(|reason| view! { <p class="hint">{reason}</p> })}
            {says_saved.then(|| view! { <p class="saved" role="status">{is_saved.then(|| t!(saved))}</p> })}
            {revealed}
            {hidden.collect_view()}
        </form>
    }
    .into_any()
}

#[component]
fn Revealed(id: String, secret: Option<String>, hint: String) -> impl IntoView {
    let is_shown = secret.is_some();
    view! {
        <div id=id class="revealed" role="status" tabindex="-1" data-keep=is_shown>
            {secret.map(|secret| view! { <p>{hint}</p> <code class="copy">{secret}</code> })}
        </div>
    }
}

/// A form with a handler of its own, for before there is anyone to run an operation.
#[component]
pub fn PlainForm(id: &'static str, rejected: Option<Rejected>, children: Children) -> impl IntoView {
    view! {
        <form method="post" class="stack">
            {within(FormState { id: id.to_owned(), rejected }, children)}
        </form>
    }
}

/// A form whose fields narrow the page, and stand in its address.
#[component]
pub fn Filter(children: Children) -> impl IntoView {
    view! {
        <form class="filter" role="search">
            {within(FormState { id: "filter".to_owned(), rejected: None }, children)}
            <button class="button">{t!(search)}</button>
        </form>
    }
}

/// The fields, followed by any refusal that none of them has shown.
fn within(state: FormState, children: Children) -> impl IntoView {
    let (id, rejected) = (format!("{}-error", state.id), state.rejected.clone());
    view! {
        <Provider value=state>
            {children()}
            <Problem id reason=rejected.as_ref().and_then(Rejected::take_reason).cloned() />
        </Provider>
    }
}

/// A form's refusal, where it should stand before the end of the form.
#[component]
pub fn FormError() -> impl IntoView {
    let FormState { id, rejected } = expect_context();
    view! { <Problem id=format!("{id}-refusal") reason=rejected.as_ref().and_then(Rejected::take_reason).cloned() /> }
}

/// Has the page drawn again with what its form holds. With scripts on, the first in a form is pressed by itself.
#[component]
pub fn Redraw(
    /// A field to add.
    #[prop(optional)]
    with: Option<(&'static str, String)>,
    #[prop(optional)] label: Option<String>,
) -> impl IntoView {
    let class = if with.is_some() { "button" } else { "button redraw" };
    let query = with.map_or("?".to_owned(), |(name, value)| paths::with_query("", &[(name, &value)]));
    view! { <button class=class name="_check" value=query formnovalidate>{label.unwrap_or_else(|| t!(redraw))}</button> }
}

/// A form that is one button.
#[component]
pub fn ActionButton(
    op: &'static str,
    #[prop(into)] id: String,
    label: String,
    #[prop(optional)] fixed: Vec<(&'static str, String)>,
    #[prop(default = "button")] class: &'static str,
    #[prop(optional, into)] next: Option<String>,
    /// What it says afterwards, for an action that leaves nothing to see.
    #[prop(optional)]
    then: Option<String>,
) -> impl IntoView {
    let visit = scene();
    let next = next.unwrap_or_else(|| if then.is_some() { visit.here_with(&[("saved", &id)]) } else { visit.here() });
    let is_done = visit.query.get("saved") == Some(&id) && visit.rejected.is_none();
    view! {
        <Form op id fixed next>
            <AskedFor />
            <button class=class>{label}</button>
            {then.map(|text| view! { <p class="saved" role="status">{is_done.then_some(text)}</p> })}
        </Form>
    }
}

/// What the server has asked for besides a click.
#[component]
fn AskedFor() -> impl IntoView {
    let rejected = expect_context::<FormState>().rejected?;
    let asked = match rejected.field.as_deref()? {
        TICKED => view! { <TickBox text=rejected.reason.phrase_of("text")?.clone() /> }.into_any(),
        REASON => view! { <Why /> }.into_any(),
        _ => return None,
    };
    Some(view! { <div class="stack" data-keep=true>{asked}</div> })
}
