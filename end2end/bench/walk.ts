/** Every page and read, and the writes that touch what grows, in a small workspace and in one ten times its size. */

import { manyFunctions } from "../support/gateway.ts";
import { everyPage } from "../support/pages.ts";
import { load, startEcho } from "./gateway.ts";
import { execute, grow, oldCalls, type Size } from "./grow.ts";
import { beginTable, milliseconds, percentiles, report } from "./measure.ts";
import { type Person, send } from "./person.ts";

type Step = [string, (round: number) => unknown];

const NOTHING: Size = { apps: 1, plugins: 1, rules: 0, members: 1, records: 0 };
const SMALL: Size = { apps: 20, plugins: 20, rules: 100, members: 50, records: 100_000 };
const LARGE: Size = { apps: 200, plugins: 200, rules: 995, members: 500, records: 1_000_000 };
/** Each asks an outside service, or has a table of its own. */
const LEFT_OUT = ["link.read", "connection.test", "policy.replay"];
/** For three sizes that is 96 invitations, and 100 may be made in an hour. */
const [PASSES, ROUNDS] = [4, 8];
const ROWS_SHOWN = Number(process.env.ROWS ?? 12);

async function steps(admin: Person, key: string): Promise<Step[]> {
  const { server } = admin;
  const rule = { functions: "remote.echo", effect: "ask", reason: "Held" };
  await admin.call("policy.set", { rules: [{ ...rule, condition: "args.message == 'hold'" }] });
  await admin.useTool(key, "remote__echo", "hold");
  const [call] = await admin.items("call.list");
  const { change = "" } = await admin.call("setup.propose_plan", {
    summary: "A budget",
    calls: [{ op: "budget.set", input: { monthly_usd: 5 } }],
  });
  const { digest = "" } = await admin.call("plugin.inspect", manyFunctions(10, "new"));
  const { conversation } = await admin.call("chat.send", { text: "/status" });
  const names = { app: "Radicale", recipe: "radicale", plugin: "remote", job: call.job, call: call.id, change };
  const values: Record<string, unknown> = {
    ...names,
    ...{ conversation, rule, format: "csv", question: "How do I restore a backup?", condition: "true" },
    ...{ function: "remote.echo", functions: "remote.echo" },
  };
  const exceptions: Record<string, object> = {
    "plugin.inspect": { digest },
    "recipe.compose.export": { recipe: "immich" },
  };
  exceptions["plugin.review"] = { plugin: "remote" };
  exceptions["setup.why_refused"] = { job: call.job };
  exceptions["job.result"] = {
    job: (await admin.call("agent.run", { agent: "site-doctor.diagnose", text: "Hi" })).job,
  };

  const api = JSON.parse((await send(`${server.url}/api/v1/openapi.json`)).toString());
  const reads = Object.keys(api.paths).flatMap((path): Step[] => {
    const [op = "", { get, post }] = [path.split("/").at(-1), api.paths[path]];
    if (!get || !post || LEFT_OUT.includes(op)) return [];
    const required: string[] = post.requestBody.content["application/json"].schema.required ?? [];
    const input = exceptions[op] ?? Object.fromEntries(required.map((name) => [name, values[name]]));
    return [[`\`${op}\``, () => admin.call(op, input)]];
  });
  const others = {
    member: "admin@example.com",
    install: digest,
    rule: "1",
    agent: "site-doctor.diagnose",
    manual: "apps",
  };
  const pages = everyPage({ ...names, ...others }).map(([pattern, path]): Step => [pattern, () => admin.page(path)]);
  const write = (op: string, input: (round: number) => object): Step => [
    `\`${op}\``,
    (round) => admin.call(op, input(round)),
  ];
  const reason = "To measure";
  return [
    ...reads,
    ...pages,
    ["The audit page, filtered by a person who is not there", () => admin.page("/dashboard/audit?who=nobody")],
    ["The audit page, filtered by a rare operation", () => admin.page("/dashboard/audit?op=key.")],
    ["`app_list` through MCP", () => admin.tool("app_list")],
    ["`tools/list` at the gateway", () => admin.mcp(key, "", "tools/list", {})],
    ["A call at the gateway", () => admin.useTool(key, "remote__echo", "Hello")],
    ["`countersign app list`", () => server.client(admin.token, ["app", "list", "--workspace", admin.workspace])],
    write("app.settings.set", (round) => ({ app: "Radicale", backups_kept: 2 + round })),
    write("budget.set", (round) => ({ monthly_usd: 100 + round, reason })),
    write("invitation.create", () => ({ email: "new@example.com" })),
    write("member.role.set", (round) => ({ member: "2admin@example.com", role: round % 2 ? "member" : "viewer" })),
    write("policy.rule.mode", (round) => ({ number: 2, mode: round % 2 ? "on" : "shadow", reason })),
    write("plugin.configure", (round) => ({ plugin: "other-1", settings: { region: `r${round}` } })),
    write("key.create", (round) => ({ name: `Key ${round}` })),
    write("token.create", (round) => ({ name: `Token ${round}` })),
    write("quota.set", (round) => ({ counts: "jobs", per: "workspace", per_day: 1000 - round, reason })),
    write("member.permission.set", (round) => ({
      member: "3admin@example.com",
      permission: "apps.write",
      granted: round % 2 === 1,
    })),
    write("plugin.switch", (round) => ({
      plugin: "other-2",
      policy: { read: round % 2 ? "allow" : "refuse" },
      reason,
    })),
    write("plugin.update", (round) => ({ ...manyFunctions(10 + (round % 2), "other-3"), reason })),
    write("function.label", (round) => ({
      function: "other-4.tool_1",
      label: { type: round % 2 ? "read" : "write" },
      reason,
    })),
    write("account.update", (round) => ({ name: `Admin ${round}` })),
    write("workspace.rename", (round) => ({ name: `Team ${round}` })),
  ];
}

/** Each step's median and 90th percentile in its best pass, since a shared machine is slow for seconds at a time. */
async function time(all: Step[]): Promise<number[][]> {
  const times: number[][] = [];
  for (let pass = 0; pass < PASSES; pass++)
    for (const [index, [, step]] of all.entries()) {
      const now = await percentiles(ROUNDS, (round) => milliseconds(() => step(pass * ROUNDS + round)), [0.5, 0.9]);
      times[index] = now.map((time, share) => Math.min(time, times[index]?.[share] ?? time));
    }
  return times;
}

export async function walk(owner: Person): Promise<void> {
  const admin = await owner.inNewTeam();
  const echo = await startEcho();
  await admin.finish("app.start", { recipe: "radicale", kept: true });
  await admin.finish("plugin.install", { source: "hub:net-diag" });
  await admin.finish("plugin.install", { source: "hub:site-doctor", accept_uses: true });
  await admin.finish("plugin.install", { source: echo.url, name: "remote" });
  const { token: key = "" } = await admin.call("key.create", { name: "Agent" });
  const [all, gateway] = [await steps(admin, key), `${admin.server.url}/mcp`];
  for (let call = 0; call < 1100; call++) await admin.useTool(key, "remote__echo", "Hello");

  await grow(admin, NOTHING, SMALL);
  const small = await time(all);
  await grow(admin, SMALL, LARGE);
  const large = await time(all);
  const calls = Number(process.env.CALLS ?? 10_000_000);
  execute(admin.server, oldCalls(admin.workspace, [LARGE.records, calls], 10));
  const busy = await time(all);

  const median = (times: number[][], index: number): number => times[index]?.[0] ?? 0;
  const shown = (times: number[][], index: number): string => `${median(times, index).toFixed(1)} ms`;
  // Below a millisecond, a ratio is noise.
  const grown = (before: number[][], after: number[][]): string[] =>
    all.filter((_, index) => median(after, index) > 1.5 * Math.max(1, median(before, index))).map(([what]) => what);
  beginTable("The slowest", "Small", "Large", `With ${calls.toLocaleString("en")} calls`);
  const slowest = [...all.entries()].sort(([a], [b]) => median(large, b) - median(large, a)).slice(0, ROWS_SHOWN);
  for (const [index, [what]] of slowest) report(what, ...[small, large, busy].map((times) => shown(times, index)));
  const quick = (times: number[][]): string => `${times.filter(([, slow = 0]) => slow <= 10).length}`;
  report(`Of all ${all.length}: nine in ten within 10 ms`, ...[small, large, busy].map(quick));
  const over = [grown(small, large), grown(large, busy)];
  report("Within 1.5 times the column before", "", ...over.map((steps) => `${all.length - steps.length}`));
  report("The others", "", ...over.map((steps) => steps.join(", ")));

  beginTable("Tool calls in the large workspace", "A second, on 32 connections", "Median, on one");
  const row = async (what: string): Promise<void> => {
    const { calls_per_s, p50_ms } = await load(gateway, key, "remote__echo");
    report(what, calls_per_s.toFixed(0), `${p50_ms.toFixed(2)} ms`);
  };
  await row("At rest");
  await admin.server.stop();
  const aged = "UPDATE jobs SET started_at = 0 WHERE kind = 'key'";
  execute(admin.server, `${oldCalls(admin.workspace, [0, LARGE.records], 40)}; ${aged}`);
  await admin.server.start();
  await row("Right after a restart, while a million old calls are pruned");
  echo.stop();
}
