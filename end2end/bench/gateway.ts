/** Calls through the gateway, with a key, 100 rules and every call recorded, and their replay. */

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { upload } from "../support/gateway.ts";
import { beginTable, milliseconds, report, reportAgainst, residentMebibytes, watching } from "./measure.ts";
import { peer } from "./peer.ts";
import type { Person } from "./person.ts";

type Figures = { calls_per_s: number; p50_ms: number };

const run = promisify(execFile);
const ECHO = join(import.meta.dirname, "echo.mjs");
const REPLAYED = Number(process.env.REPLAYED ?? 1_000_000);

export async function startEcho(): Promise<{ url: string; stop: () => void }> {
  const echo = spawn(process.execPath, [ECHO, "http"], { stdio: ["ignore", "pipe", "inherit"] });
  const stop = (): void => void echo.kill();
  process.on("exit", stop);
  return { url: String(await once(echo.stdout, "data")).trim(), stop };
}

async function wrk(
  url: string,
  key: string,
  tool: string,
  connections: number,
  seconds: number,
  bytes = 8,
): Promise<Figures> {
  const headers = [`authorization: Bearer ${key}`, "accept: application/json, text/event-stream"];
  const words = ["-t1", `-c${connections}`, `-d${seconds}s`, "-s", join(import.meta.dirname, "calls.lua")];
  const { stdout } = await run("wrk", [...words, ...headers.flatMap((one) => ["-H", one]), url, tool, `${bytes}`]);
  const figures = JSON.parse(stdout.slice(stdout.lastIndexOf("{")));
  if (figures.bad > 0) throw new Error(`${figures.bad} calls of ${tool} failed`);
  return figures;
}

/** The median latency on one connection, and then the rate on 32, as the peer is measured. */
export async function load(url: string, key: string, tool: string, bytes = 8): Promise<Figures> {
  const { p50_ms } = await wrk(url, key, tool, 1, 4, bytes);
  return { ...(await wrk(url, key, tool, 32, 4, bytes)), p50_ms };
}

/** Five of them apply to each call, and none matches, so all five conditions are evaluated. */
export function rules(count: number): object[] {
  return Array.from({ length: count }, (_, number) => ({
    functions: number % (count / 5) === 0 ? "*.echo" : `other-${number}.*`,
    condition: `args.${number % (count / 5) === 0 ? "message" : "id"}.startsWith('forbidden-${number}')`,
    effect: "refuse",
    reason: `Rule ${number}`,
  }));
}

async function replay(admin: Person): Promise<void> {
  const before = residentMebibytes(admin.server);
  let [calls, most] = ["", before];
  const timed = (first: object[]): Promise<number> =>
    milliseconds(() =>
      watching(
        admin.call("policy.replay", { first }).then((replayed) => (calls = replayed.calls ?? "")),
        () => (most = Math.max(most, residentMebibytes(admin.server))),
      ),
    );
  // The first to read new rows pays for the database's housekeeping.
  await timed([]);
  const ruled = await timed([
    { functions: "*.echo", condition: "size(args.message) > 4", effect: "ask", reason: "New" },
  ]);
  await admin.call("policy.set", { rules: [], reason: "To measure" });
  const bare = await timed([]);
  beginTable(`Replay of ${calls} calls`, "Result");
  report(
    "Under 100 rules and a new one",
    `${(ruled / 1000).toFixed(1)} s, with ${(most - before).toFixed(0)} MiB more memory`,
  );
  reportAgainst(
    `Against the ${(bare / 1000).toFixed(1)} s to read and decrypt them under none`,
    ruled / bare,
    2,
    "times",
  );
}

export async function gateway(admin: Person): Promise<void> {
  const echo = await startEcho();
  await admin.finish("plugin.install", { source: echo.url, name: "remote" });
  const manifest = `name = "local"\nversion = "1"\ndescription = ""\n[[servers]]\nname = "a"\ncommand = ["node", "echo.mjs"]`;
  await admin.finish("plugin.install", upload({ "plugin.toml": manifest, "echo.mjs": readFileSync(ECHO, "utf8") }));
  await admin.call("policy.set", { rules: rules(100) });
  const [url, { token: key = "" }, baseline] = [
    `${admin.server.url}/mcp`,
    await admin.call("key.create", { name: "Agent" }),
    peer(),
  ];

  beginTable("Tool calls", "A second, on 32 connections", "Median, on one");
  const row = (what: string, { calls_per_s, p50_ms }: Figures, to?: Figures): void => {
    const [more, sooner] = to ? [calls_per_s / to.calls_per_s, to.p50_ms / p50_ms] : [];
    const rate = calls_per_s.toFixed(0) + (more ? ` (${more.toFixed(0)} times the peer)` : "");
    report(what, rate, `${p50_ms.toFixed(2)} ms${sooner ? ` (1/${sooner.toFixed(1)})` : ""}`);
  };
  row("The plugin, called directly", await load(echo.url, key, "echo"));
  if (baseline) row("The peer gateway", baseline);
  const ours = await load(url, key, "remote__echo");
  row("A remote plugin", ours, baseline);
  row("A stdio plugin, in its sandbox", await load(url, key, "local__echo"), baseline);
  if (baseline && (ours.calls_per_s < 100 * baseline.calls_per_s || ours.p50_ms > baseline.p50_ms / 10))
    process.exitCode = 1;
  row("A remote plugin, 20 KB each way", await load(url, key, "remote__echo", 20_000));

  // In a workspace of their own, away from the large calls.
  const team = await admin.inNewTeam();
  await team.finish("plugin.install", { source: echo.url, name: "remote" });
  await team.call("policy.set", { rules: rules(100) });
  const { token = "" } = await team.call("key.create", { name: "Agent" });
  for (let made = 0; made < REPLAYED; ) made += 5 * (await wrk(url, token, "remote__echo", 128, 5)).calls_per_s;
  await replay(team);
  echo.stop();
}
