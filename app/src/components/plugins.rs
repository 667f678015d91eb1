//! Parts of a plugin that several pages show.

use countersign_domain::findings::{Finding, FindingKind};
use countersign_domain::ops::Operation;
use countersign_domain::plugins::{
    ApproveHost, ConnectionView, Hook, RevokeHost, SecretView, SettingType, SettingView,
};
use leptos::prelude::*;

use super::{ActionButton, AskAbout, EffectBadge, Field, Notice, Select, Tone};
use crate::web::{paths, say};

/// Each with what mends it.
#[component]
pub fn Findings(findings: Vec<Finding>) -> impl IntoView {
    let notice = |finding: Finding| {
        let about = format!("finding:{}", say(&finding.for_model()));
        let Finding { kind, plugin, text } = finding;
        let plugin = plugin.unwrap_or_default();
        let link = |pattern: &str, label: String| {
            view! { <a class="button" href=paths::named(pattern, &plugin)>{label}</a> }.into_any()
        };
        let remedy = match kind {
            FindingKind::BlockedHost { host } => {
                let fixed = || vec![("plugin", plugin.clone()), ("host", host.to_string())];
                view! {
                    <ActionButton op=ApproveHost::NAME id=format!("approve-{plugin}-{host}") label=t!(approve_host) fixed=fixed() />
                    <ActionButton op=RevokeHost::NAME id=format!("dismiss-{plugin}-{host}") label=t!(dismiss) fixed=fixed() />
                }
                .into_any()
            }
            FindingKind::ChangedDefinition => link(&format!("{}#changes", paths::PLUGIN), t!(see_the_difference)),
            FindingKind::NoOwner => link(&format!("{}#agents", paths::PLUGIN_CONFIGURE), t!(tab_configure)),
            FindingKind::StoppedCandidate { job } => link(&paths::named(paths::JOB, job.as_str()), t!(see_the_update)),
            FindingKind::BudgetNearlySpent | FindingKind::BudgetSpent if !plugin.is_empty() => {
                link(&format!("{}#agents", paths::PLUGIN_CONFIGURE), t!(tab_configure))
            }
            FindingKind::BudgetUnset | FindingKind::BudgetNearlySpent | FindingKind::BudgetSpent => {
                link(&format!("{}#budget", paths::SPEND), t!(budget))
            }
            FindingKind::ReviewerMissing => link(paths::MEMBERS, t!(tab_members)),
            FindingKind::Undelivered => link(paths::NOTIFICATIONS, t!(notifications)),
            FindingKind::RunnerUnable | FindingKind::RunnerSilent => link(paths::RUNNER_SETTINGS, t!(tab_runner)),
            FindingKind::ReplicaSilent => link(&paths::named(paths::MANUAL_PAGE, "replicas"), t!(what_to_do)),
            FindingKind::AppUpkeep { app } => link(&paths::named(paths::APP, &app), t!(open_named, name = &app)),
            FindingKind::KitUnsaved => link(&format!("{}#kit", paths::BACKUP_SETTINGS), t!(kit_panel)),
            FindingKind::SharedDisk | FindingKind::LowSpace => link(paths::BACKUP_SETTINGS, t!(place_panel)),
            FindingKind::SwitchesOffered
            | FindingKind::HighRisk
            | FindingKind::RiskyCombination
            | FindingKind::DutyPair => link(&format!("{}#may-do", paths::PLUGIN_CONFIGURE), t!(see_the_switches)),
            FindingKind::MissingSecret | FindingKind::MissingSetting | FindingKind::MissingConnection => {
                link(paths::PLUGIN_CONFIGURE, t!(tab_configure))
            }
        };
        view! { <Notice tone=Tone::Caution text=say(&text)>{remedy}<AskAbout about /></Notice> }
    };
    (!findings.is_empty())
        .then(|| view! { <div class="stack" id="findings">{findings.into_iter().map(notice).collect_view()}</div> })
}

/// A control of the setting's type, named `settings.NAME`.
#[component]
pub fn SettingField(view: SettingView) -> impl IntoView {
    let SettingView { name: label, setting, is_visible, value } = view;
    let name = format!("settings.{label}");
    let example = setting.example.map(|example| t!(for_example, example = example));
    let notes = [Some(setting.description), example, (!is_visible).then(|| t!(value_not_visible))];
    let hint = notes.into_iter().flatten().filter(|note| !note.is_empty()).collect::<Vec<_>>().join(" · ");
    let label = if setting.required { label } else { t!(optional_field, name = label) };
    let options: Vec<_> = match setting.kind {
        SettingType::Boolean => vec![("true".to_owned(), t!(yes)), ("false".to_owned(), t!(no))],
        _ => setting.choices.into_iter().map(|choice| (choice.clone(), choice)).collect(),
    };
    if options.is_empty() {
        return view! { <Field name label hint value=value.unwrap_or_default() optional=true /> }.into_any();
    }
    let options = (value.is_none() || !setting.required).then(Default::default).into_iter().chain(options).collect();
    view! { <Select name label hint options chosen=value.unwrap_or_default() /> }.into_any()
}

pub fn secret_hint(SecretView { slot, is_set, .. }: &SecretView) -> String {
    let state = match is_set {
        Some(true) => t!(secret_is_set),
        Some(false) => t!(secret_not_set),
        None => t!(state_not_visible),
    };
    if slot.description.is_empty() { state } else { format!("{} · {state}", slot.description) }
}

/// Which of the workspace's connections a plugin gets.
#[component]
pub fn ConnectionField(#[prop(into)] name: String, view: ConnectionView) -> impl IntoView {
    let ConnectionView { name: own_name, slot, choices, connection } = view;
    let label = t!(connection_called, name = own_name);
    let note = match choices {
        Some(choices) if !choices.is_empty() => {
            let options = connection
                .is_none()
                .then(Default::default)
                .into_iter()
                .chain(choices.into_iter().map(|one| (one.clone(), one)))
                .collect();
            return view! { <Select name label hint=slot.description options chosen=connection.unwrap_or_default() /> }
                .into_any();
        }
        Some(_) => {
            view! { {t!(no_connection_yet)} " " <a href=paths::CONNECTIONS>{t!(add_mail_server)}</a> }.into_any()
        }
        None => t!(state_not_visible).into_any(),
    };
    view! { <fieldset class="field"><legend>{label}</legend><p class="hint">{slot.description}</p><p class="hint">{note}</p></fieldset> }.into_any()
}

#[component]
pub fn Hooks(hooks: Vec<Hook>) -> impl IntoView {
    let row = |hook: Hook| {
        view! {
            <li>
                <div class="grow">
                    <p class="title">{hook.tool}</p>
                    <p class="muted">{t!(hook_summary, functions = hook.functions.label(), millis = u64::from(hook.timeout_ms))}</p>
                </div>
                {hook.decisions.into_iter().map(|effect| view! { <EffectBadge effect /> }).collect_view()}
            </li>
        }
    };
    (!hooks.is_empty()).then(|| {
        view! { <section class="stack" id="hooks"><h3>{t!(hooks)}</h3><ul class="rows">{hooks.into_iter().map(row).collect_view()}</ul></section> }
    })
}
