use leptos::html::Textarea;
use leptos::prelude::*;
use web_sys::{Event, KeyboardEvent, Storage};

use super::dom::listen;

/// The box to write in. It keeps its draft across pages, and lists the quick commands after a slash.
#[island]
pub fn Composer(
    label: String,
    placeholder: String,
    /// What a refused message held.
    text: String,
    /// Each command's name and description.
    commands: Vec<(String, String)>,
    draft_key: String,
    limit: usize,
) -> impl IntoView {
    let field = NodeRef::<Textarea>::new();
    let (draft, draft_key) = (RwSignal::new(String::new()), StoredValue::new(draft_key));
    let remember = move |text: String| {
        storage().map(|storage| storage.set_item(&draft_key.get_value(), &text));
        draft.set(text);
    };
    let fill = move |text: String| {
        field.get_untracked().inspect(|field| field.set_value(&text));
        remember(text);
    };

    Effect::new(move || {
        let Some(field) = field.get() else { return };
        // The person may have begun typing before this code arrived.
        let stored = || storage()?.get_item(&draft_key.get_value()).ok()?;
        fill(Some(field.value()).filter(|typed| !typed.is_empty()).or_else(stored).unwrap_or_default());
        if let Some(form) = field.form() {
            listen(&form, "reset", move |_: Event| remember(String::new()));
        }
    });

    let send_on_enter = move |event: KeyboardEvent| {
        if event.key() == "Enter" && !event.shift_key() && !event.is_composing() {
            event.prevent_default();
            field.get_untracked().and_then(|field| field.form()?.request_submit().ok());
        }
    };
    let command = move |(name, description): (String, String)| {
        let line = format!("/{name} ");
        let (typed, filled) = (line.clone(), line.clone());
        let is_hidden =
            move || draft.with(|draft| draft.is_empty() || draft.contains(' ') || !typed.starts_with(draft.as_str()));
        let choose = move |_| {
            fill(filled.clone());
            field.get_untracked().map(|field| field.focus());
        };
        view! {
            <button type="button" hidden=is_hidden on:click=choose>
                <code>{line}</code>
                <span>{description}</span>
            </button>
        }
    };
    let length = move || draft.with(|draft| draft.chars().count());

    view! {
        <textarea
            node_ref=field
            id="message"
            name="text"
            rows="1"
            required
            aria-label=label
            aria-describedby="send-text-error"
            placeholder=placeholder
            on:input=move |event| remember(event_target_value(&event))
            on:keydown=send_on_enter
            inner_html=escape(&text)
        ></textarea>
        <div class="commands">{commands.into_iter().map(command).collect_view()}</div>
        <span class="count" hidden=move || { length() * 10 < limit * 9 }>
            {move || format!("{} / {limit}", length())}
        </span>
    }
}

fn storage() -> Option<Storage> {
    window().session_storage().ok()?
}

/// Leptos writes a `textarea`'s children as they are.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}
