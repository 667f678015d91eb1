import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { expect, test } from "../support/fixtures.ts";
import { KEY, PASSWORD } from "../support/server.ts";

const CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance";

test("Schemathesis finds no server error and no reply that breaks the schema", async ({ server }) => {
  test.setTimeout(900_000);
  server.admin(["add-user", "admin@example.com", "--server-admin"], PASSWORD);
  const token = server.admin(["token", "admin@example.com"]);
  const team = (await (await server.call(token, "workspace.create", { name: "Team" })).json()).id;
  const call = async (op: string, input: object, as = token): Promise<Record<string, string>> => {
    const response = await server.call(as, op, input, team);
    expect(response.ok, op).toBe(true);
    return response.json();
  };

  // Something of every kind, so that lists and reads have real replies to check.
  const { job } = await call("app.start", { recipe: "radicale" });
  await call("assistant.key.set", { key: KEY });
  await call("invitation.create", { email: "invited@example.com" });
  const { conversation } = await call("chat.send", { text: "/remove radicale" });
  const { change } = await call("app.stop", { app: "radicale" }, (await call("key.create", { name: "Agent" })).token);
  await call("plugin.install", { source: "hub:mail" });
  await call("policy.preset.add", { preset: "ask_sending_out" });
  const known = {
    plugin: "mail",
    function: "mail.send",
    app: "radicale",
    recipe: "radicale",
    job,
    conversation,
    change,
  };
  const parameters = Object.entries(known).map(([name, value]) => `"query.${name}" = "${value}"`);
  const config = test.info().outputPath("schemathesis.toml");
  writeFileSync(config, `[parameters]\n${parameters.join("\n")}\n`);

  const headers = [`Authorization: Bearer ${token}`, `Countersign-Workspace: ${team}`].flatMap((header) => [
    "--header",
    header,
  ]);
  const options = ["--checks", CHECKS, "--max-examples", "20", "--seed", "1", "--phases", "coverage,fuzzing"];
  // Last, since after them the token has no team to work in.
  const final = "^workspace\\.(delete|leave)$";
  // They would connect to whatever host was made up, or write to whatever folder.
  const outward = [
    "connection.test connection.s3.add model.provider.add channel.bind notification.add notification.test",
    "setup.propose_plan runner.ssh.add runner.tls.add link.read catalog.source.add backup.place.set",
  ]
    .join(" ")
    .replaceAll(" ", "|");
  for (const selection of [
    ["--exclude-operation-id-regex", `${final}|${outward}`],
    ["--include-operation-id-regex", final],
  ]) {
    const words = [
      "--config-file",
      config,
      "run",
      `${server.url}/api/v1/openapi.json`,
      ...headers,
      ...options,
      ...selection,
    ];
    const run = spawnSync("schemathesis", words, { cwd: server.folder, encoding: "utf8" });
    expect(run.status, run.stdout + run.stderr).toBe(0);
    console.log(run.stdout.match(/Tested: \d+|\d+ generated.*/g)?.join(", "));
  }
});
