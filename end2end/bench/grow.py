"""Copies a workspace's one app and first audit record until there are as many as asked for."""

import sqlite3
import sys

database: str = sys.argv[1]
apps: int = int(sys.argv[2])
records: int = int(sys.argv[3])

NUMBERS: str = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)"

with sqlite3.connect(database, timeout=60) as db:
    db.execute(
        f"""{NUMBERS} INSERT OR IGNORE INTO apps
        SELECT id || i, workspace_id, name || i, name_key || i, recipe, version, fingerprint, NULL, label || i, i, machine,
               NULL, audience, settings, NULL, 'stopped', 'stopped', 0, 0, data, NULL, 0, upkeep, NULL, 0, changed_at
        FROM n, (SELECT * FROM apps WHERE name = 'Radicale')""",
        [apps],
    )
    db.execute(
        f"""{NUMBERS} INSERT OR IGNORE INTO audit
        SELECT workspace_id, printf('%s%07d', id, i), at, who, who_key, via, op, delta, job, change
        FROM n, (SELECT * FROM audit WHERE op = 'app.start' ORDER BY id LIMIT 1)""",
        [records],
    )
db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
