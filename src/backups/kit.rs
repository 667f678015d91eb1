//! The recovery kit: all that plain restic needs to read a workspace's backups once the server is gone.

use schemars::JsonSchema;
use serde::Deserialize;

use super::place::folder_of;
use super::{COMPLETE, Choice, Place, Shelf};
use crate::base::{Result, Secret};
use crate::connections::{Connection, Service};
use crate::db::sql;
use crate::ops::audit::Record;
use crate::ops::{Access, Context, Credentials, Delta, Excerpt, Named, Operation, Permission, Read};
use crate::phrase;

/// Gives the recovery kit, with the backups' password and the keys of their storage. Keep it away from the server.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExportKit {}

impl Operation for ExportKit {
    const NAME: &str = "backup.kit.export";
    const ACCESS: Access = Access::Permission(Permission::ConnectionsManage);
    const CREDENTIALS: Credentials = Credentials::Consent;

    type Output = Excerpt;
}

impl Read for ExportKit {
    async fn read(self, cx: &mut Context) -> Result<Excerpt> {
        // It opens every app's data and passwords.
        cx.actor.require_all(&[Permission::AppsWrite, Permission::SecretsRead].into())?;
        let (workspace, language) = (cx.actor.workspace.clone(), cx.actor.language);
        let password = Shelf::password(&cx.platform, &workspace)?;
        let mut lines =
            vec![format!("# {}\n", phrase!(kit_lead).say(language)), export("RESTIC_PASSWORD", password.expose())?];
        // The present place comes last, so that its settings hold once the file is read by a shell.
        for place in Place::used(&mut cx.conn, &workspace, None).await?.iter().rev() {
            lines.push(format!("\n# {}", place.label().say(language).replace(char::is_control, " ")));
            lines.extend(settings_for(cx, place).await?);
        }
        lines.push(format!("\n# {}\n", phrase!(kit_commands).say(language)));
        let apps = sql!("SELECT id, name FROM apps WHERE workspace_id = $1 ORDER BY name_key", &workspace);
        for (id, name) in apps.all::<(String, String)>(&mut cx.conn).await? {
            lines.push(format!(
                "# {name}\n#   restic -r \"$BACKUPS/{id}\" --no-lock restore latest --tag {COMPLETE} --target {id}"
            ));
        }

        cx.conn = cx.platform.db.write(workspace.as_str()).await?;
        Choice { has_kit: true, ..Choice::of(&mut cx.conn, &workspace).await? }.put(cx).await?;
        Record::of(cx, Self::NAME, Delta::new(phrase!(change_kit))).append(&mut cx.conn, &workspace).await?;
        std::mem::replace(&mut cx.conn, cx.platform.db.read()).commit().await?;
        Ok(Excerpt { file: "countersign-recovery-kit.txt".to_owned(), text: lines.join("\n") + "\n", next: None })
    }
}

async fn settings_for(cx: &mut Context, place: &Place) -> Result<Vec<String>> {
    let within = folder_of(&cx.actor.workspace);
    let Place::Connection(name) = place else {
        let folder = place.folder(&cx.platform).unwrap_or_default().join(within);
        return Ok(vec![export("BACKUPS", &folder.display().to_string())?]);
    };
    let Some(connection @ Connection { service: Service::S3(s3), .. }) = &Connection::find(cx, name).await? else {
        return Ok(Vec::new());
    };
    let secret = connection.own_secret(cx, Connection::PASSWORD).await?;
    Ok(vec![
        export("BACKUPS", &format!("s3:{}/{within}", connection.address()))?,
        export("AWS_DEFAULT_REGION", &s3.region)?,
        export("AWS_ACCESS_KEY_ID", &s3.key_id)?,
        export("AWS_SECRET_ACCESS_KEY", secret.as_ref().map_or("", Secret::expose))?,
    ])
}

fn export(name: &str, value: &str) -> Result<String> {
    Ok(format!("export {name}={}", shlex::try_quote(value)?))
}
