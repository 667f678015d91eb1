/** Calls through the gateway, with a key, 100 rules and every call recorded. */

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { Admin, upload } from "../support/gateway.ts";
import type { Server } from "../support/server.ts";
import { beginTable, milliseconds, report } from "./measure.ts";

type Figures = { calls_per_s: number; p50_ms: number; bad: number };

const run = promisify(execFile);
const ECHO = join(import.meta.dirname, "echo.mjs");

/** The rate on 32 connections, and the median latency on one. */
async function load(url: string, key: string, tool: string, bytes = 8): Promise<Figures> {
  const headers = [`authorization: Bearer ${key}`, "accept: application/json, text/event-stream"];
  const wrk = async (connections: number): Promise<Figures> => {
    const words = ["-t1", `-c${connections}`, "-d4s", "-s", join(import.meta.dirname, "calls.lua")];
    const { stdout } = await run("wrk", [...words, ...headers.flatMap((one) => ["-H", one]), url, tool, `${bytes}`]);
    const figures = JSON.parse(stdout.slice(stdout.lastIndexOf("{")));
    if (figures.bad > 0) throw new Error(`${figures.bad} calls of ${tool} failed`);
    return figures;
  };
  return { ...(await wrk(32)), p50_ms: (await wrk(1)).p50_ms };
}

/** Five of them apply to each call, and none matches, so all five conditions are evaluated. */
function rules(): object[] {
  return Array.from({ length: 100 }, (_, number) => ({
    functions: number % 20 === 0 ? "*.echo" : `other-${number}.*`,
    condition: `args.message.startsWith('forbidden-${number}')`,
    effect: "refuse",
    reason: `Rule ${number}`,
  }));
}

/** `PEER` is a command that times another gateway the same way, and prints its figures as JSON on one line. */
async function peer(): Promise<Figures | undefined> {
  const [command, ...words] = process.env.PEER?.split(" ") ?? [];
  return command ? JSON.parse((await run(command, words)).stdout.split("\n")[0] ?? "") : undefined;
}

export async function gateway(server: Server): Promise<void> {
  const echo = spawn(process.execPath, [ECHO, "http"], { stdio: ["ignore", "pipe", "inherit"] });
  try {
    const [admin, direct] = [Admin.create(server), String(await once(echo.stdout, "data")).trim()];
    await admin.seeThrough("plugin.install", { source: direct, name: "remote" });
    const manifest = `name = "local"\nversion = "1"\ndescription = ""\n[[servers]]\nname = "a"\ncommand = ["node", "echo.mjs"]`;
    await admin.seeThrough(
      "plugin.install",
      upload({ "plugin.toml": manifest, "echo.mjs": readFileSync(ECHO, "utf8") }),
    );
    await admin.call("policy.set", { rules: rules() });
    const [url, key, baseline] = [`${server.url}/mcp`, await admin.key(), await peer()];

    beginTable("Tool calls", "A second, on 32 connections", "Median, on one");
    const row = (what: string, { calls_per_s, p50_ms }: Figures, to?: Figures): void => {
      const [more, sooner] = to ? [calls_per_s / to.calls_per_s, to.p50_ms / p50_ms] : [];
      const rate = calls_per_s.toFixed(0) + (more ? ` (${more.toFixed(0)} times the peer)` : "");
      report(what, rate, `${p50_ms.toFixed(2)} ms${sooner ? ` (1/${sooner.toFixed(1)})` : ""}`);
    };
    row("The plugin, called directly", await load(direct, key, "echo"));
    if (baseline) row("The peer gateway", baseline);
    const ours = await load(url, key, "remote__echo");
    row("A remote plugin", ours, baseline);
    row("A stdio plugin, in its sandbox", await load(url, key, "local__echo"), baseline);
    if (baseline && (ours.calls_per_s < 100 * baseline.calls_per_s || ours.p50_ms > baseline.p50_ms / 10))
      process.exitCode = 1;

    let calls = 0;
    const replay = await milliseconds(async () => ({ calls } = await admin.call("policy.replay")));
    report(`Replay of those ${calls} calls`, ((calls / replay) * 1000).toFixed(0), "");
    row("A remote plugin, 20 KB each way", await load(url, key, "remote__echo", 20_000));
  } finally {
    echo.kill();
  }
}
