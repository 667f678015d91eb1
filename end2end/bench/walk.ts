/** Every page and read, and the writes that touch what grows, in a small workspace and in one ten times its size. */

import { manyFunctions } from "../support/gateway.ts";
import { everyPage } from "../support/pages.ts";
import { load, startEcho } from "./gateway.ts";
import { execute, grow, oldCalls, type Size } from "./grow.ts";
import { installed } from "./installation.ts";
import { beginTable, milliseconds, report } from "./measure.ts";
import { type Person, send } from "./person.ts";

type Step = [string, (round: number) => unknown];
type Workspace = { admin: Person; key: string; all: Step[] };
/** The medians, and the large one's 90th percentile. */
type Timed = { what: string; small: number; large: number; slow: number };

const NOTHING: Size = { apps: 1, plugins: 1, rules: 0, members: 1, records: 0 };
const SMALL: Size = { apps: 20, plugins: 20, rules: 100, members: 50, records: 100_000 };
const LARGE: Size = { apps: 200, plugins: 200, rules: 995, members: 500, records: 1_000_000 };
/** Each asks an outside service, or has a table of its own. */
const LEFT_OUT = ["link.read", "connection.test", "policy.replay"];
const ROUNDS = 20;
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

/** The two take turns call by call, since a shared machine is slow for seconds at a time. */
async function time(small: Step[], large: Step[], firstRound: number): Promise<Timed[]> {
  const all: Timed[] = [];
  for (const [index, [what, inSmall]] of small.entries()) {
    const times: [number[], number[]] = [[], []];
    for (let round = firstRound; round < firstRound + ROUNDS; round++) {
      times[0].push(await milliseconds(() => inSmall(round)));
      times[1].push(await milliseconds(() => large[index]?.[1](round)));
    }
    const [sooner, later] = times.map((each) => each.sort((a, b) => a - b));
    const at = (sorted: number[] = [], share = 0.5): number => sorted[Math.floor(ROUNDS * share)] ?? 0;
    all.push({ what, small: at(sooner), large: at(later), slow: at(later, 0.9) });
  }
  return all;
}

async function workspace(owner: Person, echo: string, size: Size): Promise<Workspace> {
  const admin = await owner.inNewTeam();
  await admin.finish("app.start", { recipe: "radicale", kept: true });
  await admin.finish("plugin.install", { source: "hub:net-diag" });
  await admin.finish("plugin.install", { source: "hub:site-doctor", accept_uses: true });
  await admin.finish("plugin.install", { source: echo, name: "remote" });
  const { token: key = "" } = await admin.call("key.create", { name: "Agent" });
  const all = await steps(admin, key);
  for (let call = 0; call < 1100; call++) await admin.useTool(key, "remote__echo", "Hello");
  await grow(admin, NOTHING, size);
  return { admin, key, all };
}

function table(title: string, times: Timed[]): void {
  beginTable(title, "Small", "Large");
  for (const { what, small, large } of [...times].sort((a, b) => b.large - a.large).slice(0, ROWS_SHOWN))
    report(what, `${small.toFixed(1)} ms`, `${large.toFixed(1)} ms`);
  // Below a millisecond, a ratio is noise.
  const grown = times.filter(({ small, large }) => large > 1.5 * Math.max(1, small)).map(({ what }) => what);
  report(`Of all ${times.length}: nine in ten within 10 ms`, "", `${times.filter(({ slow }) => slow <= 10).length}`);
  report("Within 1.5 times the small one", "", `${times.length - grown.length}`);
  report("The others", "", grown.join(", "));
}

export async function walk(owner: Person): Promise<void> {
  const echo = await startEcho();
  const small = await workspace(owner, echo.url, SMALL);
  await installed("large", async (other) => {
    const large = await workspace(other, echo.url, LARGE);
    table("The slowest", await time(small.all, large.all, 0));
    const calls = Number(process.env.CALLS ?? 10_000_000);
    execute(large.admin.server, oldCalls(large.admin.workspace, [LARGE.records, calls], 10));
    table(`The same with ${calls.toLocaleString("en")} calls`, await time(small.all, large.all, ROUNDS));
    await whilePruning(large);
  });
  echo.stop();
}

async function whilePruning({ admin, key }: Workspace): Promise<void> {
  const gateway = `${admin.server.url}/mcp`;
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
}
