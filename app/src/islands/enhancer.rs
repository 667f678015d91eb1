use std::cell::Cell;
use std::time::Duration;

use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    Document, Element, Event, FormData, HtmlFormElement, KeyboardEvent, MouseEvent, RequestInit, Response, SubmitEvent,
    UrlSearchParams,
};

use super::dom::{find, focus, listen, parse};
use super::live;
use super::morph::{Source, is_same_page, morph};

/// Where the focus goes when what held it is gone.
const FALLBACK_FOCUS: &[&str] = &["[data-result]", "aside:not([hidden]) textarea", "main textarea", "main"];
const CHECK_BUTTON: &str = "button[name=_check]";
const REASON: &str = ".problem[data-keep], #reason";
const TYPING_PAUSE: Duration = Duration::from_millis(250);

thread_local! {
    /// Raised by whatever makes an earlier check out of date.
    static TURN: Cell<u32> = const { Cell::new(0) };
}

/// Why the answer to a request could not be shown.
#[derive(Clone)]
enum Failure {
    Offline,
    /// In the words of a page that is not this one.
    Refused(String),
}

type Toast = WriteSignal<Option<Failure>>;

/// Sends the page's forms and chat links without reloading it, and keeps it live.
#[island]
pub fn Enhancer(offline_message: String) -> impl IntoView {
    let (failure, toast) = signal(None);
    Effect::new(move || {
        let document = document();
        listen(&document, "submit", move |event: SubmitEvent| _ = submit(&event, toast));
        listen(&document, "input", |event: Event| _ = check_soon(&event));
        listen(&document, "click", move |event: MouseEvent| _ = follow(&event, toast));
        listen(&document, "click", |event: MouseEvent| _ = leave_drawer(&event));
        listen(&document, "keydown", |event: KeyboardEvent| shortcut(&event));
        listen(&document, "visibilitychange", |_: Event| live::connect());
        live::connect();
        document.document_element().map(|root| root.set_attribute("data-enhanced", ""));
    });
    view! {
        <p class="toast" role="alert" hidden=move || failure.with(Option::is_none)>
            {move || match failure.get() {
                Some(Failure::Refused(text)) => text,
                _ => offline_message.clone(),
            }}
        </p>
    }
}

fn submit(event: &SubmitEvent, toast: Toast) -> Option<()> {
    let form: HtmlFormElement = event.target()?.dyn_into().ok()?;
    form.get_attribute("data-op")?;
    event.prevent_default();
    if form.has_attribute("aria-busy") {
        return None;
    }
    let button = event.submitter().filter(|button| button.matches(CHECK_BUTTON).unwrap_or(false));
    let request = post(&form, button.as_deref())?;
    form.set_attribute("aria-busy", "true").ok()?;
    let source = if form.closest("#chat").ok()?.is_some() { Source::Chat } else { Source::Action };
    spawn_local(async move {
        let accepted = load(&location().href().unwrap_or_default(), &request, source, toast).await;
        form.remove_attribute("aria-busy").ok();
        match accepted {
            Some(true) if button.is_some() => {}
            Some(true) => {
                form.reset();
                focus(&[".revealed:not(:empty)"]);
            }
            Some(false) => focus(&["[aria-invalid=true]"]),
            None => {}
        }
        if !form.is_connected() {
            focus(FALLBACK_FOCUS);
        }
    });
    Some(())
}

/// Has the server check a form that offers it, once the typing pauses.
fn check_soon(event: &Event) -> Option<()> {
    let control = event.target()?.dyn_into::<Element>().ok()?;
    let form: HtmlFormElement = control.closest("form").ok()??.dyn_into().ok()?;
    let pause = match control.get_attribute("type").as_deref() {
        Some("password") => return None,
        Some("radio" | "checkbox") => Duration::ZERO,
        _ => TYPING_PAUSE,
    };
    let (button, turn) = (form.query_selector(CHECK_BUTTON).ok()??, next_turn());
    let check = move || {
        if let Some(request) =
            post(&form, Some(&button)).filter(|_| TURN.get() == turn && !form.has_attribute("aria-busy"))
        {
            spawn_local(async move {
                _ = fetch_and_show(&location().href().unwrap_or_default(), &request, Source::Action, Some(turn)).await
            });
        }
    };
    set_timeout(check, pause);
    Some(())
}

fn next_turn() -> u32 {
    TURN.set(TURN.get() + 1);
    TURN.get()
}

fn post(form: &HtmlFormElement, check: Option<&Element>) -> Option<RequestInit> {
    let (request, fields) = (RequestInit::new(), FormData::new_with_form(form).ok()?);
    fields.append_with_str("_live", "").ok()?;
    if let Some(button) = check {
        fields.append_with_str("_check", &button.get_attribute("value")?).ok()?;
    }
    request.set_method("POST");
    request.set_body(&UrlSearchParams::new_with_str_sequence_sequence(&fields).ok()?.into());
    Some(request)
}

/// Follows a link that changes only the chat. Its `data-focus` says where the focus goes then.
fn follow(event: &MouseEvent, toast: Toast) -> Option<()> {
    let link = event.target()?.dyn_into::<Element>().ok()?.closest("a[data-focus]").ok()??;
    if event.ctrl_key() || event.meta_key() || event.shift_key() {
        return None;
    }
    event.prevent_default();
    let (address, target) = (link.get_attribute("href")?, link.get_attribute("data-focus")?);
    link.closest("details").ok()?.map(|menu| menu.remove_attribute("open"));
    spawn_local(async move {
        load(&address, &RequestInit::new(), Source::Chat, toast).await;
        focus(&[&target]);
    });
    Some(())
}

/// On a phone the drawer takes the screen, and would cover the page that one of its links leads to.
fn leave_drawer(event: &MouseEvent) -> Option<()> {
    let target: Element = event.target()?.dyn_into().ok()?;
    let link = target.closest("aside a[href^='/']:not([href*='?'])").ok()??;
    (find("aside")?.offset_width() >= find("#page")?.offset_width()).then_some(())?;
    link.set_attribute("href", &format!("{}?drawer=closed", link.get_attribute("href")?)).ok()
}

/// Shows the page that a request leads to. Answers whether it was accepted, or `None` if the toast says why not.
async fn load(address: &str, request: &RequestInit, source: Source, toast: Toast) -> Option<bool> {
    // A push that was drawn before the answer could otherwise arrive after it.
    live::disconnect();
    next_turn();
    let shown = fetch_and_show(address, request, source, None).await;
    live::connect();
    toast.set(shown.clone().err());
    shown.ok()
}

/// An answer for a `turn` that is over is dropped.
async fn fetch_and_show(
    address: &str,
    request: &RequestInit,
    source: Source,
    turn: Option<u32>,
) -> Result<bool, Failure> {
    let (response, page) = fetch(address, request).await.ok_or(Failure::Offline)?;
    if turn.is_some_and(|turn| turn != TURN.get()) {
        return Ok(false);
    }
    match find("#page").zip(page.get_element_by_id("page")).filter(|(old, new)| is_same_page(old, new)) {
        Some((old, new)) => morph(&old, &new, source),
        None if response.redirected() => {
            location().assign(&response.url()).ok();
            // The form stays busy, and the stream closed, until the next page takes over.
            return std::future::pending().await;
        }
        None => {
            let reason = page.query_selector(REASON).ok().flatten().and_then(|reason| reason.text_content());
            return Err(reason.map_or(Failure::Offline, Failure::Refused));
        }
    }
    window().history().and_then(|all| all.replace_state_with_url(&JsValue::NULL, "", Some(&response.url()))).ok();
    Ok(response.ok())
}

async fn fetch(address: &str, request: &RequestInit) -> Option<(Response, Document)> {
    let response: Response =
        JsFuture::from(window().fetch_with_str_and_init(address, request)).await.ok()?.dyn_into().ok()?;
    let page = parse(&JsFuture::from(response.text().ok()?).await.ok()?.as_string()?)?;
    Some((response, page))
}

fn shortcut(event: &KeyboardEvent) {
    let link = match event.key().as_str() {
        "k" if event.ctrl_key() || event.meta_key() => find("#ask"),
        "Escape" => find("aside:focus-within #close-drawer"),
        _ => None,
    };
    if let Some(link) = link {
        event.prevent_default();
        link.click();
    }
}
