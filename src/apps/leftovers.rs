//! What the workspace has made in its storage and on its runners that belongs to no app. Each is found where it lies,
//! by our signature on it.

use std::collections::{BTreeMap, HashSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::backups::{Place, Repository, Shelf};
use crate::base::{Error, Phrase, Result};
use crate::connections::{Connection, Service};
use crate::db::sql;
use crate::jobs::Jobs;
use crate::ops::{
    Access, Actor, Command, Context, Delta, JobId, Named, Operation, Outcome, Permission, Platform, Prepare, Reach,
    Read, Target, Write,
};
use crate::queue::{self, Lease, Task};
use crate::runners::{Engine, Owned, OwnedKind};
use crate::{phrase, vault};

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Leftover {
    pub id: String,
    pub kind: LeftoverKind,
    /// What it is and where.
    pub text: Phrase,
    /// The id of the app that it was made for.
    pub app: String,
    pub bytes: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LeftoverKind {
    Backups,
    Volume,
    Container,
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
pub struct Leftovers {
    pub items: Vec<Leftover>,
    /// Why a place could not be searched, for each that could not.
    pub unsearched: Vec<Phrase>,
}

enum Thing {
    /// With its app's name.
    Shelf(Shelf, String),
    InEngine(Engine, Owned),
}

impl Thing {
    fn text(&self) -> Phrase {
        match self {
            Self::Shelf(shelf, name) => phrase!(leftover_backups, name = name, place = shelf.place.label()),
            Self::InEngine(engine, Owned { kind: OwnedKind::Volume, name, .. }) => {
                phrase!(leftover_volume, name = name, place = &engine.name)
            }
            Self::InEngine(engine, Owned { name, .. }) => {
                phrase!(leftover_container, name = name, place = &engine.name)
            }
        }
    }

    fn app(&self) -> &String {
        let (Self::Shelf(Shelf { app, .. }, _) | Self::InEngine(_, Owned { app, .. })) = self;
        app
    }

    fn id(&self) -> String {
        format!("left-{:.16}", vault::digest(serde_json::json!([self.app(), self.text()]).to_string()))
    }
}

/// Each, and why any place could not be searched.
async fn search(cx: &mut Context) -> Result<(Vec<Thing>, Vec<Phrase>)> {
    let (platform, workspace) = (&cx.platform.clone(), &cx.actor.workspace.clone());
    let mut places = Place::used(&mut cx.conn, workspace, None).await?;
    let buckets = Connection::all(cx).await?.into_iter().filter(|one| matches!(one.service, Service::S3(_)));
    let others: Vec<_> = buckets
        .map(|one| Place::Connection(one.name))
        .chain([Place::Server])
        .filter(|one| !places.contains(one))
        .collect();
    places.extend(others);
    let (mut shelves, mut things, mut unsearched) = (Vec::new(), Vec::new(), Vec::new());
    for place in places {
        shelves.extend(
            Shelf::all_at(platform, workspace, place)
                .await
                .map_err(|error| unsearched.push(error.phrase))
                .unwrap_or_default(),
        );
    }
    for name in Engine::names(cx).await? {
        let found = async {
            let engine = Engine::named(platform, workspace, &name).await?;
            engine.version().await?;
            let owned = engine
                .owned(OwnedKind::Container, None)
                .await?
                .into_iter()
                .chain(engine.owned(OwnedKind::Volume, None).await?);
            Ok::<Vec<_>, Error>(owned.map(|owned| Thing::InEngine(engine.clone(), owned)).collect())
        };
        things.extend(found.await.map_err(|error| unsearched.push(error.phrase)).unwrap_or_default());
    }
    // Read last: an app has its record before anything is made for it.
    let apps: Vec<(String,)> = sql!("SELECT id FROM apps WHERE workspace_id = $1", workspace).all(&mut cx.conn).await?;
    let apps: HashSet<String> = apps.into_iter().map(|(id,)| id).collect();
    let is_left = |id: &String| !apps.contains(id);
    things.retain(|thing| is_left(thing.app()));
    for shelf in shelves.into_iter().filter(|shelf| is_left(&shelf.app)) {
        things.extend(shelf.owner().await?.map(|name| Thing::Shelf(shelf, name)));
    }
    Ok((things, unsearched))
}

async fn find(cx: &mut Context, id: &str) -> Result<Thing> {
    let (things, unsearched) = search(cx).await?;
    let absent =
        || Error::not_found(unsearched.into_iter().next().unwrap_or(phrase!(error_no_leftover))).at("leftover");
    things.into_iter().find(|thing| thing.id() == id.trim()).ok_or_else(absent)
}

/// Learns of the backups that an app of this id has left. Answers the id if there are any.
pub(super) async fn recall(cx: &mut Context, app: &str) -> Result<Option<String>> {
    let mut found = None;
    for thing in search(cx).await?.0.into_iter().filter(|thing| thing.app() == app) {
        if let Thing::Shelf(shelf, _) = thing {
            Repository::required(&shelf).await?.refresh().await?;
            found = Some(shelf.app);
        }
    }
    Ok(found)
}

/// Lists what removed apps have left in storage or on runners, with its size.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListLeftovers {}

impl Operation for ListLeftovers {
    const NAME: &str = "leftover.list";
    const ACCESS: Access = Access::Permission(Permission::AppsWrite);
    const REACH: Reach<Self> =
        Reach::lookup(Command { name: "leftovers", fields: &[], label: || phrase!(tool_leftover_list) });

    type Output = Leftovers;
}

impl Read for ListLeftovers {
    async fn read(self, cx: &mut Context) -> Result<Leftovers> {
        let ((things, unsearched), mut items) = (search(cx).await?, Vec::new());
        let mut sizes = BTreeMap::new();
        for thing in things {
            let (kind, bytes) = match &thing {
                Thing::Shelf(shelf, _) => (LeftoverKind::Backups, shelf.bytes().await?),
                Thing::InEngine(engine, Owned { kind, name, .. }) => {
                    if !sizes.contains_key(name) {
                        sizes = engine.sizes().await?;
                    }
                    let kind = if *kind == OwnedKind::Volume { LeftoverKind::Volume } else { LeftoverKind::Container };
                    (kind, sizes.get(name).copied().unwrap_or_default())
                }
            };
            items.push(Leftover { id: thing.id(), kind, text: thing.text(), app: thing.app().clone(), bytes });
        }
        Ok(Leftovers { items, unsearched })
    }
}

/// Deletes one leftover for good. The person must tick a box to agree.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RemoveLeftover {
    /// Its `id`.
    pub leftover: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Removal {
    pub job: JobId,
}

/// What it is and where.
pub struct Located(Phrase);

impl Operation for RemoveLeftover {
    const NAME: &str = "leftover.remove";
    const ACCESS: Access = ListLeftovers::ACCESS;
    const REACH: Reach<Self> =
        Reach::card(Command { name: "discard", fields: &["leftover"], label: || phrase!(tool_leftover_remove) });

    type Output = Removal;
}

impl Prepare<RemoveLeftover> for Located {
    async fn prepare(remove: &RemoveLeftover, cx: &mut Context) -> Result<Self> {
        let thing = find(cx, &remove.leftover).await?;
        if let Thing::InEngine(engine, Owned { kind: OwnedKind::Volume, app, .. }) = &thing
            && let Some(holder) = engine.owned(OwnedKind::Container, Some(app)).await?.first()
        {
            return Err(Error::conflict(phrase!(error_leftover_in_use, name = &holder.name)));
        }
        super::Converge::require_unread(&mut cx.conn, thing.app()).await.map(|()| Self(thing.text()))
    }
}

impl Write for RemoveLeftover {
    type Prepared = Located;

    async fn preview(&self, _: &mut Context, Located(text): &Located) -> Result<Delta> {
        let id = self.leftover.trim().to_owned();
        let delta = Delta::new(phrase!(change_leftover)).on(Target { name: id.clone(), id });
        let delta = delta.asking(phrase!(effect_leftover), phrase!(button_leftover)).change(
            phrase!(field_leftover),
            text.clone(),
            None,
        );
        Ok(delta.irreversible(phrase!(tick_leftover)))
    }

    async fn apply(self, cx: &mut Context, _: Located) -> Result<Outcome<Removal>> {
        let (now, leftover) = (cx.now(), self.leftover.trim().to_owned());
        let job = Jobs::of(cx).begin(&leftover, &phrase!(change_leftover), now).await?;
        let task =
            EraseLeftover { actor: cx.actor.clone(), machine: cx.platform.machine.clone(), leftover, job: job.clone() };
        queue::enqueue(&mut cx.conn, now, &task).await.map(|()| Outcome::started(Removal { job: job.clone() }, job))
    }
}

#[derive(Serialize, Deserialize)]
pub struct EraseLeftover {
    actor: Actor,
    machine: String,
    leftover: String,
    job: JobId,
}

impl Task for EraseLeftover {
    const KIND: &str = "leftover.erase";

    type State = Platform;

    fn lane(&self) -> &str {
        &self.leftover
    }

    fn machine(&self) -> Option<&str> {
        Some(&self.machine)
    }

    async fn run(self, platform: Platform, lease: Lease) -> Result<()> {
        let mut cx = platform.context(&self.actor);
        let erased = async {
            // Found anew, which proves once more that it is ours and no app's.
            match find(&mut cx, &self.leftover).await? {
                Thing::Shelf(shelf, _) => {
                    shelf.erase().await?;
                    shelf.record(&[]).await
                }
                Thing::InEngine(engine, owned) => {
                    engine.delete(&owned).await?;
                    engine.delete_network(&owned.app).await
                }
            }
        };
        let failure = erased.await.err().map(|error| error.phrase).filter(|cause| *cause != phrase!(error_no_leftover));
        cx.conn = lease.write(self.actor.workspace.as_str()).await?;
        Jobs::of(&mut cx).finish(&self.job, failure.as_ref()).await?;
        cx.conn.commit().await
    }
}
