use countersign_domain::base::Result;
use countersign_domain::governance::{ExportPolicy, ImportPolicy, ListVersions, RestorePolicy, ShowPolicy};
use countersign_domain::ops::Operation;
use countersign_domain::phrase;
use countersign_domain::policy::Version;
use leptos::prelude::*;

use super::policy::{PolicyHeader, rule_list};
use crate::components::{Ago, Changes, Form, NextPage, Panel, TextArea, Why};
use crate::web::{Page, Scene, Section, paths};

pub async fn page(visit: Scene) -> Result<Page> {
    let versions = visit.read_query::<ListVersions>(&["cursor"]).await?;
    let chosen = match visit.query.contains_key("version") {
        true => Some(visit.read_query::<ShowPolicy>(&["version"]).await?),
        false => None,
    };
    Ok(Page::new(phrase!(nav_policy), Section::Policy, move || {
        let chosen = chosen.map(|shown| {
            view! {
                <Panel id="version" title=t!(version_number, number = shown.version.unsigned_abs())>
                    <Changes changes=shown.changes />
                    {(!shown.policy.rules.is_empty()).then(|| rule_list(&shown.policy.rules, false))}
                    <Form op=RestorePolicy::NAME id="restore" fixed=vec![("version", shown.version.to_string())] next=paths::POLICY>
                        <Why />
                        <button class="button">{t!(restore_version)}</button>
                    </Form>
                </Panel>
            }
        });
        view! {
            <PolicyHeader tab=paths::POLICY_HISTORY />
            {chosen}
            <ul class="rows">{versions.items.into_iter().map(row).collect_view()}</ul>
            <NextPage cursor=versions.next />
            <Panel id="file" title=t!(policy_as_file)>
                <p><a class="button" href=paths::named(paths::DOWNLOAD, ExportPolicy::NAME) download>{t!(export_as, format = "YAML")}</a></p>
                <Form op=ImportPolicy::NAME id="import" next=paths::POLICY>
                    <TextArea name="file" label=t!(field_yaml) hint=t!(import_hint) />
                    <Why />
                    <button class="button">{t!(import_policy)}</button>
                </Form>
            </Panel>
        }
    }))
}

fn row(Version { version, who, at, reason }: Version) -> impl IntoView {
    view! {
        <li>
            <div class="grow">
                <a class="title" href=paths::with_query(paths::POLICY_HISTORY, &[("version", &version.to_string())])>
                    {t!(version_number, number = version.unsigned_abs())}
                </a>
                <p class="muted">{who} {reason.map(|reason| format!(" · {reason}"))}</p>
            </div>
            <Ago time=at />
        </li>
    }
}
