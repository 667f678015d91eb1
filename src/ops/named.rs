//! The small things that a workspace keeps by name, such as connections and aliases.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Context, Delta, Platform, WorkspaceId, secrets};
use crate::base::{Error, Name, Phrase, Result, Secret, closest};
use crate::db::{Conn, Json, sql};
use crate::{phrase, vault};

pub trait Named: Serialize + DeserializeOwned + Send + Sync {
    const KIND: &str;
    const MAX_PER_WORKSPACE: usize = 100;

    fn name(&self) -> &str;

    /// Each field and its value, as a change shows them.
    fn facts(&self) -> Vec<(Phrase, Option<Phrase>)> {
        Vec::new()
    }

    fn all(cx: &mut Context) -> impl Future<Output = Result<Vec<Self>>> + Send {
        async {
            let query = sql!(
                "SELECT body FROM named WHERE workspace_id = $1 AND kind = $2 ORDER BY name",
                &cx.actor.workspace,
                Self::KIND
            );
            Ok(query.all::<(Json<Self>,)>(&mut cx.conn).await?.into_iter().map(|(stored,)| stored.0).collect())
        }
    }

    fn find(cx: &mut Context, name: &str) -> impl Future<Output = Result<Option<Self>>> + Send {
        Self::load(&mut cx.conn, &cx.actor.workspace, name)
    }

    fn load(conn: &mut Conn, workspace: &WorkspaceId, name: &str) -> impl Future<Output = Result<Option<Self>>> + Send {
        async move {
            let query = sql!(
                "SELECT body FROM named WHERE workspace_id = $1 AND kind = $2 AND name = $3",
                workspace,
                Self::KIND,
                Name::key(name).replace('\0', ""),
            );
            Ok(query.value::<Json<Self>>(conn).await?.map(|stored| stored.0))
        }
    }

    fn named(cx: &mut Context, name: &str) -> impl Future<Output = Result<Self>> + Send {
        async {
            match Self::find(cx, name).await? {
                Some(found) => Ok(found),
                None => Err(Error::not_found(closest(name, Self::all(cx).await?.iter().map(Self::name)))),
            }
        }
    }

    /// What storing it would change.
    fn stored(&self, cx: &mut Context, title: Phrase) -> impl Future<Output = Result<Delta>> + Send {
        async {
            let before = Self::find(cx, self.name()).await?;
            if before.is_none() && Self::all(cx).await?.len() >= Self::MAX_PER_WORKSPACE {
                return Err(Error::conflict(phrase!(error_too_many_named, limit = Self::MAX_PER_WORKSPACE)));
            }
            let before = before.iter().flat_map(Self::facts).map(|(_, value)| value).chain(std::iter::repeat(None));
            Ok(self
                .facts()
                .into_iter()
                .zip(before)
                .fold(Delta::new(title), |delta, ((field, is), was)| delta.change(field, was, is)))
        }
    }

    /// The same for one that may not take another's place.
    fn added(&self, cx: &mut Context, title: Phrase) -> impl Future<Output = Result<Delta>> + Send {
        async {
            match Self::find(cx, self.name()).await? {
                Some(_) => Err(Error::conflict(phrase!(error_named_taken, name = self.name())).at("name")),
                None => self.stored(cx, title).await,
            }
        }
    }

    fn removed(&self, title: Phrase) -> Delta {
        self.facts().into_iter().fold(Delta::new(title), |delta, (field, was)| delta.change(field, was, None))
    }

    fn put(&self, cx: &mut Context) -> impl Future<Output = Result<()>> + Send {
        async move {
            let query = sql!(
                "INSERT INTO named (workspace_id, kind, name, body) VALUES ($1, $2, $3, $4)
                 ON CONFLICT (workspace_id, kind, name) DO UPDATE SET body = $4",
                &cx.actor.workspace,
                Self::KIND,
                Name::key(self.name()),
                Json(self),
            );
            cx.conn.announce(cx.actor.workspace.as_str());
            query.execute(&mut cx.conn).await.map(drop)
        }
    }

    /// With its secrets.
    fn delete(&self, cx: &mut Context) -> impl Future<Output = Result<()>> + Send {
        async {
            let workspace = &cx.actor.workspace;
            sql!("DELETE FROM secrets WHERE workspace_id = $1 AND name LIKE $2", workspace, secret_name(self, "%"))
                .execute(&mut cx.conn)
                .await?;
            let query = sql!(
                "DELETE FROM named WHERE workspace_id = $1 AND kind = $2 AND name = $3",
                workspace,
                Self::KIND,
                Name::key(self.name())
            );
            cx.conn.announce(workspace.as_str());
            query.execute(&mut cx.conn).await.map(drop)
        }
    }

    /// A blank one is none.
    fn put_secret(&self, cx: &mut Context, part: &str, secret: &Secret) -> impl Future<Output = Result<()>> + Send {
        async {
            match secret.expose().trim() {
                "" => Ok(()),
                value => secrets::put(cx, &secret_name(self, part), &value.into()).await,
            }
        }
    }

    fn secret(
        &self,
        platform: &Platform,
        conn: &mut Conn,
        workspace: &WorkspaceId,
        part: &str,
    ) -> impl Future<Output = Result<Option<Secret>>> + Send {
        async { secrets::get(platform, conn, workspace, &secret_name(self, part)).await }
    }

    fn own_secret(&self, cx: &mut Context, part: &str) -> impl Future<Output = Result<Option<Secret>>> + Send {
        self.secret(&cx.platform, &mut cx.conn, &cx.actor.workspace, part)
    }
}

/// By a hash, since a name may hold any character.
fn secret_name<T: Named>(owner: &T, part: &str) -> String {
    format!("{}/{:.32}/{part}", T::KIND, vault::digest(Name::key(owner.name())))
}

/// Declares the operation that lists all of a kind.
macro_rules! lists_named {
    ($(#[$doc:meta])* $operation:ident, $kind:ty, $name:literal, $permission:ident) => {
        $(#[$doc])*
        #[derive(serde::Deserialize, schemars::JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub struct $operation {}

        impl $crate::ops::Operation for $operation {
            const NAME: &str = $name;
            const ACCESS: $crate::ops::Access = $crate::ops::Access::Permission($crate::ops::Permission::$permission);

            type Output = $crate::ops::List<$kind>;
        }

        impl $crate::ops::Read for $operation {
            async fn read(self, cx: &mut $crate::ops::Context) -> $crate::base::Result<Self::Output> {
                <$kind as $crate::ops::Named>::all(cx).await.map($crate::ops::List::whole)
            }
        }
    };
}

/// Declares the operation that removes one by its name. `$title` makes the change's title of that name.
macro_rules! removes_named {
    ($(#[$doc:meta])* $operation:ident { $field:ident }, $kind:ty, $name:literal, $permission:ident, $title:expr) => {
        $(#[$doc])*
        #[derive(serde::Deserialize, schemars::JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub struct $operation {
            pub $field: String,
        }

        impl $crate::ops::Operation for $operation {
            const NAME: &str = $name;
            const ACCESS: $crate::ops::Access = $crate::ops::Access::Permission($crate::ops::Permission::$permission);

            type Output = $crate::ops::Nothing;
        }

        impl $crate::ops::Write for $operation {
            type Prepared = ();

            async fn preview(&self, cx: &mut $crate::ops::Context, (): &()) -> $crate::base::Result<$crate::ops::Delta> {
                let (found, title): (_, fn(&str) -> _) = (<$kind>::named(cx, &self.$field).await?, $title);
                Ok(found.removed(title(found.name())))
            }

            async fn apply(self, cx: &mut $crate::ops::Context, (): ()) -> $crate::base::Result<$crate::ops::Outcome<Self::Output>> {
                <$kind>::named(cx, &self.$field).await?.delete(cx).await?;
                Ok($crate::ops::Outcome::done($crate::ops::Nothing {}))
            }
        }
    };
}

pub(crate) use {lists_named, removes_named};
