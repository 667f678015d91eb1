/** Fills a workspace. Plugins, rules and recent calls are made through the API, and the rest is copied in the database. */

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { manyFunctions } from "../support/gateway.ts";
import type { Server } from "../support/server.ts";
import { rules } from "./gateway.ts";
import type { Person } from "./person.ts";

export type Size = { apps: number; plugins: number; rules: number; members: number; records: number };

const DAY = 86_400_000;
const SQLITE = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=600).executescript(sys.stdin.read())";

export function execute(server: Server, statements: string): void {
  const url = process.env.COUNTERSIGN_DATABASE_URL;
  if (url)
    execFileSync("psql", [url, "--quiet", "--set=ON_ERROR_STOP=1"], { input: `${statements}; ANALYZE; CHECKPOINT` });
  else {
    const input = `${statements}; PRAGMA wal_checkpoint(TRUNCATE)`;
    execFileSync("python3", ["-c", SQLITE, join(server.folder, "data/countersign.db")], { input });
  }
}

/** Inserts `columns` of one row once for each number `i` after `from`, up to `to`. */
function copies(table: string, [from, to]: number[], columns: string, original: string): string {
  return `WITH RECURSIVE n (i) AS (SELECT ${from} + 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${to})
    INSERT INTO ${table} SELECT ${columns} FROM n, (SELECT * FROM ${table} WHERE ${original} LIMIT 1) AS original`;
}

/** A copy cannot be decrypted, so these are older than the week that replay reads. */
export function oldCalls(workspace: string, range: number[], days: number): string {
  const columns = `workspace_id, 'call-00${99 - days}' || (100000000 + i), job, at - ${days * DAY}, function, verdict, sealed`;
  return copies("calls", range, columns, `workspace_id = '${workspace}' AND id > 'call-01'`);
}

export async function grow(admin: Person, from: Size, to: Size): Promise<void> {
  const [range, own] = [(what: keyof Size): number[] => [from[what], to[what]], `workspace_id = '${admin.workspace}'`];
  for (let number = from.plugins; number < to.plugins; number++)
    await admin.call("plugin.install", manyFunctions(10, `other-${number}`));
  await admin.call("policy.set", { rules: rules(to.rules), reason: "To measure" });
  const app = `id || i, workspace_id, name || i, name_key || i, recipe, version, fingerprint, NULL, label || i, i, machine, NULL,
    audience, settings, CAST(NULL AS BIGINT), 'stopped', 'stopped', 0, 0, data, NULL, 0, upkeep, NULL, 0, changed_at,
    troubled_after`;
  const person = "'person-' || i, i || email, name, password_hash, 0, language, view, familiarity, personal_workspace";
  const record =
    "workspace_id, 'audit-00' || (100000000 + i), at - 100000000 + i, who, who_key, via, op, delta, job, change, 0, rest";
  const statements = [
    copies("apps", range("apps"), app, `${own} AND name = 'Radicale'`),
    copies("people", range("members"), person, "email = 'admin@example.com'"),
    copies("members", range("members"), "workspace_id, 'person-' || i, 'member', added, withheld", own),
    copies("audit", range("records"), record, `${own} AND op = 'app.start'`),
    oldCalls(admin.workspace, range("records"), 10),
  ];
  execute(admin.server, statements.join(";"));
}
