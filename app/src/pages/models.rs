//! The panels of the AI tab for providers and aliases.

use countersign_domain::models::{AddProvider, Alias, Provider, RemoveAlias, RemoveProvider, SeedAliases, SetAlias};
use countersign_domain::ops::Operation;
use leptos::prelude::*;

use crate::components::{ActionButton, Field, Form, Panel};

pub(super) fn providers(providers: Vec<Provider>) -> AnyView {
    let row = |Provider { name, url, models, .. }: Provider| {
        let (id, fixed) = (format!("remove-provider-{name}"), vec![("name", name.clone())]);
        view! {
            <li>
                <div class="grow"><p class="title">{name}</p><p class="muted clamped">{url} " · " {models.join(", ")}</p></div>
                <ActionButton op=RemoveProvider::NAME id label=t!(remove_entry) fixed />
            </li>
        }
    };
    view! {
        <Panel id="providers" title=t!(providers)>
            <p class="muted">{t!(providers_lead)}</p>
            <ul class="rows">{providers.into_iter().map(row).collect_view()}</ul>
            <details class="more" id="new-provider">
                <summary>{t!(add_provider)}</summary>
                <div>
                    <Form op=AddProvider::NAME id="add-provider">
                        <Field name="name" label=t!(field_name) hint=t!(for_example, example = "ollama") />
                        <Field name="url" label=t!(field_address) hint=t!(provider_url_hint) />
                        <Field name="key" label=t!(field_provider_key) kind="password" optional=true />
                        <div class="pairs">
                            <Field name="input_usd" label=t!(field_input_price) optional=true />
                            <Field name="output_usd" label=t!(field_output_price) optional=true />
                        </div>
                        <button class="button">{t!(save)}</button>
                    </Form>
                </div>
            </details>
        </Panel>
    }
    .into_any()
}

pub(super) fn aliases(aliases: Vec<Alias>, can_seed: bool) -> AnyView {
    let lacks_one = Alias::STANDARD.iter().any(|name| aliases.iter().all(|one| one.alias != *name));
    let row = |one: Alias| {
        let (id, fixed, target) =
            (format!("remove-alias-{}", one.alias), vec![("alias", one.alias.clone())], one.target());
        view! {
            <li>
                <div class="grow"><p class="title">{one.alias}</p><p class="muted">{target}</p></div>
                <ActionButton op=RemoveAlias::NAME id label=t!(remove_entry) fixed />
            </li>
        }
    };
    view! {
        <Panel id="aliases" title=t!(model_aliases)>
            <p class="muted">{t!(aliases_lead)}</p>
            <ul class="rows">{aliases.into_iter().map(row).collect_view()}</ul>
            <Form op=SetAlias::NAME id="set-alias" class="inline">
                <Field name="alias" label=t!(field_alias) />
                <Field name="model" label=t!(field_model) />
                <button class="button">{t!(set_alias)}</button>
            </Form>
            {(can_seed && lacks_one).then(|| view! { <ActionButton op=SeedAliases::NAME id="seed" label=t!(change_alias_seed) /> })}
        </Panel>
    }
    .into_any()
}
