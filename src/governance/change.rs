//! What every change to the policy has in common: it is checked, compared, and stored as a new version.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;
use similar::DiffTag;
use similar::algorithms::{Capture, Compact, Replace, myers};

use super::check;
use crate::base::{Error, Phrase, Result};
use crate::ops::{Context, Delta, Operation, Outcome, Prepare, Scrutiny, Write, generation};
use crate::phrase;
use crate::plugins::Setup;
use crate::policy::{Author, Comparison, Duty, Policy, Rule, Version};

/// An operation that makes a new policy from the one in force.
pub trait Edit: Operation<Output = Saved> + Clone {
    /// Who must agree if it loosens.
    const SCRUTINY: Scrutiny = Scrutiny::Policy;

    fn edit(&self, cx: &mut Context, setup: &Setup, policy: &mut Policy) -> impl Future<Output = Result<()>> + Send;

    /// The version that the person was looking at, if the edit makes sense for no other.
    fn base(&mut self) -> Option<&mut Option<i64>> {
        None
    }

    /// Whether it loosens something that is not in the policy.
    fn loosens_besides(&self, _: &Setup) -> bool {
        false
    }

    /// What else it changes, in the same transaction.
    fn then(&self, _: &mut Context) -> impl Future<Output = Result<()>> + Send {
        async { Ok(()) }
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Saved {
    pub version: i64,
    /// To the version before.
    pub comparison: Comparison,
}

/// The policy that an edit makes of one version.
#[derive(Clone)]
pub struct Draft {
    generation: i64,
    base: i64,
    before: Arc<Policy>,
    pub(super) after: Arc<Policy>,
    pub(super) comparison: Comparison,
}

impl<E: Edit> Prepare<E> for Draft {
    async fn prepare(edit: &E, cx: &mut Context) -> Result<Self> {
        let setup = Setup::of(cx).await?;
        let (base, before) = (setup.ruling.version, Arc::clone(&setup.ruling.policy));
        require_base(edit.clone().base().and_then(|seen| *seen), &setup)?;
        let mut after = Policy::clone(&before);
        edit.edit(cx, &setup, &mut after).await?;
        let loosens = edit.loosens_besides(&setup);
        // A thousand new conditions take a second or two.
        tokio::task::spawn_blocking(move || {
            check::policy(&mut after, &setup)?;
            let comparison = if loosens { Comparison::Looser } else { setup.compare(&before, &after, None) };
            Ok(Self { generation: setup.generation, base, before, after: after.into(), comparison })
        })
        .await?
    }
}

impl<E: Edit> Write for E {
    type Prepared = Draft;

    fn pin(&mut self, draft: &Draft) {
        self.base().into_iter().for_each(|base| *base = Some(draft.base));
    }

    async fn preview(&self, cx: &mut Context, draft: &Draft) -> Result<Delta> {
        Ok(draft.clone().refreshed(self, cx).await?.delta(E::SCRUTINY))
    }

    async fn apply(self, cx: &mut Context, draft: Draft) -> Result<Outcome<Saved>> {
        let Draft { base: mut version, before, after, comparison, .. } = draft.refreshed(&self, cx).await?;
        if before != after {
            let by = Author { who: &cx.actor.signature(), at: cx.now(), reason: cx.reason.as_deref() };
            version = Version::store(&mut cx.conn, &cx.actor.workspace, &after, by).await?;
        }
        self.then(cx).await?;
        Ok(Outcome::done(Saved { version, comparison }))
    }
}

pub(super) fn require_base(seen: Option<i64>, setup: &Setup) -> Result<()> {
    if seen.is_some_and(|seen| seen != setup.ruling.version) {
        Err(Error::conflict(phrase!(error_policy_moved)))
    } else {
        Ok(())
    }
}

impl Draft {
    /// It was made before the transaction began, and is made again if anything has changed since.
    async fn refreshed(self, edit: &impl Edit, cx: &mut Context) -> Result<Self> {
        match generation::of(&mut cx.conn, &cx.actor.workspace).await? {
            Some(generation) if generation == self.generation => Ok(self),
            _ => Self::prepare(edit, cx).await,
        }
    }

    fn delta(&self, scrutiny: Scrutiny) -> Delta {
        let Self { before, after, comparison, .. } = self;
        let delta = Delta::new(phrase!(change_policy, comparison = comparison.label()));
        with_differences(delta, before, after).under((*comparison == Comparison::Looser).then_some(scrutiny))
    }
}

pub(super) fn with_differences(mut delta: Delta, before: &Policy, after: &Policy) -> Delta {
    let (was, is) = (&before.rules, &after.rules);
    let mut steps = Compact::new(Replace::new(Capture::new()), was, is);
    let Ok(()) = myers::diff(&mut steps, was, 0..was.len(), is, 0..is.len());
    for step in steps.into_inner().into_inner().into_ops() {
        let (tag, mut old, mut new) = step.as_tag_tuple();
        while let (old, new) = (old.next(), new.next())
            && let Some(position) = new.or(old).filter(|_| tag != DiffTag::Equal)
        {
            let sentence = |policy: &Policy, at: Option<usize>| policy.rules.get(at?).map(Rule::sentence);
            delta =
                delta.change(phrase!(rule_number, number = position + 1), sentence(before, old), sentence(after, new));
        }
    }
    for name in before.labels.keys().chain(after.labels.keys().filter(|name| !before.labels.contains_key(*name))) {
        let label = |policy: &Policy| policy.labels.get(name).map(|traits| traits.label());
        delta = delta.change(Phrase::verbatim(name), label(before), label(after));
    }
    let only_in = |one: &'_ Policy, other: &Policy| {
        one.duties.iter().filter(|duty| !other.duties.contains(duty)).map(Duty::sentence).collect::<Vec<_>>()
    };
    let removed = only_in(before, after).into_iter().map(|duty| (Some(duty), None));
    for (was, is) in removed.chain(only_in(after, before).into_iter().map(|duty| (None, Some(duty)))) {
        delta = delta.change(phrase!(duty_rule), was, is);
    }
    delta
}
