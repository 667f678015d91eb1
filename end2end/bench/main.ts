/** Measures the release build and prints the tables of `docs/performance.md`; with `gateway`, `review` or `backups`, only that one. */

import { execFileSync } from "node:child_process";

import { join } from "node:path";
import { KEY, Model, Server } from "../support/server.ts";
import { backups } from "./backups.ts";
import { gateway } from "./gateway.ts";
import { beginTable, milliseconds, print, report, reportAgainst, residentMebibytes, sample } from "./measure.ts";
import { hear, open, Person, send } from "./person.ts";
import { review } from "./review.ts";

function reportMemory(what: string, server: Server): void {
  reportAgainst(what, residentMebibytes(server), 40, "MiB");
}

async function starts(server: Server): Promise<void> {
  const ready = (): Promise<number> =>
    milliseconds(() => server.start().then(() => send(`${server.url}/healthz`, { connection: "close" })));
  report("Time to ready, first start", `${(await ready()).toFixed(1)} ms`);
  report("Time to ready, later starts", await sample(20, () => server.stop().then(ready)));
}

async function sizes(admin: Person): Promise<void> {
  const assets = admin.server.url + (await admin.page("/dashboard/catalog")).toString().match(/\/assets\/\w+/)?.[0];
  reportMemory("Idle memory, after a sign-in and a page", admin.server);
  const names = ["boot.js", "islands.js", "islands_bg.wasm"];
  const scripts = await Promise.all(names.map((name) => send(`${assets}/${name}`, { "accept-encoding": "gzip" })));
  reportAgainst("Script and wasm, compressed", Buffer.concat(scripts).length / 1000, 250, "KB");
}

async function apps(admin: Person): Promise<void> {
  for (const [op, input] of Object.entries({
    "app.start": { recipe: "radicale" },
    "app.restart": { app: "radicale" },
  })) {
    const time = await milliseconds(async () => {
      const { job } = await admin.call(op, input);
      await admin.until("job.show", { job }, ({ state }) => state !== "running");
    });
    if (!(await admin.call("app.status", { app: "radicale" })).responding) throw new Error(`${op} failed`);
    report(`\`${op}\` until Radicale answers`, `${(time / 1000).toFixed(1)} s`);
  }
}

async function chat(admin: Person, model: Model): Promise<void> {
  let sent: { conversation?: string } = {};
  const command = async (): Promise<void> => {
    sent = await admin.call("chat.send", { ...sent, text: "/status" });
    await admin.until("chat.show", sent, ({ running }) => !running);
  };
  report("A quick command, until its result", await sample(50, () => milliseconds(command)));
  const withDrawer = (): Promise<number> => milliseconds(() => admin.page("/dashboard", sent.conversation));
  report("Home page, with 50 turns in the drawer", await sample(300, withDrawer));

  // Several people, since each may send only eight messages a minute.
  const people: Person[] = [];
  for (let number = 0; number < 5; number++)
    people.push(await Person.create(admin.server, `person${number}@example.com`));
  const firstWord = async (round: number): Promise<number> => {
    const person = people[round % people.length] ?? admin;
    const { conversation } = await person.call("chat.send", { text: "/status" });
    const stream = await open(`${admin.server.url}/dashboard`, {
      ...person.session(conversation),
      accept: "text/event-stream",
    });
    await hear(stream, "no apps here");
    const time = await milliseconds(() =>
      Promise.all([hear(stream, "Okay."), person.call("chat.send", { conversation, text: "Hi" })]),
    );
    stream.destroy();
    return time;
  };
  report("First word of a reply, from Send to the page", await sample(40, firstWord));

  const prompt = (await model.requests()).at(-1)?.body;
  const headers = { authorization: `Bearer ${KEY}`, "content-type": "application/json" };
  const direct = async (): Promise<void> =>
    hear(await open(`${model.url}/chat/completions`, headers, JSON.stringify(prompt)), "Okay.");
  report("The same from the stand-in model, called directly", await sample(40, () => milliseconds(direct)));
  report("System prompt and tools", `${JSON.stringify([prompt?.messages[0], prompt?.tools]).length} bytes`);
}

async function growth(admin: Person): Promise<void> {
  const reads: [string, number, () => unknown][] = [
    ["Home page", 200, () => admin.page("/dashboard")],
    ["App list page", 200, () => admin.page("/dashboard/apps")],
    ["App page, with its log", 200, () => admin.page("/dashboard/apps/Radicale")],
    ["Catalog search page", 200, () => admin.page("/dashboard/catalog?query=photo+backup+for+my+family")],
    ["Account page", 200, () => admin.page("/dashboard/account")],
    ["Audit page", 200, () => admin.page("/dashboard/audit")],
    ["Audit page, with a filter that matches nothing", 5, () => admin.page("/dashboard/audit?who=nobody")],
    ["`app.list` through the API", 200, () => admin.call("app.list")],
    ["`app_list` through MCP", 200, () => admin.tool("app_list")],
    ["`countersign app list`", 30, () => admin.server.client(admin.token, ["app", "list"])],
    ["`countersign audit export csv`", 1, () => admin.server.client(admin.token, ["audit", "export", "csv"])],
  ];
  const figures = reads.map((): string[] => []);
  for (const counts of [
    ["20", "100000"],
    ["200", "1000000"],
  ]) {
    execFileSync("python3", [
      join(import.meta.dirname, "grow.py"),
      join(admin.server.folder, "data/countersign.db"),
      ...counts,
    ]);
    for (const [index, [, rounds, read]] of reads.entries()) {
      const once = async (): Promise<string> => `${((await milliseconds(read)) / 1000).toFixed(1)} s`;
      figures[index]?.push(await (rounds === 1 ? once() : sample(rounds, () => milliseconds(read))));
    }
  }
  beginTable("What", "20 apps, 100,000 audit records", "200 apps, a million audit records");
  for (const [index, [what]] of reads.entries()) report(what, ...(figures[index] ?? []));
}

const model = await Model.start();
const server = new Server(model, { OPENROUTER_API_KEY: KEY });
try {
  if (process.argv[2] === "gateway") {
    await server.start();
    await gateway(server);
  } else if (process.argv[2] === "review") {
    await server.start();
    await review(await Person.create(server, "admin@example.com"));
  } else if (process.argv[2] === "backups") {
    await server.start();
    await backups(await Person.create(server, "admin@example.com"));
  } else {
    beginTable("What", "Result");
    await starts(server);
    const admin = await Person.create(server, "admin@example.com");
    await sizes(admin);
    await apps(admin);
    await chat(admin, model);
    reportMemory("Memory after all of the above", server);
    await review(await Person.create(server, "reviewer@example.com"));
    await gateway(server);
    await backups(admin);
    await growth(admin);
  }
  print();
} finally {
  await server.remove();
  model.stop();
}
