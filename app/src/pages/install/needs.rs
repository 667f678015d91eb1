use countersign_domain::ops::{Access, Permission};
use countersign_domain::plugins::SecretView;
use countersign_domain::review::{AskedGrant, Needs};
use leptos::prelude::*;

use crate::components::{Badge, Check, ConnectionField, Field, SettingField, Tone, secret_hint};
use crate::web::{say, scene};

pub(super) fn view(Needs { secrets, settings, connections, aliases, grants }: Needs) -> AnyView {
    if secrets.is_empty() && settings.is_empty() && connections.is_empty() && aliases.is_empty() && grants.is_empty() {
        return view! { <p class="muted">{t!(needs_nothing)}</p> }.into_any();
    }
    let alias = |alias: String| {
        let (label, hint) = (t!(model_for_alias, alias = &alias), t!(alias_missing));
        view! { <Field name=format!("aliases.{alias}") label hint optional=true /> }
    };
    let grant = |grant: AskedGrant| {
        let (name, label, checked) =
            (format!("accept_{}", grant.kind), say(&grant.sentence), grant.granted == Some(grant.asked));
        // Grants are taken back on the Configure tab.
        match grant.is_held {
            true => view! { <p>{label} " " <Badge tone=Tone::Good text=t!(granted) /></p> }.into_any(),
            false => view! { <Check name label checked /> }.into_any(),
        }
    };
    let grants = (!grants.is_empty())
        .then(|| view! { <fieldset class="field"><legend>{t!(grants)}</legend>{grants.into_iter().map(grant).collect_view()}</fieldset> });
    view! {
        <div class="pairs">
            {secrets.into_iter().map(secret).collect_view()}
            {settings.into_iter().map(|view| view! { <SettingField view /> }).collect_view()}
            {connections.into_iter().map(|view| view! { <ConnectionField name=format!("connections.{}", view.name) view /> }).collect_view()}
            {aliases.into_iter().map(alias).collect_view()}
        </div>
        {grants}
    }
    .into_any()
}

/// Someone who may not set it is not asked to type what would then be dropped.
fn secret(secret: SecretView) -> AnyView {
    let (name, hint) = (format!("secrets.{}", secret.name), secret_hint(&secret));
    let label = if secret.slot.required { secret.name } else { t!(optional_field, name = secret.name) };
    let denial = scene().denial(Access::Permission(Permission::SecretsWrite));
    let hint = denial.as_ref().map_or(hint.clone(), |_| format!("{hint} · {}", t!(secret_left_for_later)));
    view! { <fieldset disabled=denial.is_some()><Field name label hint kind="password" optional=true /></fieldset> }
        .into_any()
}
