use countersign_domain::base::Result;
use countersign_domain::gateway::{
    AllowanceView, ApproveCall, DenyCall, EndAllowance, HeldCall, HeldState, ListAllowances, ListCalls, ShowCall,
};
use countersign_domain::ops::{Access, Operation, Permission};
use countersign_domain::phrase;
use leptos::prelude::*;

use super::approvals::Header;
use crate::components::{
    ActionButton, Ago, Arguments, Badge, Empty, Facts, Field, Form, Glyph, NextPage, Notice, Tone,
};
use crate::web::{Page, Scene, Section, paths, say, scene};

pub async fn page(visit: Scene) -> Result<Page> {
    let header = Header::load(&visit, paths::CALLS).await?;
    let waiting = visit.read(ListCalls::default()).await?.items;
    let allowances = visit.read(ListAllowances {}).await?.items;
    let mut earlier = visit.read(ListCalls { all: Some(true), cursor: visit.query.get("cursor").cloned() }).await?;
    earlier.items.retain(|call| call.state != HeldState::Waiting);
    Ok(Page::new(phrase!(nav_approvals), Section::Approvals, move || {
        let empty = waiting.is_empty().then(|| {
            view! {
                <Empty glyph=Glyph::Inbox title=t!(approvals_empty_title) text=t!(calls_empty_text)>
                    <a class="button" href=paths::CONNECT>{t!(connect_agent)}</a>
                </Empty>
            }
        });
        let rows = (!earlier.items.is_empty()).then(|| {
            view! { <section class="stack" id="earlier"><h2>{t!(earlier)}</h2><ul class="rows">{earlier.items.into_iter().map(row).collect_view()}</ul></section> }
        });
        let allowed = (!allowances.is_empty()).then(|| {
            view! { <section class="stack" id="allowances"><h2>{t!(allowances)}</h2><ul class="rows">{allowances.into_iter().map(allowance).collect_view()}</ul></section> }
        });
        view! { {header.draw()} {empty} {waiting.into_iter().map(held).collect_view()} {allowed} {rows} <NextPage cursor=earlier.next /> }
    }))
}

pub async fn one(visit: Scene) -> Result<Page> {
    let (header, call) =
        (Header::load(&visit, paths::CALLS).await?, visit.read(ShowCall { call: visit.name.clone().into() }).await?);
    Ok(Page::new(phrase!(nav_approvals), Section::Approvals, move || view! { {header.draw()} {held(call)} }))
}

pub(super) fn badge(state: HeldState) -> impl IntoView {
    let (tone, text) = match state {
        HeldState::Waiting => (Tone::Caution, t!(request_waiting)),
        HeldState::Approved => (Tone::Good, t!(held_approved)),
        HeldState::Used => (Tone::Good, t!(held_used)),
        HeldState::Denied => (Tone::Bad, t!(held_denied)),
        HeldState::Withdrawn => (Tone::Neutral, t!(request_withdrawn)),
        HeldState::Expired => (Tone::Neutral, t!(card_expired)),
    };
    view! { <Badge tone text /> }
}

fn allowance(AllowanceView { id, function, caller, who, expires_at }: AllowanceView) -> impl IntoView {
    view! {
        <li>
            <div class="grow">
                <p class="title">{function}</p>
                <p class="muted">{caller}</p>
                <p class="muted">{t!(field_decided_by)} ": " {who}</p>
                <p class="muted">{t!(field_expires)} ": " <Ago time=expires_at /></p>
            </div>
            <ActionButton op=EndAllowance::NAME id=format!("end-{id}") label=t!(end_allowance) fixed=vec![("allowance", id.to_string())] />
        </li>
    }
}

fn row(call: HeldCall) -> impl IntoView {
    view! {
        <li>
            <div class="grow">
                <a class="title" href=paths::named(paths::CALL, call.id.as_str())>{call.function}</a>
                <p class="muted">{call.caller.name} " · " <Ago time=call.at /></p>
            </div>
            {call.setback.map(|_| view! { <Badge tone=Tone::Bad text=t!(outcome_not_sent) /> })}
            {badge(call.state)}
        </li>
    }
}

fn held(call: HeldCall) -> AnyView {
    let is_waiting = call.state == HeldState::Waiting;
    let mut rows = vec![
        (t!(field_caller), view! { {call.caller.to_string()} " · " <Ago time=call.at /> }.into_any()),
        (t!(field_why_it_asks), say(&call.reason).into_any()),
        (t!(field_job), view! { <a href=paths::named(paths::JOB, call.job.as_str())>{t!(see_the_job)}</a> }.into_any()),
    ];
    rows.extend(is_waiting.then(|| (t!(field_expires), view! { <Ago time=call.expires_at /> }.into_any())));
    if let Some(answer) = call.answer.clone() {
        rows.push((t!(field_decided_by), view! { {answer.who} " · " <Ago time=answer.at /> }.into_any()));
        rows.extend(answer.note.map(|note| (t!(field_reason), note.into_any())));
    }
    view! {
        <article class="panel request" id=call.id.to_string() aria-label=call.function.clone()>
            <header><h2>{call.function.clone()}</h2> {badge(call.state)}</header>
            <Facts rows />
            {call.setback.as_ref().map(|cause| view! { <Notice tone=Tone::Bad text=t!(held_setback, cause = cause.clone()) /> })}
            <Arguments arguments=call.arguments.clone() />
            {is_waiting.then(|| answers(&call))}
        </article>
    }
    .into_any()
}

fn answers(call: &HeldCall) -> AnyView {
    let (id, this) = (&call.id, || vec![("call", call.id.to_string())]);
    let denial = scene().denial(Access::Permission(Permission::CallsApprove)).filter(|_| call.needs_approver);
    let for_an_hour = (!call.needs_approver).then(|| {
        let fixed = [this(), vec![("for_an_hour", "true".to_owned())]].concat();
        view! { <ActionButton op=ApproveCall::NAME id=format!("allow-{id}") label=t!(allow_for_an_hour) fixed /> }
    });
    view! {
        <fieldset class="actions" disabled=denial.is_some()>
            <ActionButton op=ApproveCall::NAME id=format!("approve-{id}") label=t!(approve) fixed=this() class="button primary" />
            {for_an_hour}
        </fieldset>
        {denial.map(|reason| view! { <p class="hint">{reason}</p> })}
        <Form op=DenyCall::NAME id=format!("deny-{id}") fixed=this() class="inline">
            <Field name="reason" label=t!(field_reason_for_caller) optional=true />
            <button class="button">{t!(deny)}</button>
        </Form>
    }
    .into_any()
}
