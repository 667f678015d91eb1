//! The controls of a form. Each keeps what was typed, and shows its own refusal beside it.

use countersign_domain::base::Phrase;
use countersign_domain::ops::REASON;
use countersign_domain::phrase;
use leptos::prelude::*;

use super::form::{FormState, posted, typed};
use crate::web::{paths, say};

/// A field's place in its form.
struct Slot {
    id: String,
    error_id: String,
    reason: Option<Phrase>,
}

impl Slot {
    fn of(name: &str) -> Self {
        let form: FormState = expect_context();
        let rejected = form.rejected.filter(|rejected| rejected.field.as_deref() == Some(name));
        let id = format!("{}-{name}", form.id);
        Self {
            error_id: format!("{id}-error"),
            id,
            reason: rejected.and_then(|rejected| rejected.take_reason().cloned()),
        }
    }

    fn invalid(&self) -> Option<&'static str> {
        self.reason.as_ref().map(|_| "true")
    }

    fn described_by(&self) -> String {
        format!("{}-notes", self.id)
    }

    /// What stands under the control: its hint, and its refusal.
    fn notes(self, hint: Option<String>) -> impl IntoView {
        let id = self.described_by();
        view! {
            <div id=id>
                {hint.filter(|hint| !hint.is_empty()).map(|hint| view! { <p class="hint">{hint}</p> })}
                <Problem id=self.error_id reason=self.reason />
            </div>
        }
    }
}

#[component]
pub fn Field(
    #[prop(into)] name: String,
    label: String,
    #[prop(default = "text")] kind: &'static str,
    #[prop(default = "off")] autocomplete: &'static str,
    #[prop(optional)] value: Option<String>,
    #[prop(optional)] hint: Option<String>,
    #[prop(optional)] optional: bool,
) -> impl IntoView {
    let slot = Slot::of(&name);
    // A secret never goes back into a page.
    let value = typed(&name).or(value).filter(|_| kind != "password");
    view! {
        <div class="field">
            <label for=slot.id.clone()>{label}</label>
            <input
                id=slot.id.clone()
                name=name
                type=kind
                value=value
                required=!optional
                autocomplete=autocomplete
                aria-invalid=slot.invalid()
                aria-describedby=slot.described_by()
                data-keep=slot.invalid()
            />
            {slot.notes(hint)}
        </div>
    }
    .into_any()
}

/// For code and other text of several lines.
#[component]
pub fn TextArea(
    name: &'static str,
    label: String,
    hint: String,
    #[prop(optional)] value: String,
    #[prop(default = 3)] rows: u8,
    #[prop(optional)] is_secret: bool,
) -> impl IntoView {
    let slot = Slot::of(name);
    view! {
        <div class="field">
            <label for=slot.id.clone()>{label}</label>
            <textarea
                id=slot.id.clone()
                name=name
                rows=rows
                spellcheck="false"
                aria-invalid=slot.invalid()
                aria-describedby=slot.described_by()
                data-keep=slot.invalid()
                inner_html=html_escape::encode_text(&typed(name).filter(|_| !is_secret).unwrap_or(value)).into_owned()
            ></textarea>
            {slot.notes(Some(hint))}
        </div>
    }
    .into_any()
}

/// The reason that a loosening needs. Unless it is `wanted`, it shows only once the server has asked for it.
#[component]
pub fn Why(#[prop(optional)] wanted: bool) -> impl IntoView {
    view! { <WhenRefused name=REASON label=t!(field_why) wanted /> }
}

/// A field that is seldom needed, and so shows only once the server has asked for it.
#[component]
pub fn WhenRefused(name: &'static str, label: String, #[prop(optional)] wanted: bool) -> impl IntoView {
    let form: FormState = expect_context();
    let was_asked = form.rejected.is_some_and(|rejected| rejected.field.as_deref() == Some(name));
    let is_shown = wanted || was_asked || typed(name).is_some_and(|text| !text.is_empty());
    view! {
        <div id=format!("{}-{name}-slot", form.id) class="why" data-keep=is_shown>
            {is_shown.then(|| view! { <Field name label optional=true /> })}
        </div>
    }
}

#[component]
pub fn Check(#[prop(into)] name: String, label: String, #[prop(optional)] checked: bool) -> impl IntoView {
    let checked = posted(|typed| typed.contains_key(&name)).unwrap_or(checked);
    view! {
        <label class="choice">
            <input type="checkbox" name=name checked=checked />
            <span>{label}</span>
        </label>
    }
}

pub struct Choice {
    pub value: String,
    pub label: String,
    pub hint: Option<String>,
}

/// One of a few, as radio buttons.
#[component]
pub fn Choices(name: &'static str, label: String, choices: Vec<Choice>, chosen: String) -> impl IntoView {
    let (slot, chosen) = (Slot::of(name), typed(name).unwrap_or(chosen));
    let choice = |Choice { value, label, hint }: Choice| {
        view! {
            <label class="choice">
                <input type="radio" name=name checked={value == chosen} value=value.clone() />
                <span>{label} {hint.map(|hint| view! { <small>{hint}</small> })}</span>
            </label>
        }
    };
    view! {
        <fieldset class="field">
            <legend>{label}</legend>
            {choices.into_iter().map(choice).collect_view()}
            <Problem id=slot.error_id reason=slot.reason />
        </fieldset>
    }
    .into_any()
}

/// One of many, as a list that drops down. Each is a value and its label.
#[component]
pub fn Select(
    #[prop(into)] name: String,
    label: String,
    options: Vec<(String, String)>,
    #[prop(optional)] chosen: String,
    #[prop(optional)] hint: Option<String>,
) -> impl IntoView {
    let (slot, chosen) = (Slot::of(&name), typed(&name).unwrap_or(chosen));
    let option = |(value, label): (String, String)| view! { <option selected={value == chosen} value=value.clone()>{label}</option> };
    view! {
        <div class="field">
            <label for=slot.id.clone()>{label}</label>
            <select id=slot.id.clone() name=name aria-describedby=slot.described_by()>
                {options.into_iter().map(option).collect_view()}
            </select>
            {slot.notes(hint)}
        </div>
    }
    .into_any()
}

/// The box for what cannot be undone. The server checks it, so the browser does not.
#[component]
pub fn TickBox(text: Phrase) -> impl IntoView {
    let slot = Slot::of("ticked");
    view! {
        <div class="field">
            <label class="choice">
                <input type="checkbox" name="ticked" aria-invalid=slot.invalid() aria-describedby=slot.error_id.clone() data-keep=slot.invalid() />
                <span>{say(&text)}</span>
            </label>
            <Problem id=slot.error_id reason=slot.reason />
        </div>
    }
}

/// The refusal for a control that is drawn elsewhere.
#[component]
pub fn FieldError(name: &'static str) -> impl IntoView {
    let slot = Slot::of(name);
    view! { <Problem id=slot.error_id reason=slot.reason /> }
}

/// Always in the page, since screen readers announce changes to an alert more reliably than new ones.
#[component]
pub fn Problem(#[prop(into)] id: String, reason: Option<Phrase>) -> impl IntoView {
    let is_about_key = [phrase!(error_message_has_key), phrase!(error_no_model)].map(Some).contains(&reason);
    let link = is_about_key.then(|| view! { " " <a href=paths::AI_SETTINGS>{t!(key_panel)}</a> });
    view! {
        <div class="problem" id=id role="alert" data-keep=reason.is_some()>
            {reason.as_ref().map(|reason| view! { <p>{say(reason)} {link}</p> })}
        </div>
    }
    .into_any()
}
