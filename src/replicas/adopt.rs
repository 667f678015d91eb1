use super::Replica;
use crate::base::Result;
use crate::db::sql;
use crate::ops::{Platform, generation};
use crate::queue;

impl Replica {
    /// For one that is gone for good: all that belonged to it now belongs to this one, without what was on its disk.
    pub async fn adopt(self, platform: &Platform) -> Result<()> {
        let query = sql!(
            "SELECT workspace_id FROM apps WHERE machine = $1 UNION SELECT workspace_id FROM plugins WHERE machine = $1",
            &self.machine
        );
        for (workspace,) in query.all::<(crate::ops::WorkspaceId,)>(&mut platform.db.read()).await? {
            let mut conn = platform.db.write(workspace.as_str()).await?;
            for text in [
                "UPDATE apps SET machine = $1 WHERE machine = $2 AND workspace_id = $3",
                "UPDATE plugins SET machine = $1 WHERE machine = $2 AND workspace_id = $3",
            ] {
                sql!(text, &platform.machine, &self.machine, &workspace).execute(&mut conn).await?;
            }
            generation::raise(&mut conn, &workspace).await?;
            conn.commit().await?;
        }
        let mut conn = platform.db.write(&self.machine).await?;
        queue::hand_over(&mut conn, &self.machine, &platform.machine, None).await?;
        sql!("DELETE FROM replicas WHERE machine = $1", &self.machine).execute(&mut conn).await?;
        conn.commit().await
    }
}
