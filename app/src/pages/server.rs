use countersign_domain::base::Result;
use countersign_domain::ops::Operation;
use countersign_domain::people::{AllowRunner, ListAllWorkspaces, WorkspaceOnServer};
use countersign_domain::phrase;
use leptos::prelude::*;

use crate::components::{ActionButton, Badge, NextPage, PageHeader, Tone};
use crate::web::{Page, Scene, Section};

pub async fn page(visit: Scene) -> Result<Page> {
    let workspaces = visit.read_query::<ListAllWorkspaces>(&["cursor"]).await?;
    Ok(Page::new(phrase!(nav_server), Section::Server, move || {
        view! {
            <PageHeader title=t!(nav_server) lead=t!(server_lead) />
            <ul class="rows">{workspaces.items.into_iter().map(row).collect_view()}</ul>
            <NextPage cursor=workspaces.next />
        }
    }))
}

fn row(WorkspaceOnServer { id, name, owner, may_run_apps }: WorkspaceOnServer) -> impl IntoView {
    let (tone, text, label) = if may_run_apps {
        (Tone::Good, t!(field_may_run_apps), t!(forbid_apps))
    } else {
        (Tone::Neutral, t!(may_not_run_apps), t!(allow_apps))
    };
    let fixed = vec![("workspace", id.to_string()), ("allowed", (!may_run_apps).to_string())];
    view! {
        <li>
            <div class="grow">
                <p class="title">{name.unwrap_or_else(|| t!(personal_workspace))}</p>
                <p class="muted">{owner}</p>
            </div>
            <Badge tone text />
            <ActionButton op=AllowRunner::NAME id=format!("allow-{id}") label fixed />
        </li>
    }
}
