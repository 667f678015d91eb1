use countersign_domain::review::{ReachedHost, Reaches};
use leptos::prelude::*;

use crate::components::{Badge, Facts, Tone};
use crate::web::say;

pub(super) fn view(Reaches { hosts, open_hosts, starts, secrets }: Reaches) -> AnyView {
    let host = |ReachedHost { host, needs_approval, serves_public_files }| {
        view! {
            <p>
                <code>{host.to_string()}</code> " "
                {needs_approval.then(|| view! { <Badge tone=Tone::Caution text=t!(host_needs_approval) /> })} " "
                {serves_public_files.then(|| view! { <small>{t!(host_serves_public_files)}</small> })}
            </p>
        }
    };
    let open = |written: String| view! { <p><code>{written}</code> " " <small>{t!(host_is_open)}</small></p> };
    let hosts = if hosts.is_empty() && open_hosts.is_empty() {
        t!(reaches_nothing).into_any()
    } else {
        (hosts.into_iter().map(host).collect_view(), open_hosts.into_iter().map(open).collect_view()).into_any()
    };
    let starts = (!starts.is_empty())
        .then(|| starts.iter().map(|start| view! { <p>{say(start)}</p> }).collect_view().into_any());
    let secrets = (!secrets.is_empty()).then(|| secrets.join(", ").into_any());
    let rows = [(t!(hosts), Some(hosts)), (t!(what_starts_jobs), starts), (t!(secrets), secrets)];
    view! { <Facts rows=rows.into_iter().filter_map(|(label, value)| Some((label, value?))).collect() /> }.into_any()
}
