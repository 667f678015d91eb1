/** Starting the server and an app, and what the server weighs. */

import { execFileSync } from "node:child_process";
import { BINARY, type Server } from "../support/server.ts";
import { beginTable, milliseconds, percentiles, report, reportAgainst, residentMebibytes } from "./measure.ts";
import { peer } from "./peer.ts";
import { type Person, send } from "./person.ts";

/** Against a share of the peer's figure, if there is one. */
function reportBeside(what: string, value: number, unit: string, theirs: number | undefined, share: number): void {
  if (theirs) reportAgainst(`${what}; the peer's is ${theirs} ${unit}`, value, Math.round(theirs / share), unit);
  else report(what, `${value.toFixed(1)} ${unit}`);
}

function ready(server: Server): Promise<number> {
  return milliseconds(() => server.start().then(() => send(`${server.url}/healthz`, { connection: "close" })));
}

export async function basics(admin: Person): Promise<void> {
  const { server } = admin;
  beginTable("What", "Result");
  const [start = 0] = await percentiles(20, () => server.stop().then(() => ready(server)), [0.5]);
  reportBeside("From launch to ready", start, "ms", peer()?.ready_ms, 20);
  const assets = server.url + (await admin.page("/dashboard/catalog")).toString().match(/\/assets\/\w+/)?.[0];
  report("Idle memory after a page, right after a build", `${residentMebibytes(server).toFixed(1)} MiB`);
  // The kernel maps a file that was just written in larger pieces than one that it reads from disk.
  await server.stop();
  execFileSync("sync", [BINARY]);
  execFileSync("dd", [`if=${BINARY}`, "iflag=nocache", "count=0", "status=none"]);
  await server.start();
  await admin.page("/dashboard/catalog");
  reportBeside("The same with the binary read from disk", residentMebibytes(server), "MiB", peer()?.idle_mib, 5);
  const names = ["boot.js", "islands.js", "islands_bg.wasm"];
  const scripts = await Promise.all(names.map((name) => send(`${assets}/${name}`, { "accept-encoding": "gzip" })));
  reportAgainst("Script and wasm, compressed", Buffer.concat(scripts).length / 1000, 250, "KB");
  for (const [op, input] of Object.entries({
    "app.start": { recipe: "radicale" },
    "app.restart": { app: "radicale" },
  })) {
    const time = await milliseconds(() => admin.finish(op, input));
    report(`\`${op}\` until Radicale answers`, `${(time / 1000).toFixed(1)} s`);
  }
}
