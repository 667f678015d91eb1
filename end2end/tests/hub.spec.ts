import { execFile, execFileSync } from "node:child_process";
import { chmodSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "../support/fixtures.ts";
import { Admin, connect, use } from "../support/gateway.ts";

test("the reference servers answer the official clients through the gateway, in both eras", async ({ server }) => {
  test.setTimeout(600_000);
  const admin = Admin.create(server);
  const names = ["filesystem", "memory", "git", "time", "fetch", "sqlite"];
  await Promise.all(names.map((name) => admin.seeThrough("plugin.install", { source: `hub:${name}` })));
  const repository = join(server.folder, "repository");
  mkdirSync(repository);
  chmodSync(server.folder, 0o755);
  execFileSync("git", ["init", "--quiet", "--initial-branch", "trunk", repository]);
  await admin.call("plugin.folder.share", { plugin: "git", folder: repository });
  const trusted = { functions: "filesystem.*, memory.*, fetch.*", effect: "allow", reason: "Trusted" };
  await admin.call("policy.set", { rules: [trusted], reason: "For a test" });

  const entities = [{ name: "Office", entityType: "place", observations: ["Opens at 9"] }];
  const calls: [string, Record<string, unknown>, string][] = [
    ["filesystem__write_file", { path: "/data/note.txt", content: "Grüße" }, "Successfully wrote"],
    ["filesystem__read_text_file", { path: "/data/note.txt" }, "Grüße"],
    ["filesystem__read_text_file", { path: "/etc/hosts" }, "error: Access denied"],
    ["memory__create_entities", { entities }, "["],
    ["memory__search_nodes", { query: "Office" }, "Opens at 9"],
    ["git__git_status", { repo_path: repository }, "On branch trunk"],
    ["time__convert_time", { source_timezone: "UTC", time: "12:00", target_timezone: "Asia/Tokyo" }, "T21:00"],
    ["fetch__fetch", { url: `${server.url}/healthz` }, "ok"],
  ];
  const expected = calls.map(([, , text]) => expect.stringContaining(text));
  const [url, key] = [`${server.url}/mcp`, await admin.key()];
  for (const [mode, version] of [
    ["legacy", "2025-11-25"],
    ["auto", "2026-07-28"],
  ] as const) {
    const client = await connect(url, key, mode);
    const tools = (await client.listTools()).tools.map(({ name }) => name);
    const texts: string[] = [];
    for (const [name, input] of calls) texts.push(await use(client, name, input));
    expect({ version: client.getNegotiatedProtocolVersion(), texts }).toEqual({ version, texts: expected });
    await client.close();

    const script = join(import.meta.dirname, "../support/python_client.py");
    const words = [script, url, mode, JSON.stringify(calls.map(([name, input]) => [name, input]))];
    const { stdout } = await promisify(execFile)("python-with-mcp", words, { env: { ...process.env, KEY: key } });
    expect(JSON.parse(stdout)).toEqual({ version, tools, texts: expected });
  }
  expect((await admin.call("finding.list")).items, "each lists what was measured").toEqual([]);

  for (const { group, decision } of (await admin.call("function.list", { plugin: "sqlite" })).items)
    expect([group, decision.effect]).toEqual(["unknown", "ask"]);
  const tables = use(await connect(url, key), "sqlite__list_tables");
  await expect.poll(async () => (await admin.call("call.list")).items.length).toBe(1);
  await admin.call("call.approve", { call: (await admin.call("call.list")).items[0].id });
  expect(await tables).toBe("[]");
});
