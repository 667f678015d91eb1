use countersign_domain::base::Timestamp;
use leptos::prelude::*;

use super::{Glyph, Icon};
use crate::web::{paths, scene};

/// What a colour means. It always comes with words that say the same.
#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum Tone {
    Neutral,
    Good,
    Busy,
    Caution,
    Bad,
}

#[component]
pub fn PageHeader(
    title: String,
    #[prop(optional)] lead: Option<String>,
    /// The page's main actions.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    view! {
        <header class="page-header">
            <div>
                <h1>{title}</h1>
                {lead.map(|lead| view! { <p class="muted">{lead}</p> })}
            </div>
            {children.map(|children| view! { <div class="actions">{children()}</div> })}
        </header>
    }
}

#[component]
pub fn Panel(id: &'static str, title: String, children: Children) -> impl IntoView {
    view! {
        <section class="panel" id=id>
            <h2>{title}</h2>
            {children()}
        </section>
    }
}

/// Says what belongs here; the children offer the first step.
#[component]
pub fn Empty(glyph: Glyph, title: String, text: String, children: Children) -> impl IntoView {
    view! {
        <div class="empty">
            <Icon glyph />
            <h2>{title}</h2>
            <p class="muted">{text}</p>
            <div class="actions">{children()}</div>
        </div>
    }
}

#[component]
pub fn Badge(tone: Tone, text: String) -> impl IntoView {
    view! {
        <span class="badge" data-tone=tone.to_string()>
            {text}
        </span>
    }
}

#[component]
pub fn Notice(tone: Tone, text: String, #[prop(optional)] children: Option<Children>) -> impl IntoView {
    view! {
        <div class="notice" data-tone=tone.to_string()>
            <Icon glyph=Glyph::Warning />
            <p>{text}</p>
            {children.map(|children| children())}
        </div>
    }
}

/// Each tab's label and address.
#[component]
pub fn Tabs(label: String, tabs: Vec<(String, String)>, #[prop(into)] current: String) -> impl IntoView {
    let tab = |(label, href): (String, String)| {
        view! {
            <a aria-current=(href == current).then_some("page") href=href.clone()>
                {label}
            </a>
        }
    };
    view! {
        <nav class="tabs" aria-label=label>
            {tabs.into_iter().map(tab).collect_view()}
        </nav>
    }
}

/// Labelled values.
#[component]
pub fn Facts(rows: Vec<(String, AnyView)>) -> impl IntoView {
    let row = |(label, value): (String, AnyView)| {
        view! {
            <dt>{label}</dt>
            <dd>{value}</dd>
        }
    };
    view! { <dl class="facts">{rows.into_iter().map(row).collect_view()}</dl> }
}

/// A time as relative, with the exact one on hover.
#[component]
pub fn Ago(time: Timestamp) -> impl IntoView {
    let now = scene().now();
    let text = match (now.since(time), time.since(now)) {
        (passed, _) if passed.as_secs() >= 60 => t!(ago, time = passed),
        (_, ahead) if ahead.as_secs() >= 60 => t!(in_time, time = ahead),
        _ => t!(just_now),
    };
    view! {
        <time class="muted" datetime=time.to_string() title=time.to_string().replace('T', " ").replace('Z', " UTC")>
            {text}
        </time>
    }
}

#[component]
pub fn NextPage(cursor: Option<String>, #[prop(default = "cursor")] name: &'static str) -> impl IntoView {
    cursor.map(|cursor| {
        view! {
            <a class="button more" href=paths::with_query(&scene().here_without(&[name, "saved"]), &[(name, &cursor)])>
                {t!(next_page)}
            </a>
        }
    })
}

/// Opens the drawer with a thing in mind, which is named as `chat.send` takes it.
#[component]
pub fn AskAbout(about: String) -> impl IntoView {
    let href = scene().here_with(&[("drawer", "open"), ("about", &about)]);
    view! { <a class="button" href=href data-focus="#message"><Icon glyph=Glyph::Chat />{t!(ask_about_this)}</a> }
}

/// Says so if the addresses on this page work on no other computer.
#[component]
pub fn LocalOnly() -> impl IntoView {
    let visit = scene();
    let remedy = visit.bearer.account.server_admin.then(|| t!(local_only_remedy));
    let href = paths::named(paths::MANUAL_PAGE, "self-hosting");
    visit.site.platform.config.is_local_only().then(
        || view! { <p class="hint">{t!(local_only)} " " {remedy.map(|text| view! { <a href=href>{text}</a> })}</p> },
    )
}
