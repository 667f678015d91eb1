/** Measures the release build and prints a table. `docs/performance.md` explains each row. */

import { readFileSync } from "node:fs";
import { Agent, type IncomingMessage, request } from "node:http";
import { cpus } from "node:os";
import { KEY, Model, PASSWORD, Server } from "../support/server.ts";

type Reply = { status: number; headers: IncomingMessage["headers"]; body: Buffer };
type Headers = Record<string, string>;

const agent = new Agent({ keepAlive: true, noDelay: true });
const rows: string[] = [];
let isOverLimit = false;

function open(url: string, headers: Headers, body?: string): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    request(url, { agent, headers, method: body ? "POST" : "GET" }, resolve)
      .on("error", reject)
      .end(body);
  });
}

async function send(url: string, headers: Headers = {}, body?: string): Promise<Reply> {
  const response = await open(url, headers, body);
  const reply = {
    status: response.statusCode ?? 0,
    headers: response.headers,
    body: Buffer.concat(await response.toArray()),
  };
  if (reply.status >= 400) throw new Error(`${url}: ${reply.status} ${reply.body}`);
  return reply;
}

/** Resolves once a stream has said `wanted`, and leaves it open. */
function hear(stream: IncomingMessage, wanted: string): Promise<void> {
  return new Promise((resolve) => {
    stream.on("data", (chunk: Buffer) => chunk.includes(wanted) && resolve());
  });
}

async function milliseconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function sample(count: number, measure: (round: number) => Promise<number>): Promise<string> {
  const times: number[] = [];
  for (let round = 0; round < count; round++) times.push(await measure(round));
  times.sort((a, b) => a - b);
  const at = (share: number): string => (times[Math.floor(count * share)] ?? 0).toFixed(1);
  return `${at(0.5)} ms, p95 ${at(0.95)} ms`;
}

function report(what: string, figure: string): void {
  rows.push(`| ${what} | ${figure} |`);
}

function reportAgainst(what: string, value: number, limit: number, unit: string): void {
  isOverLimit ||= value > limit;
  report(what, `${value.toFixed(1)} ${unit} (${value > limit ? "OVER the " : ""}limit ${limit})`);
}

function residentMiB(server: Server): number {
  return Number(readFileSync(`/proc/${server.pid}/status`, "utf8").match(/VmRSS:\s+(\d+)/)?.[1]) / 1024;
}

/** A server admin with a token and a browser session. */
async function person(server: Server, email: string): Promise<{ token: Headers; session: Headers }> {
  server.admin(["add-user", email, "--server-admin"], PASSWORD);
  const form = new URLSearchParams({ email, password: PASSWORD }).toString();
  const signedIn = await send(`${server.url}/sign-in`, { "content-type": "application/x-www-form-urlencoded" }, form);
  const cookie = signedIn.headers["set-cookie"]?.[0]?.split(";")[0] ?? "";
  return { token: { authorization: `Bearer ${server.admin(["token", email])}` }, session: { cookie } };
}

async function timeToReady(server: Server): Promise<number> {
  return milliseconds(async () => {
    await server.start();
    await send(`${server.url}/healthz`, { connection: "close" });
  });
}

const model = await Model.start();
const server = new Server(model, { OPENROUTER_API_KEY: KEY });
const call = async (token: Headers, op: string, input: object): Promise<Record<string, string>> =>
  JSON.parse((await send(`${server.url}/api/v1/${op}`, token, JSON.stringify(input))).body.toString());

/** Reads again on each event, until `isMet`. */
async function until(
  token: Headers,
  op: string,
  input: object,
  isMet: (output: Record<string, unknown>) => boolean,
): Promise<void> {
  for await (const _ of await open(`${server.url}/api/v1/events`, token)) {
    if (isMet(await call(token, op, input))) return;
  }
}

try {
  report("Time to ready, first start", `${(await timeToReady(server)).toFixed(1)} ms`);
  const restart = async (): Promise<number> => server.stop().then(() => timeToReady(server));
  report("Time to ready, later starts", await sample(20, restart));

  const { token, session } = await person(server, "admin@example.com");
  const page = (await send(`${server.url}/dashboard/catalog`, session)).body.toString();
  reportAgainst("Idle memory, after a sign-in and a page", residentMiB(server), 40, "MiB");
  const assets = server.url + page.match(/\/assets\/\w+/)?.[0];
  const scripts = ["boot.js", "islands.js", "islands_bg.wasm"].map((name) =>
    send(`${assets}/${name}`, { "accept-encoding": "gzip" }),
  );
  const bytes = (await Promise.all(scripts)).reduce((sum, { body }) => sum + body.length, 0);
  reportAgainst("Script and wasm, compressed", bytes / 1000, 250, "KB");

  for (const op of ["app.start", "app.restart"]) {
    const time = await milliseconds(async () => {
      const { job } = await call(token, op, op === "app.start" ? { recipe: "radicale" } : { app: "radicale" });
      await until(token, "job.show", { job }, ({ state }) => state !== "running");
    });
    report(`\`${op}\` until Radicale answers`, `${(time / 1000).toFixed(1)} s`);
  }

  let chat: { conversation?: string } = {};
  const command = async (): Promise<void> => {
    chat = await call(token, "chat.send", { ...chat, text: "/status" });
    await until(token, "chat.show", chat, ({ running }) => !running);
  };
  report("A quick command, until its result", await sample(50, () => milliseconds(command)));

  const withChat = { cookie: `${session.cookie}; countersign_drawer=open; countersign_chat=${chat.conversation}` };
  const reads: [string, string, Headers][] = [
    ["Home page", "/dashboard", session],
    ["Catalog search page", "/dashboard/catalog?query=photo+backup+for+my+family", session],
    ["App page, with its log", "/dashboard/apps/Radicale", session],
    ["Home page, with 50 turns in the drawer", "/dashboard", withChat],
    ["`app.list` through the API", "/api/v1/app.list", token],
  ];
  for (const [what, path, headers] of reads) {
    report(what, await sample(300, () => milliseconds(() => send(server.url + path, headers))));
  }

  const people: Awaited<ReturnType<typeof person>>[] = [];
  for (let number = 0; number < 5; number++) people.push(await person(server, `person${number}@example.com`));
  const firstWord = async (round: number): Promise<number> => {
    const { token, session } = people[round % people.length] ?? { token: {}, session: {} };
    const chat = await call(token, "chat.send", { text: "/status" });
    const cookie = `${session.cookie}; countersign_drawer=open; countersign_chat=${chat.conversation}`;
    const stream = await open(`${server.url}/dashboard`, { cookie, accept: "text/event-stream" });
    await hear(stream, "no apps here");
    const time = await milliseconds(() =>
      Promise.all([hear(stream, "Okay."), call(token, "chat.send", { ...chat, text: "Hi" })]),
    );
    stream.destroy();
    return time;
  };
  report("First word of a reply, from Send to the page", await sample(40, firstWord));
  const prompt = (await model.requests()).at(-1)?.body;
  const direct = { authorization: `Bearer ${KEY}`, "content-type": "application/json" };
  const askDirectly = async (): Promise<void> =>
    hear(await open(`${model.url}/chat/completions`, direct, JSON.stringify(prompt)), "Okay.");
  report("The same from the stand-in model, called directly", await sample(40, () => milliseconds(askDirectly)));
  report("System prompt and tools", `${JSON.stringify([prompt?.messages[0], prompt?.tools]).length} bytes`);
  reportAgainst("Memory after all of the above", residentMiB(server), 40, "MiB");
} finally {
  agent.destroy();
  await server.remove();
  model.stop();
}

console.log(`${cpus().length} × ${cpus()[0]?.model}\n\n| What | Result |\n|---|---|\n${rows.join("\n")}`);
process.exitCode = isOverLimit ? 1 : 0;
