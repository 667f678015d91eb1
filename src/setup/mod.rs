//! The setup assistant's tools. They explain a workspace to a person and plan changes to it; none applies anything.
//!
//! What they answer goes to a model, so it never holds a secret, a setting's value, or what a job read or wrote.

mod draft;
mod functions;
mod overview;
mod plan;
mod plan_policy;
mod starters;
mod steps;
mod why;

use std::time::Duration;

pub use draft::{CheckCondition, ProposeRule, Verified};
pub use functions::{FindFunctions, FoundFunctions};
pub use overview::{NextStep, Overview, Part, ShowOverview};
pub use plan::ProposePlan;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use starters::{FirstJobs, Starter, Starters};
pub use steps::PLANNABLE;
pub use why::{Explanation, WhyRefused};

use crate::base::{ErrorKind, Phrase, Result};
use crate::ops::audit::Record;
use crate::ops::throttle::{self, Limit};
use crate::ops::{Context, Delta};
use crate::phrase;

const AUDITED: [Limit; 1] = [Limit { attempts: 1, window: Duration::from_secs(600) }];

/// What a person is shown of the setup.
#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "View_{T}")]
pub struct View<T> {
    /// Why it holds nothing, if no person asked.
    pub empty_because: Option<Phrase>,
    #[serde(flatten)]
    pub content: T,
}

/// Whether a person is in front of it. A plugin's reading is audited.
async fn admit(cx: &mut Context) -> Result<bool> {
    let (errand, now, workspace) = (cx.errand.as_ref(), cx.now(), &cx.actor.workspace);
    if cx.actor.key.is_some() || errand.is_some_and(|errand| errand.typed.is_none()) {
        return Ok(false);
    }
    let Some((plugin, job)) = errand.and_then(|errand| Some((errand.plugin.as_ref()?, errand.job.clone()))) else {
        return Ok(true);
    };
    let record = Record::of(cx, "setup.read", Delta::new(phrase!(change_setup_read, name = plugin))).with_job(job);
    let mut conn = cx.platform.db.write(workspace.as_str()).await?;
    match throttle::attempt(&mut conn, now, &format!("setup/{workspace}/{plugin}"), &AUDITED, Phrase::duration).await {
        Err(error) if matches!(error.kind, ErrorKind::Throttled(_)) => return Ok(true),
        counted => counted?,
    }
    record.append(&mut conn, workspace).await?;
    conn.commit().await.map(|()| true)
}

/// Declares one of the lookups. Its type has a method `look`.
macro_rules! views_setup {
    ($operation:ty => $content:ty, $name:literal, $command:expr) => {
        impl $crate::ops::Operation for $operation {
            const NAME: &str = $name;
            const ACCESS: $crate::ops::Access = $crate::ops::Access::Oneself;
            const REACH: $crate::ops::Reach<Self> = $crate::ops::Reach::lookup($command);

            type Output = super::View<$content>;
        }

        impl $crate::ops::Read for $operation {
            async fn read(self, cx: &mut $crate::ops::Context) -> $crate::base::Result<Self::Output> {
                Ok(match super::admit(cx).await? {
                    true => super::View { empty_because: None, content: self.look(cx).await? },
                    false => super::View {
                        empty_because: Some($crate::phrase!(setup_needs_person)),
                        content: Default::default(),
                    },
                })
            }
        }
    };
}
use views_setup;
