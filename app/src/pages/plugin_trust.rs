//! The panels of the Configure tab that say how far a plugin is trusted.

use countersign_domain::base::Phrase;
use countersign_domain::ops::Operation;
use countersign_domain::review::{
    AskedGrant, Configuration, GrantPlugin, MayDo, RevokeGrants, SetConfig, SwitchByConfig, SwitchFunctions,
};
use leptos::prelude::*;

use super::plugin_configure::this;
use crate::components::{ActionButton, Badge, Field, Form, Panel, Redraw, Tone, WhatItMayDo, Why};
use crate::web::say;

pub(super) const SWITCHES: &str = "switches";

/// Switches that the Install dialog could not show yet follow its rules, and not the configuration's.
pub(super) fn switches(may_do: MayDo, is_first_look: bool) -> AnyView {
    let (op, lead) = match is_first_look {
        true => (SwitchFunctions::NAME, t!(switches_offered_lead)),
        false => (SwitchByConfig::NAME, t!(configuration_path_lead)),
    };
    let is_moved = may_do.comparison.is_some();
    view! {
        <section class="panel review" id="may-do" data-keep=is_moved>
            <h2>{t!(may_do)}</h2>
            <p class="muted">{lead}</p>
            <Form op id=SWITCHES fixed=this([]) says_saved=true>
                <Redraw />
                <WhatItMayDo may_do />
                <Why wanted=is_moved />
                <button class="button primary" id="save-switches">{t!(save_switches)}</button>
            </Form>
        </section>
    }
    .into_any()
}

pub(super) fn grants(grants: Vec<AskedGrant>) -> Option<AnyView> {
    let row = |grant: AskedGrant| {
        let (kind, yes) = (grant.kind, || "true".to_owned());
        let grant_all = (!grant.is_held).then(|| {
            let fixed = this([]).into_iter().map(|(name, value)| (name.to_owned(), value)).chain([(format!("accept_{kind}"), yes())]);
            let fields = fixed.map(|(name, value)| view! { <input type="hidden" name=name value=value /> }).collect_view();
            view! { <Form op=GrantPlugin::NAME id=format!("grant-{kind}")>{fields}<button class="button">{t!(grant)}</button></Form> }
        });
        let granted = grant.granted.as_ref().map(|granted| {
            view! {
                <Badge tone=Tone::Good text=if grant.is_held { t!(granted) } else { t!(granted_only, names = Phrase::clone(granted)) } />
                <ActionButton op=RevokeGrants::NAME id=format!("revoke-{kind}") label=t!(revoke) fixed=this([(kind, yes())]) />
            }
        });
        view! { <li><p class="grow">{say(&grant.sentence)}</p>{granted}{grant_all}</li> }
    };
    let rows: Vec<_> = grants.into_iter().map(row).collect();
    (!rows.is_empty())
        .then(|| view! { <Panel id="grants" title=t!(grants)><ul class="rows">{rows}</ul></Panel> }.into_any())
}

pub(super) fn agents(Configuration { models, owners, budgets, schedules, .. }: Configuration) -> Option<AnyView> {
    models.first_key_value()?;
    let model = move |(agent, value): (String, String)| {
        let (owner, labels) = (
            owners.get(&agent).cloned().unwrap_or_default(),
            [t!(field_model_of, agent = &agent), t!(field_owner_of, agent = &agent)],
        );
        let ([of_model, of_owner], [model_label, owner_label]) =
            (["models", "owners"].map(|kind| format!("{kind}.{agent}")), labels);
        view! {
            <div class="pairs">
                <Field name=of_model label=model_label value />
                <Field name=of_owner label=owner_label optional=owner.is_empty() value=owner />
            </div>
        }
    };
    let schedule = |(name, value): (String, String)| {
        view! { <Field name=format!("schedules.{name}") label=t!(field_schedule_of, name = name) hint=t!(schedule_hint) value /> }
    };
    let value = budgets.monthly_usd.map(|amount| amount.to_string()).unwrap_or_default();
    let panel = view! {
        <Panel id="agents" title=t!(agents)>
            <p class="muted">{t!(configuration_path_lead)}</p>
            <Form op=SetConfig::NAME id="set-config" fixed=this([]) says_saved=true>
                {models.into_iter().map(model).collect_view()}
                {schedules.into_iter().map(schedule).collect_view()}
                <Field name="budgets.monthly_usd" label=t!(field_monthly_budget) hint=t!(budget_hint) value optional=true />
                <Why />
                <button class="button primary">{t!(save)}</button>
            </Form>
        </Panel>
    };
    Some(panel.into_any())
}
