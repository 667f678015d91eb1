//! What models cost, and the budget and quotas that bound it.

use countersign_domain::base::{Cost, Result};
use countersign_domain::ops::Operation;
use countersign_domain::phrase;
use countersign_domain::spend::{
    BudgetStatus, Counted, Level, ListQuotas, Per, QuotaStatus, RemoveQuota, SetBudget, SetQuota, Share, ShowSpend,
    Spend,
};
use leptos::prelude::*;
use strum::VariantArray;

use crate::components::{ActionButton, Badge, Field, Form, PageHeader, Panel, Select, Tone};
use crate::web::{Page, Scene, Section, paths, say};

const BAR_HEIGHT: f64 = 96.0;

pub async fn page(visit: Scene) -> Result<Page> {
    let (spend, quotas) = (visit.read_query::<ShowSpend>(&["month"]).await?, visit.read(ListQuotas {}).await?.items);
    let topic = ShowSpend::topic(&visit.actor.workspace);
    let page = Page::new(phrase!(nav_spend), Section::Spend, move || {
        let Spend { month, previous_month, budget, total, by_day, by_agent, by_person, by_model } = spend;
        let earlier = paths::with_query(paths::SPEND, &[("month", &previous_month)]);
        let summary = t!(spend_summary, calls = total.calls.unsigned_abs(), tokens = total.tokens.unsigned_abs());
        view! {
            <PageHeader title=t!(nav_spend) lead=t!(spend_lead)>
                <a class="button" href=earlier>"← " {previous_month}</a>
                {visit.query.contains_key("month").then(|| view! { <a class="button" href=paths::SPEND>{t!(this_month)}</a> })}
            </PageHeader>
            <section class="panel" id="month">
                <h2>{month}</h2>
                <p><b class="figure">{total.cost_usd.to_string()}</b> " " <span class="muted">{summary}</span></p>
                {chart(&by_day)}
            </section>
            {(total.calls > 0).then(|| view! {
                <div class="tiles" id="shares">
                    {shares(t!(by_agent), by_agent, t!(assistant))}
                    {shares(t!(by_person), by_person, t!(unattended))}
                    {shares(t!(by_model), by_model, String::new())}
                </div>
            })}
            {budget_panel(budget)}
            {quotas_panel(quotas)}
        }
    });
    Ok(page.watching(topic))
}

fn chart(days: &[Share]) -> AnyView {
    let most = days.iter().map(|day| day.cost_usd).max().unwrap_or_default().dollars();
    let bar = |(day, number): (&Share, usize)| {
        let height = if day.cost_usd == Cost(0) { 0.0 } else { (day.cost_usd.dollars() / most * BAR_HEIGHT).max(2.0) };
        let label = format!("{}: {}", day.name, day.cost_usd);
        view! {
            <li title=label.clone()>
                <svg height=BAR_HEIGHT role="img" aria-label=label.clone()><rect data-tone="busy" width="100%" y=BAR_HEIGHT - height height=height /></svg>
                <span>{(number % 7 == 1).then_some(number)}</span>
            </li>
        }
    };
    view! { <ol class="chart dense" aria-label=t!(by_day)>{days.iter().zip(1..).map(bar).collect_view()}</ol> }
        .into_any()
}

fn shares(title: String, shares: Vec<Share>, unnamed: String) -> AnyView {
    let row = |share: Share| view! { <dt>{if share.name.is_empty() { unnamed.clone() } else { share.name }}</dt><dd>{share.cost_usd.to_string()}</dd> };
    let rows = shares.into_iter().map(row).collect_view();
    view! { <section class="tile"><h2>{title}</h2><dl class="shares">{rows}</dl></section> }.into_any()
}

fn budget_panel(BudgetStatus { monthly_usd, spent_usd, level }: BudgetStatus) -> AnyView {
    let state = monthly_usd.map(|limit| {
        let (tone, text) = match level {
            Level::Fine => (Tone::Good, t!(within_budget)),
            Level::NearlySpent => (Tone::Caution, t!(nearly_spent)),
            Level::Spent => (Tone::Bad, t!(all_spent)),
        };
        let used = t!(spent_of, spent = spent_usd.to_string(), amount = limit.to_string());
        view! {
            <p>{used.clone()} " " <Badge tone text /></p>
            <progress data-tone=tone.to_string() aria-label=used value=spent_usd.dollars() max=Cost::from(limit).dollars()></progress>
        }
    });
    let value = monthly_usd.map(|amount| amount.to_string()).unwrap_or_default();
    view! {
        <Panel id="budget" title=t!(budget)>
            <p class="muted">{t!(budget_lead)}</p>
            {state}
            <Form op=SetBudget::NAME id="set-budget" says_saved=true class="inline">
                <Field name="monthly_usd" label=t!(field_monthly_budget) value optional=true />
                <button class="button primary">{t!(save)}</button>
            </Form>
        </Panel>
    }
    .into_any()
}

fn quotas_panel(quotas: Vec<QuotaStatus>) -> AnyView {
    let row = |QuotaStatus { quota, used }: QuotaStatus| {
        let (id, fixed) = (format!("remove-{}", quota.name), vec![("name", quota.name.clone())]);
        view! {
            <li>
                <p class="grow">{say(&quota.sentence())}</p>
                <span class="muted">{t!(used_today, count = used.unsigned_abs())}</span>
                <ActionButton op=RemoveQuota::NAME id label=t!(remove_entry) fixed />
            </li>
        }
    };
    let counts = Counted::VARIANTS.iter().map(|one| (one.to_string(), say(&one.label()))).collect();
    let whom = Per::VARIANTS.iter().map(|one| (one.to_string(), say(&one.label()))).collect();
    view! {
        <Panel id="quotas" title=t!(quotas)>
            <p class="muted">{t!(quotas_lead)}</p>
            <ul class="rows">{quotas.into_iter().map(row).collect_view()}</ul>
            <Form op=SetQuota::NAME id="set-quota">
                <div class="pairs">
                    <Select name="counts" label=t!(field_counts) options=counts />
                    <Field name="per_day" label=t!(field_per_day) kind="number" />
                    <Select name="per" label=t!(field_for) options=whom />
                    <Field name="only" label=t!(field_only_for) hint=t!(error_quota_only) optional=true />
                </div>
                <button class="button">{t!(set_quota)}</button>
            </Form>
        </Panel>
    }
    .into_any()
}
