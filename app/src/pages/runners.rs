use countersign_domain::base::Result;
use countersign_domain::ops::Operation;
use countersign_domain::phrase;
use countersign_domain::runners::{Ability, AddSshRunner, AddTlsRunner, EngineStatus, Need, RemoveRunner, ShowRunner};
use leptos::prelude::*;

use super::recipe::runtime_name;
use super::settings::SettingsHeader;
use crate::components::{ActionButton, Badge, Facts, Field, Form, Notice, Panel, TextArea, Tone};
use crate::web::{Page, Scene, Section, paths, say};

pub async fn page(visit: Scene) -> Result<Page> {
    let runner = visit.read(ShowRunner {}).await?;
    Ok(Page::new(phrase!(nav_settings), Section::Settings, move || {
        let row = |Ability { runtime, obstacle }: Ability| {
            let state = match obstacle {
                Some(obstacle) => say(&obstacle).into_any(),
                None => view! { <Badge tone=Tone::Good text=t!(runner_ready) /> }.into_any(),
            };
            (runtime_name(runtime).to_owned(), state)
        };
        let (docker, built_in): (Vec<_>, Vec<_>) =
            runner.abilities.into_iter().partition(|one| one.runtime == Need::Docker);
        let (rows, missing) =
            (built_in.into_iter().map(row).collect(), docker.into_iter().find_map(|one| one.obstacle));
        let engines = (!runner.engines.is_empty())
            .then(|| view! { <ul class="rows">{runner.engines.into_iter().map(engine).collect_view()}</ul> });
        view! {
            <SettingsHeader tab=paths::RUNNER_SETTINGS />
            <Panel id="runner" title=t!(runner_panel)>
                <p class="muted">{t!(runner_lead)}</p>
                {runner.unconfined.then(|| view! { <Notice tone=Tone::Bad text=t!(runner_unconfined) /> })}
                <Facts rows />
            </Panel>
            <Panel id="engines" title="Docker".to_owned()>
                <p class="muted">{t!(engines_lead)}</p>
                {missing.map(|missing| view! { <Notice tone=Tone::Neutral text=say(&missing) /> })}
                {engines}
            </Panel>
            {forms()}
        }
    }))
}

fn engine(EngineStatus { name, address, public_key, version, problem }: EngineStatus) -> AnyView {
    let (tone, text) =
        version.map_or((Tone::Bad, t!(status_down)), |version| (Tone::Good, format!("Docker {version}")));
    let key = public_key
        .filter(|_| problem.is_some())
        .map(|key| view! { <p>{t!(authorise_key)}</p><code class="copy">{key}</code> });
    let (id, fixed) = (format!("remove-{name}"), vec![("runner", name.clone())]);
    let removal =
        address.is_some().then(|| view! { <ActionButton op=RemoveRunner::NAME id label=t!(remove_entry) fixed /> });
    view! {
        <li class="top">
            <div class="grow">
                <p class="title">{name}</p>
                <p class="muted">{address.unwrap_or_else(|| t!(this_server))}</p>
                {problem.map(|problem| view! { <p class="muted">{say(&problem)}</p> })}
                {key}
            </div>
            <Badge tone text />
            {removal}
        </li>
    }
    .into_any()
}

fn forms() -> AnyView {
    let fields = |example: &'static str| {
        view! {
            <div class="pairs">
                <Field name="name" label=t!(field_name) />
                <Field name="address" label=t!(field_address) hint=t!(for_example, example = example) />
            </div>
        }
    };
    view! {
        <Panel id="add-ssh" title=t!(add_ssh_runner)>
            <Form op=AddSshRunner::NAME id="ssh">
                {fields("user@host.example.com")}
                <button class="button primary">{t!(add_ssh_runner)}</button>
            </Form>
        </Panel>
        <Panel id="add-tls" title=t!(add_tls_runner)>
            <p class="muted">{t!(tls_runner_lead)}</p>
            <Form op=AddTlsRunner::NAME id="tls">
                {fields("192.168.1.20:2376")}
                <TextArea name="file" label=t!(field_certificates) hint=t!(error_runner_certificates) is_secret=true />
                <button class="button">{t!(add_tls_runner)}</button>
            </Form>
        </Panel>
    }
    .into_any()
}
