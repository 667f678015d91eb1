//! What is set up, what looks risky, and what to do next.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::views_setup;
use crate::base::{Phrase, Result};
use crate::findings::{self, Finding, FindingKind, ListFindings};
use crate::models::KeySource;
use crate::notify::{self, Channel, Notification};
use crate::ops::outbox::EventKind;
use crate::ops::{Command, Context, Named, Permission, Read, Reviewers};
use crate::phrase;
use crate::plugins::{Installed, Setup, hub, supervisor};
use crate::policy::{Effect, Mode, Rule};
use crate::runners::{Confinement, Engine, Need, unmet};
use crate::spend::{Quota, ShowBudget};

const MAX_LINES: usize = 25;

/// What is set up in this workspace, what looks risky, and the next steps in order. A part with `needs` is left out,
/// because the person lacks that permission.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowOverview {}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
pub struct Overview {
    pub parts: Vec<Part>,
    pub risks: Vec<Phrase>,
    /// The most pressing first.
    pub next_steps: Vec<NextStep>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Part {
    pub title: Phrase,
    pub lines: Vec<Phrase>,
    pub needs: Option<Permission>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct NextStep {
    pub text: Phrase,
    /// Where in the console it is done.
    pub page: String,
}

/// One of the workspace's checks, with what to do where if it is not met.
struct Check {
    is_met: bool,
    about: Phrase,
    remedy: Phrase,
    page: &'static str,
    needs: Permission,
}

views_setup!(ShowOverview => Overview, "setup.overview", Command { name: "overview", fields: &[], label: || phrase!(tool_setup_overview) });

impl ShowOverview {
    async fn look(self, cx: &mut Context) -> Result<Overview> {
        use Permission::{FindingsRead, GovernanceRead, SettingsRead, UsageRead};
        let (setup, permissions, runners) = (Setup::of(cx).await?, cx.actor.permissions.clone(), runners(cx).await?);
        let may = |needed: Permission| permissions.contains(&needed);
        let (reviewers, budget) =
            (Reviewers::of(&mut cx.conn, &cx.actor.workspace).await?, ShowBudget {}.read(cx).await?);
        let found = if may(FindingsRead) { ListFindings::default().all(cx).await? } else { Vec::new() };
        let mut checks = checks(cx, &setup, reviewers, budget.monthly_usd.is_some()).await?;
        checks.retain(|check| may(check.needs));
        let (quotas, channels) = (Quota::all(cx).await?, Channel::all(cx).await?);

        let rules = setup.ruling.policy.rules.iter().zip(1_usize..);
        let four_eyes = if reviewers.four_eyes { phrase!(setup_four_eyes_on) } else { phrase!(setup_four_eyes_off) };
        let policy = lines_of(rules.clone(), |(rule, number)| phrase!(setup_rule, number = number, rule = brief(rule)));
        let spent = budget.spent_usd.to_string();
        let spend = budget
            .monthly_usd
            .map_or(phrase!(finding_no_budget), |limit| phrase!(spent_of, spent = spent, amount = limit.to_string()));

        let absent = hub::manifests().iter().filter(|manifest| !setup.plugins.contains_key(&manifest.name));
        let parts = [
            (phrase!(nav_plugins), None, lines_of(setup.plugins.values(), |installed| plugin(cx, installed))),
            (phrase!(agents), None, lines(setup.plugins.values().flat_map(|installed| agents(installed)))),
            (phrase!(tab_runner), Some(SettingsRead), runners),
            (phrase!(nav_policy), Some(GovernanceRead), [vec![four_eyes], policy].concat()),
            (
                phrase!(setup_limits),
                Some(UsageRead),
                lines([spend].into_iter().chain(quotas.iter().map(Quota::sentence))),
            ),
            (
                phrase!(channels),
                Some(SettingsRead),
                lines(channels.iter().map(|channel| Phrase::verbatim(&channel.name))),
            ),
            (
                phrase!(nav_findings),
                Some(FindingsRead),
                lines_of(found.iter().filter(|one| !is_risk(one)), |one| one.for_model()),
            ),
            (phrase!(setup_checks), None, lines(checks.iter().map(Check::line))),
            (
                phrase!(setup_on_hub),
                None,
                lines(absent.map(|manifest| Phrase::verbatim(&format!("{}{}", hub::PREFIX, manifest.name)))),
            ),
        ];
        let part = |(title, needs, lines): (Phrase, Option<Permission>, Vec<Phrase>)| {
            let needs = needs.filter(|needed| !may(*needed));
            Part { title, lines: if needs.is_some() { Vec::new() } else { lines }, needs }
        };

        let open = rules
            .filter(|(rule, _)| may(GovernanceRead) && allows_all(rule))
            .map(|(_, number)| phrase!(risk_allows_all, number = number));
        let is_unconfined = Confinement::of(&cx.platform).await == Confinement::Waived;
        let unconfined = (is_unconfined && may(SettingsRead)).then(|| phrase!(risk_unconfined));
        let risks = lines(
            unconfined
                .into_iter()
                .chain(open)
                .chain(found.iter().filter(|one| is_risk(one)).map(|one| one.for_model())),
        );
        let count = found.iter().filter(|one| !matches!(one.kind, FindingKind::BudgetUnset)).count();
        let mend = (count > 0)
            .then(|| NextStep { text: phrase!(next_findings, count = count), page: findings::PATH.to_owned() });
        let remedies = checks
            .into_iter()
            .filter(|check| !check.is_met)
            .map(|check| NextStep { text: check.remedy, page: check.page.to_owned() });
        Ok(Overview { parts: parts.map(part).into(), risks, next_steps: mend.into_iter().chain(remedies).collect() })
    }
}

/// No engine is asked, so that a silent one cannot hold up the home page. It is among the findings.
async fn runners(cx: &mut Context) -> Result<Vec<Phrase>> {
    let mut all: Vec<_> =
        [unmet(cx, Need::Python).await?, unmet(cx, Need::Node).await?].into_iter().flatten().collect();
    all.dedup();
    all.extend(all.is_empty().then(|| phrase!(setup_runner_ready)));
    let engines: Vec<_> = Engine::names(cx).await?.iter().map(|name| Phrase::verbatim(name)).collect();
    all.push(match engines.is_empty() {
        true => phrase!(setup_no_engine),
        false => phrase!(setup_engines, names = Phrase::first_few(engines)),
    });
    Ok(all)
}

/// In the order in which to meet them.
async fn checks(cx: &mut Context, setup: &Setup, reviewers: Reviewers, has_budget: bool) -> Result<Vec<Check>> {
    use Permission::{GovernanceRead, NotificationsManage, SettingsRead, UsageRead};
    const POLICY: &str = "/dashboard/policy";
    let has_model = KeySource::of(cx).await?.is_some();
    let has_tools = setup.plugins.values().any(|one| !one.plugin.manifest.servers.is_empty());
    let is_heard = Notification::all(cx).await?.iter().any(|rule| rule.events.contains(&EventKind::Approval));
    let has_rule = |mode: Mode| setup.ruling.policy.rules.iter().any(|rule| rule.mode == mode);
    let check = |is_met, about, remedy, page, needs| Some(Check { is_met, about, remedy, page, needs });
    let all = [
        check(has_model, phrase!(check_model), phrase!(next_model), "/dashboard/settings/assistant", SettingsRead),
        check(has_budget, phrase!(check_budget), phrase!(next_budget), "/dashboard/spend", UsageRead)
            .filter(|_| has_model),
        check(has_tools, phrase!(check_plugin), phrase!(next_plugin), "/dashboard/hub", SettingsRead),
        check(is_heard, phrase!(check_notified), phrase!(next_notified), notify::PATH, NotificationsManage)
            .filter(|_| has_tools),
        check(!has_rule(Mode::Shadow), phrase!(check_shadow), phrase!(next_shadow), POLICY, GovernanceRead)
            .filter(|_| has_tools),
        check(reviewers.four_eyes, phrase!(check_four_eyes), phrase!(next_four_eyes), POLICY, GovernanceRead)
            .filter(|_| reviewers.count > 1),
    ];
    Ok(all.into_iter().flatten().collect())
}

impl Check {
    fn line(&self) -> Phrase {
        phrase!(setup_check, about = self.about.clone(), answer = Phrase::yes_or_no(self.is_met))
    }
}

fn lines(all: impl Iterator<Item = Phrase>) -> Vec<Phrase> {
    lines_of(all, |line| line)
}

/// Only those that are shown are put into words.
fn lines_of<T>(mut all: impl Iterator<Item = T>, line: impl Fn(T) -> Phrase) -> Vec<Phrase> {
    let first: Vec<Phrase> = all.by_ref().take(MAX_LINES).map(line).collect();
    first
        .into_iter()
        .chain(Some(all.count()).filter(|more| *more > 0).map(|count| phrase!(and_more, count = count)))
        .collect()
}

/// Why a server does not start is left out, since that can quote a setting.
fn plugin(cx: &Context, Installed { plugin, functions, .. }: &Installed) -> Phrase {
    let settings = plugin.manifest.settings.keys().map(|name| Phrase::verbatim(name));
    let facts = [
        Some(phrase!(setup_plugin, name = plugin.name(), version = &plugin.manifest.version, count = functions.len())),
        (settings.len() > 0).then(|| phrase!(setup_settings, names = Phrase::first_few(settings.collect()))),
        supervisor::problem(&cx.platform, plugin).map(|_| phrase!(setup_does_not_start)),
    ];
    Phrase::list(facts.into_iter().flatten())
}

fn agents(Installed { plugin, .. }: &Installed) -> impl Iterator<Item = Phrase> {
    plugin.manifest.startable().map(|own| {
        let name = Phrase::verbatim(&format!("{}.{own}", plugin.name()));
        Phrase::list([name].into_iter().chain(plugin.owner_of(own).map(|owner| phrase!(setup_owner, owner = owner))))
    })
}

/// A rule of switches can name thousands of functions.
fn brief(rule: &Rule) -> Phrase {
    match rule.functions.iter().len() {
        ..=MAX_LINES => rule.sentence(),
        count => phrase!(rule_sentence, effect = rule.effect.label(), scope = phrase!(setup_functions, count = count)),
    }
}

fn allows_all(rule: &Rule) -> bool {
    let is_wide = rule.functions.iter().any(|selector| ["*", "destructive"].contains(&selector.to_string().as_str()));
    rule.mode == Mode::On && rule.effect == Effect::Allow && rule.is_unconditional() && is_wide
}

fn is_risk(finding: &Finding) -> bool {
    use FindingKind::{ChangedDefinition, HighRisk, NoOwner, RiskyCombination, StoppedCandidate};
    matches!(finding.kind, NoOwner | HighRisk | RiskyCombination | StoppedCandidate { .. } | ChangedDefinition)
}
