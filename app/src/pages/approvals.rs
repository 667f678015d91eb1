use countersign_domain::base::Result;
use countersign_domain::changes::{
    ApproveChange, CallView, ChangeState, ChangeView, ListChanges, RejectChange, ShowChange, WithdrawChange,
};
use countersign_domain::ops::Operation;
use countersign_domain::ops::request::CallOutcome;
use countersign_domain::phrase;
use countersign_domain::review::Screen;
use leptos::prelude::*;

use super::install;
use super::plan::Evidence;
use crate::components::{
    ActionButton, Ago, Badge, Changes, Empty, Facts, Field, Form, Glyph, NextPage, Notice, PageHeader, Tabs, TickBox,
    Tone, via_label,
};
use crate::web::{Page, Scene, Section, Waiting, paths, say, scene};

/// A replay reads a week of calls, so the others have theirs only on their own page.
const REPLAYED: usize = 3;

pub async fn page(visit: Scene) -> Result<Page> {
    let mut waiting = Vec::new();
    for change in visit.read(ListChanges { waiting: Some(true), cursor: None }).await?.items {
        waiting.push((Evidence::load(&visit, &change, waiting.len() < REPLAYED).await, change));
    }
    let mut decided = visit.read_query::<ListChanges>(&["cursor"]).await?;
    decided.items.retain(|change| change.state != ChangeState::Waiting);
    let header = Header::load(&visit, paths::APPROVALS).await?;
    let is_busy = decided.items.iter().any(|change| change.state == ChangeState::Applying);
    let page = Page::new(phrase!(nav_approvals), Section::Approvals, move || {
        let empty = waiting.is_empty().then(|| {
            view! {
                <Empty glyph=Glyph::Inbox title=t!(approvals_empty_title) text=t!(approvals_empty_text)>
                    <a class="button" href=paths::KEYS>{t!(connect_agent)}</a>
                </Empty>
            }
        });
        let earlier = (!decided.items.is_empty()).then(|| {
            view! { <section class="stack" id="earlier"><h2>{t!(earlier)}</h2><ul class="rows">{decided.items.into_iter().map(row).collect_view()}</ul></section> }
        });
        view! {
            {header.draw()}
            {empty}
            {waiting.into_iter().map(|(evidence, change)| request(change, evidence)).collect_view()}
            {earlier}
            <NextPage cursor=decided.next />
        }
    });
    Ok(page.busy(is_busy))
}

pub async fn one(visit: Scene) -> Result<Page> {
    let change = visit.read(ShowChange { change: visit.name.clone().into() }).await?;
    let header = Header::load(&visit, paths::APPROVALS).await?;
    let (is_busy, evidence) = (change.state == ChangeState::Applying, Evidence::load(&visit, &change, true).await);
    Ok(Page::new(
        change.title.clone(),
        Section::Approvals,
        move || view! { {header.draw()} {request(change, evidence)} },
    )
    .busy(is_busy))
}

/// The two tabs, each with how much waits under it.
pub(super) struct Header {
    tab: &'static str,
    waiting: Waiting,
}

impl Header {
    pub(super) async fn load(visit: &Scene, tab: &'static str) -> Result<Self> {
        Ok(Self { tab, waiting: visit.waiting().await? })
    }

    pub(super) fn draw(self) -> impl IntoView {
        let tab = |label: String, count: usize, path: &str| {
            (if count > 0 { format!("{label} ({count})") } else { label }, path.to_owned())
        };
        let Waiting { calls, changes } = self.waiting;
        let tabs = vec![tab(t!(tab_calls), calls, paths::CALLS), tab(t!(tab_changes), changes, paths::APPROVALS)];
        view! {
            <PageHeader title=t!(nav_approvals) />
            <Tabs label=t!(nav_approvals) tabs current=self.tab />
        }
    }
}

fn row(change: ChangeView) -> impl IntoView {
    view! {
        <li>
            <div class="grow">
                <a class="title" href=paths::named(paths::CHANGE, change.id.as_str())>{say(&change.title)}</a>
                <p class="muted">{change.requester.clone()} " · " <Ago time=change.filed_at /></p>
            </div>
            {badge(&change)}
        </li>
    }
}

fn badge(change: &ChangeView) -> impl IntoView + use<> {
    let has_refusal = change.calls.iter().any(|call| matches!(call.outcome, Some(CallOutcome::Refused { .. })));
    let (tone, text) = match change.state {
        ChangeState::Waiting => (Tone::Caution, t!(request_waiting)),
        ChangeState::Applying => (Tone::Busy, t!(card_working)),
        ChangeState::Approved if has_refusal => (Tone::Bad, t!(request_approved_with_refusal)),
        ChangeState::Approved => (Tone::Good, t!(request_approved)),
        ChangeState::Rejected => (Tone::Neutral, t!(request_rejected)),
        ChangeState::Withdrawn => (Tone::Neutral, t!(request_withdrawn)),
        ChangeState::Expired => (Tone::Neutral, t!(card_expired)),
    };
    view! { <Badge tone text /> }
}

fn request(change: ChangeView, mut evidence: Evidence) -> AnyView {
    let mut reviews = std::mem::take(&mut evidence.reviews).into_iter();
    let class = if change.plan.is_some() { "rows numbered" } else { "rows" };
    let is_waiting = change.state == ChangeState::Waiting;
    let quoted = |text: &String| view! { <blockquote>{text.clone()}</blockquote> }.into_any();
    let by = |who: String, time| view! { {who} " · " <Ago time /> }.into_any();
    let mut rows =
        vec![(t!(field_requester), by(format!("{} · {}", change.requester, via_label(change.via)), change.filed_at))];
    rows.extend(change.reason.as_ref().map(|reason| (t!(field_their_reason), quoted(reason))));
    rows.extend(is_waiting.then(|| (t!(field_expires), view! { <Ago time=change.expires_at /> }.into_any())));
    if let Some(decision) = &change.decision {
        let mark = if decision.self_approved { format!(" · {}", t!(self_approved)) } else { String::new() };
        rows.push((t!(field_decided_by), by(format!("{}{mark}", decision.who), decision.at)));
        rows.extend(decision.note.as_ref().map(|note| (t!(field_note), quoted(note))));
    }
    view! {
        <article class="panel request" id=change.id.to_string() aria-label=say(&change.title)>
            <header><h2>{say(&change.title)}</h2> {badge(&change)}</header>
            <Facts rows />
            {(is_waiting && change.has_moved).then(|| view! { <Notice tone=Tone::Caution text=t!(request_has_moved) /> })}
            <ol class=class>{change.calls.iter().map(|one| call(one, is_waiting, reviews.next().flatten())).collect_view()}</ol>
            {evidence.view()}
            {is_waiting.then(|| view! { <Answers change=change.clone() /> })}
        </article>
    }
    .into_any()
}

fn call(call: &CallView, is_waiting: bool, review: Option<Screen>) -> impl IntoView + use<> {
    let lacking = call.permission.filter(|permission| is_waiting && !scene().actor.permissions.contains(permission));
    let refusal = match &call.outcome {
        Some(CallOutcome::Refused { reason }) => Some(t!(call_refused, reason = reason.clone())),
        _ => call.obstacle.as_ref().map(|obstacle| t!(call_would_be_refused, reason = obstacle.clone())),
    };
    let refusal = refusal.or(lacking.map(|permission| {
        t!(call_would_be_refused, reason = phrase!(error_permission, permission = permission.to_string()))
    }));
    view! {
        <li class="top">
            <div class="grow">
                <p class="title">{say(&call.delta.title)}</p>
                <p>{call.delta.effect.as_ref().map(say)}</p>
                <Changes changes=call.delta.changes.clone() />
                {review.map(install::in_brief)}
                <p class="muted">{call.permission.map(|permission| t!(call_needs, permission = permission.to_string()))}</p>
                {refusal.map(|text| view! { <Notice tone=Tone::Bad text /> })}
            </div>
            {matches!(call.outcome, Some(CallOutcome::Applied { .. })).then(|| view! { <Badge tone=Tone::Good text=t!(call_applied) /> })}
        </li>
    }
}

#[component]
fn Answers(change: ChangeView) -> impl IntoView {
    let (this, tick_box) = (|| vec![("change", change.id.to_string())], change.tick_box());
    let (next, rejected, withdrawn) = (paths::named(paths::CHANGE, change.id.as_str()), this(), this());
    let approved = [this(), vec![("digest", change.digest.clone())]].concat();
    let needs_other = change.is_own && change.needs_second_admin;
    let is_void = change.calls.iter().all(|call| call.obstacle.is_some());
    let class = if tick_box.is_some() { "button danger" } else { "button primary" };
    view! {
        // With the digest in its id, the form is made anew and its box cleared when the request moves.
        <Form op=ApproveChange::NAME id=format!("approve-{}", change.digest) fixed=approved next=next.clone()>
            {tick_box.map(|text| view! { <TickBox text /> })}
            <button class=class disabled={needs_other || is_void}>{t!(approve)}</button>
            {is_void.then(|| view! { <p class="hint">{t!(request_is_void)}</p> })}
            {needs_other.then(|| view! { <p class="hint">{t!(error_own_request)}</p> })}
        </Form>
        <Form op=RejectChange::NAME id=format!("reject-{}", change.id) fixed=rejected next=next class="inline">
            <Field name="note" label=t!(field_note_optional) optional=true />
            <button class="button">{t!(reject)}</button>
        </Form>
        {change.may_withdraw.then(|| view! { <ActionButton op=WithdrawChange::NAME id=format!("withdraw-{}", change.id) label=t!(withdraw) fixed=withdrawn /> })}
    }
    .into_any()
}
