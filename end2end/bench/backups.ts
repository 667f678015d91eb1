/** A gigabyte backed up beside restic, and a large upload through the proxy. */

import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { beginTable, milliseconds, report, residentMebibytes, watching } from "./measure.ts";
import { type Person, send } from "./person.ts";

const run = promisify(execFile);
const MEBIBYTE = 1 << 20;
/** A file that has just changed is read again in the last pass, which photos from yesterday are not. */
const SETTLED_AFTER = 41_000;
const SINK = `
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
class Sink(BaseHTTPRequestHandler):
    def do_GET(self):
        left = int(self.headers["Content-Length"] or 0)
        while left:
            left -= len(self.rfile.read(min(left, 1 << 20)))
        self.send_response(204)
        self.end_headers()
    do_PUT = do_GET
    def log_message(self, *_): pass
ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Sink).serve_forever()`;
const RECIPE = `name = "Sink"
version = "1"
has_clients = true
[program]
runtime = "python"
start = ["-c", ${JSON.stringify(SINK)}, "{port}"]
health = "/"
user = "bench"`;

const seconds = (time: number): string => `${(time / 1000).toFixed(2)} s`;

export async function backups(admin: Person): Promise<void> {
  const { server } = admin;
  await admin.call("recipe.save", { file: RECIPE });
  await admin.finish("app.start", { recipe: "sink", kept: true });
  const { id = "", url = "" } = await admin.call("app.status", { app: "sink" });
  const [data, host] = [join(server.folder, "data/apps", id, "data"), new URL(url).host];
  for (let number = 0; number < 512; number++) {
    mkdirSync(join(data, `${number % 16}`), { recursive: true });
    writeFileSync(join(data, `${number % 16}/${number}.jpg`), randomBytes(2 * MEBIBYTE));
  }
  await Promise.all([run("sync"), setTimeout(SETTLED_AFTER)]);

  const env = { ...process.env, RESTIC_PASSWORD: "bench", RESTIC_REPOSITORY: join(server.folder, "restic") };
  const restic = (...words: string[]): Promise<unknown> => run("restic", ["--no-cache", "--quiet", ...words], { env });
  beginTable("1 GiB in 512 files that do not compress", "Countersign", "restic", "The app is down for");
  const compare = async (what: string, op: string, theirs: () => Promise<unknown>): Promise<void> => {
    const down: number[] = [];
    const isUp = (): Promise<unknown> => send(server.url, { host }).catch(() => down.push(performance.now()));
    const ours = await milliseconds(() => watching(admin.finish(op, { app: id, ticked: true }), isUp));
    const downtime = (down.at(-1) ?? 0) - (down[0] ?? 0) + 25;
    report(what, seconds(ours), seconds(await milliseconds(theirs)), seconds(downtime));
  };
  await compare("First backup", "app.backup", () => restic("init").then(() => restic("backup", data)));
  await compare("Repeated backup", "app.backup", () => restic("backup", data));
  await compare("Restore", "app.restore", () => restic("restore", "latest", "--target", join(server.folder, "out")));

  const chunk = Buffer.alloc(MEBIBYTE);
  const upload = request(server.url, { method: "PUT", headers: { host, "content-length": 2048 * MEBIBYTE } });
  const answered = new Promise((resolve) => upload.on("response", (response) => resolve(response.resume())));
  const before = residentMebibytes(server);
  let most = before;
  const sent = Promise.all([pipeline(Array(2048).fill(chunk), upload), answered]);
  const time = await milliseconds(() =>
    watching(sent, () => {
      most = Math.max(most, residentMebibytes(server));
    }),
  );
  beginTable("What", "Result");
  report("2 GiB uploaded through the proxy", `${seconds(time)}, with ${(most - before).toFixed(1)} MiB more memory`);
  await admin.finish("app.remove", { app: id, ticked: true });
}
