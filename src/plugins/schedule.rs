//! When each scheduled trigger is next due. A plugin's rows follow it whenever it is saved.

use super::Plugin;
use crate::base::{Result, Timestamp};
use crate::db::{Conn, sql};
use crate::jobs::DUE;

/// In place of a schedule.
pub const OFF: &str = "off";

/// The first time after `time` that fits.
pub fn next_after(schedule: &str, time: Timestamp) -> Option<Timestamp> {
    let after = chrono::DateTime::from_timestamp(time.0.div_euclid(1000), 0)?;
    Some(Timestamp(schedule.parse::<croner::Cron>().ok()?.find_next_occurrence(&after, false).ok()?.timestamp_millis()))
}

impl Plugin {
    /// One that has not changed keeps its time, so that an update neither repeats nor skips it.
    pub(super) async fn save_schedules(&self, conn: &mut Conn) -> Result<()> {
        let mut wanted = self.all_schedules();
        wanted.retain(|_, schedule| schedule != OFF);
        let stored: Vec<(String, String)> =
            sql!("SELECT name, schedule FROM schedules WHERE plugin_id = $1", &self.id).all(conn).await?;
        for (name, schedule) in stored {
            if wanted.get(&name) == Some(&schedule) {
                wanted.remove(&name);
            } else {
                sql!("DELETE FROM schedules WHERE plugin_id = $1 AND name = $2", &self.id, name).execute(conn).await?;
            }
        }
        for (name, schedule) in wanted {
            let query = sql!(
                "INSERT INTO schedules (plugin_id, name, workspace_id, schedule, due_at) VALUES ($1, $2, $3, $4, 0)",
                &self.id,
                name,
                &self.workspace,
                schedule,
            );
            query.execute(conn).await?;
            conn.announce(DUE);
        }
        Ok(())
    }
}
