//! What surrounds every dashboard page: the sidebar, and the drawer.

use countersign_domain::ops::Actor;
use countersign_domain::people::Membership;
use leptos::prelude::*;

use super::{Glyph, Icon, Logo, Problem};
use crate::chat::{Chat, ChatData};
use crate::web::{Page, Rejected, Section, Waiting, paths, scene};

#[component]
pub fn Shell(page: Page, chat: ChatData, workspaces: Vec<Membership>, waiting: Waiting) -> impl IntoView {
    let visit = scene();
    let is_open = visit.drawer_is_open && !page.hosts_chat;
    let chat = view! { <Chat data=chat in_drawer=!page.hosts_chat /> }.into_any();
    let (hosted, in_drawer) = if page.hosts_chat { (Some(chat), None) } else { (None, Some(chat)) };
    let body = (page.body)(hosted);
    // Drawn last, to show a refusal whose form is no longer in the page.
    let orphaned = visit.rejected.as_ref().and_then(Rejected::take_reason).cloned();
    // With the workspace, or what was typed for one would be sent to another that a second tab has switched to.
    let Actor { language, person, workspace, .. } = &visit.actor;
    let identity = format!("{} {language} {person} {workspace} {}", visit.path, page.hosts_chat);
    view! {
        <div id="page" class="shell" data-identity=identity>
            <Sidebar section=page.section workspaces waiting />
            <main id="main" tabindex="-1">
                {visit.site.platform.config.is_demo.then(|| view! { <p class="sample">{t!(demo_notice)}</p> })}
                <Problem id="page-error" reason=orphaned />
                {body}
                <a
                    id="ask"
                    class="button primary ask"
                    href=if page.hosts_chat { "#message".to_owned() } else { visit.here_with(&[("drawer", "open")]) }
                    data-focus="#message"
                    aria-keyshortcuts="Control+K Meta+K"
                    title="Ctrl+K"
                    hidden=is_open
                >
                    <Icon glyph=Glyph::Chat />
                    {t!(ask_countersign)}
                </a>
            </main>
            <aside id="drawer" aria-label=t!(assistant) hidden=!is_open>
                {in_drawer}
            </aside>
        </div>
    }
}

#[component]
fn Sidebar(section: Section, workspaces: Vec<Membership>, waiting: Waiting) -> impl IntoView {
    let visit = scene();
    let approvals = if waiting.changes > 0 && waiting.calls == 0 { paths::APPROVALS } else { paths::CALLS };
    // On a narrow screen, a long list of sections is behind a button.
    let (waiting, is_long) = (waiting.calls + waiting.changes, !visit.is_simple());
    let item = |own: Section, glyph: Glyph, label: String, href: &'static str| {
        view! {
            <a href=href aria-current=(own == section).then_some("page")>
                <Icon glyph />
                <span>{label}</span>
                {(own == Section::Approvals && waiting > 0).then(|| view! { <b class="tally">{waiting}</b> })}
            </a>
        }
    };
    view! {
        <nav id="sidebar" aria-label=t!(main_navigation)>
            <a class="skip" href="#main">{t!(skip_to_content)}</a>
            <Logo />
            <WorkspaceSwitcher workspaces />
            {is_long.then(|| view! {
                <button class="button sections" popovertarget="sections" aria-label=t!(menu)>
                    <Icon glyph=Glyph::List />
                    {(waiting > 0).then(|| view! { <b class="tally">{waiting}</b> })}
                </button>
            })}
            <div class="links" id="sections" popover=is_long.then_some("auto")>
                {item(Section::Home, Glyph::Home, t!(nav_home), paths::HOME)}
                {item(Section::Apps, Glyph::Apps, t!(nav_apps), paths::APPS)}
                {item(Section::Catalog, Glyph::Search, t!(nav_catalog), paths::CATALOG)}
                {(!visit.is_simple()).then(|| (
                    item(Section::Plugins, Glyph::Plug, t!(nav_plugins), paths::PLUGINS),
                    item(Section::Agents, Glyph::Spark, t!(agents), paths::AGENTS),
                    item(Section::Policy, Glyph::Shield, t!(nav_policy), paths::POLICY),
                    item(Section::Jobs, Glyph::History, t!(nav_jobs), paths::JOBS),
                    item(Section::Spend, Glyph::Chart, t!(nav_spend), paths::SPEND),
                    item(Section::Findings, Glyph::Warning, t!(nav_findings), paths::FINDINGS),
                ))}
                {(!visit.is_simple() || waiting > 0).then(|| item(Section::Approvals, Glyph::Inbox, t!(nav_approvals), approvals))}
                {(!visit.is_simple()).then(|| item(Section::Audit, Glyph::List, t!(nav_audit), paths::AUDIT))}
                {item(Section::Settings, Glyph::Settings, t!(nav_settings), paths::AI_SETTINGS)}
            </div>
            <div class="links own">
                {visit.actor.is_server_admin.then(|| item(Section::Server, Glyph::Server, t!(nav_server), paths::SERVER))}
                {item(Section::Manual, Glyph::Book, t!(nav_manual), paths::MANUAL)}
                {item(Section::Account, Glyph::Person, t!(nav_account), paths::ACCOUNT)}
                <form method="post" action=paths::SIGN_OUT>
                    <button>
                        <Icon glyph=Glyph::Leave />
                        <span>{t!(sign_out)}</span>
                    </button>
                </form>
            </div>
        </nav>
    }
    .into_any()
}

#[component]
fn WorkspaceSwitcher(workspaces: Vec<Membership>) -> impl IntoView {
    let current = scene().actor.workspace.clone();
    let name = |workspace: &Membership| workspace.name.clone().unwrap_or_else(|| t!(personal_workspace));
    let link = |workspace: &Membership| {
        view! {
            <a href=paths::with_query(paths::HOME, &[("workspace", workspace.id.as_str())]) aria-current=(workspace.id == current).then_some("true")>
                {name(workspace)}
            </a>
        }
    };
    view! {
        <details class="menu switcher">
            <summary title=t!(switch_workspace)>
                <span>{workspaces.iter().find(|workspace| workspace.id == current).map(name)}</span>
                <Icon glyph=Glyph::Down />
            </summary>
            <div>
                {workspaces.iter().map(link).collect_view()}
                <a href=paths::NEW_TEAM>
                    <Icon glyph=Glyph::Plus />
                    {t!(new_team)}
                </a>
            </div>
        </details>
    }
    .into_any()
}
