use countersign_domain::base::Result;
use countersign_domain::ops::Operation;
use countersign_domain::people::{AllowRunner, ListAllWorkspaces, ServerRunner, WorkspaceOnServer};
use countersign_domain::phrase;
use countersign_domain::private_hosts::{AllowHost, ListHosts, PrivateHosts};
use countersign_domain::spend::{Caps, PersonCap, ResetCap, SetCap, ShowCaps};
use leptos::prelude::*;
use strum::VariantArray;

use crate::components::{ActionButton, Badge, Field, Form, NextPage, PageHeader, Panel, Tone};
use crate::web::{Page, Scene, Section};

const CAPS_CURSOR: &str = "caps";

pub async fn page(visit: Scene) -> Result<Page> {
    let workspaces = visit.read_query::<ListAllWorkspaces>(&["cursor"]).await?;
    let caps = visit.read(ShowCaps { cursor: visit.query.get(CAPS_CURSOR).cloned() }).await?;
    let hosts = visit.read(ListHosts {}).await?;
    Ok(Page::new(phrase!(nav_server), Section::Server, move || {
        view! {
            <PageHeader title=t!(nav_server) lead=t!(server_lead) />
            <ul class="rows">{workspaces.items.into_iter().map(row).collect_view()}</ul>
            <NextPage cursor=workspaces.next />
            {caps_panel(caps)}
            {hosts_panel(hosts)}
        }
    }))
}

fn row(WorkspaceOnServer { id, name, owner, runners }: WorkspaceOnServer) -> impl IntoView {
    let switch = |runner: &ServerRunner| {
        let (is_open, name) = (runners.contains(runner), runner.label());
        let (tone, text, label) = match is_open {
            true => (Tone::Good, t!(runner_open, runner = name), t!(forbid_apps)),
            false => (Tone::Neutral, t!(runner_closed, runner = name), t!(allow_apps)),
        };
        let fixed =
            vec![("workspace", id.to_string()), ("runner", runner.to_string()), ("allowed", (!is_open).to_string())];
        view! {
            <Badge tone text />
            <ActionButton op=AllowRunner::NAME id=format!("allow-{id}-{runner}") label fixed />
        }
    };
    view! {
        <li>
            <div class="grow">
                <p class="title">{name.unwrap_or_else(|| t!(personal_workspace))}</p>
                <p class="muted">{owner}</p>
            </div>
            <div class="permits">{ServerRunner::VARIANTS.iter().map(switch).collect_view()}</div>
        </li>
    }
}

fn caps_panel(Caps { default_usd, people }: Caps) -> AnyView {
    let row = |PersonCap { person, monthly_usd, is_own, spent_usd }: PersonCap| {
        let (id, fixed) = (format!("reset-cap-{person}"), vec![("person", person.clone())]);
        view! {
            <li>
                <div class="grow">
                    <p class="title">{person}</p>
                    <p class="muted">{t!(spent_of, spent = spent_usd.to_string(), amount = monthly_usd.to_string())}</p>
                </div>
                {is_own.then(|| view! { <ActionButton op=ResetCap::NAME id label=t!(reset_cap) fixed /> })}
            </li>
        }
    };
    view! {
        <Panel id="caps" title=t!(caps)>
            <p class="muted">{t!(caps_lead, amount = default_usd.to_string())}</p>
            <ul class="rows">{people.items.into_iter().map(row).collect_view()}</ul>
            <NextPage cursor=people.next name=CAPS_CURSOR />
            <Form op=SetCap::NAME id="set-cap" says_saved=true class="inline">
                <Field name="monthly_usd" label=t!(field_cap) />
                <Field name="person" label=t!(field_only_for) kind="email" optional=true />
                <button class="button">{t!(save)}</button>
            </Form>
        </Panel>
    }
    .into_any()
}

fn hosts_panel(PrivateHosts { hosts, fixed }: PrivateHosts) -> AnyView {
    let removable = |host: String| {
        let fixed = vec![("host", host.clone()), ("allowed", false.to_string())];
        let id = format!("forbid-{host}");
        view! { <li><p class="grow title">{host}</p><ActionButton op=AllowHost::NAME id label=t!(remove_entry) fixed /></li> }
    };
    let of_environment =
        |host: String| view! { <li><p class="grow title">{host}</p><code>"COUNTERSIGN_ALLOW_HOSTS"</code></li> };
    let rows = (hosts.len() + fixed.len() > 0).then(|| {
        view! { <ul class="rows">{fixed.into_iter().map(of_environment).collect_view()} {hosts.into_iter().map(removable).collect_view()}</ul> }
    });
    view! {
        <Panel id="private-hosts" title=t!(private_hosts)>
            <p class="muted">{t!(private_hosts_lead)}</p>
            {rows}
            <Form op=AllowHost::NAME id="allow-host" class="inline" fixed=vec![("allowed", true.to_string())]>
                <Field name="host" label=t!(field_address) />
                <button class="button">{t!(private_host_allow)}</button>
            </Form>
        </Panel>
    }
    .into_any()
}
