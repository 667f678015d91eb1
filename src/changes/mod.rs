//! Reviewing change requests. The operation runner files them, in `ops::request`.

mod apply;
mod decide;
mod show;

pub use apply::ApplyChange;
pub use decide::{ApproveChange, RejectChange, WithdrawChange};
pub use show::{CallView, ChangeState, ChangeView, Count, CountChanges, ListChanges, ShowChange};

use crate::base::{Error, Result};
use crate::ops::pending::Pending;
use crate::ops::request::Request;
use crate::ops::{Actor, ChangeId, Context, Permission};
use crate::phrase;

/// Reviewers see every request. Everyone else, and every API key, sees only their own.
fn only_own(actor: &Actor) -> Option<String> {
    (actor.key.is_some() || !actor.permissions.contains(&Permission::ChangesReview))
        .then(|| actor.identity().to_owned())
}

async fn find(cx: &mut Context, id: &ChangeId) -> Result<Pending<Request>> {
    let own = only_own(&cx.actor);
    let request = Pending::find(cx, id).await?.filter(|request| own.is_none_or(|own| request.list == own));
    request.ok_or_else(|| Error::not_found(phrase!(error_no_change)))
}
