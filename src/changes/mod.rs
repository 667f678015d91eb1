//! Reviewing change requests. The operation runner files them, in `ops::request`.

mod apply;
mod decide;
mod show;

pub use apply::ApplyChange;
pub use decide::{ApproveChange, RejectChange, WithdrawChange};
pub use show::{CallView, ChangeState, ChangeView, Count, CountChanges, ListChanges, ShowChange};

use crate::base::{Error, Result};
use crate::db::sql;
use crate::ops::pending::Pending;
use crate::ops::request::Request;
use crate::ops::{ChangeId, Context, List, Permission};
use crate::phrase;

/// The requesters that the actor answers for: themself, and a person also for their API keys.
async fn own(cx: &mut Context) -> Result<Vec<String>> {
    let query = sql!(
        "SELECT id FROM credentials WHERE person_id = $1 AND key_workspace = $2",
        cx.actor.identity(),
        &cx.actor.workspace
    );
    let keys = query.all::<(String,)>(&mut cx.conn).await?.into_iter().map(|(id,)| id);
    Ok(keys.chain([cx.actor.identity().to_owned()]).collect())
}

/// Reviewers see every request. Everyone else, and every API key, sees only their own.
async fn only_own(cx: &mut Context) -> Result<Option<Vec<String>>> {
    let is_reviewer = cx.actor.key.is_none() && cx.actor.permissions.contains(&Permission::ChangesReview);
    Ok(if is_reviewer { None } else { Some(own(cx).await?) })
}

async fn find(cx: &mut Context, id: &ChangeId) -> Result<Pending<Request>> {
    let own = only_own(cx).await?;
    let request = Pending::find(cx, id).await?.filter(|request| own.is_none_or(|own| own.contains(&request.list)));
    request.ok_or_else(|| Error::not_found(phrase!(error_no_change)))
}

async fn all_waiting(cx: &mut Context) -> Result<Vec<Pending<Request>>> {
    let mut all = Pending::waiting(cx, None).await?;
    if !all.is_empty()
        && let Some(own) = only_own(cx).await?
    {
        all.retain(|request| own.contains(&request.list));
    }
    Ok(all)
}

async fn page(cx: &mut Context, cursor: Option<&str>) -> Result<List<Pending<Request>>> {
    let Some(own) = only_own(cx).await? else { return Pending::page(cx, None, cursor).await };
    let (mut all, mut has_more) = (Vec::new(), false);
    for requester in own {
        let page = Pending::<Request>::page(cx, Some(&requester), cursor).await?;
        has_more |= page.next.is_some();
        all.extend(page.items);
    }
    all.sort_by(|one, other| other.id.as_str().cmp(one.id.as_str()));
    let List { items, next } = List::page(all, |request| request.id.to_string());
    Ok(List { next: next.or(items.last().filter(|_| has_more).map(|last| last.id.to_string())), items })
}
