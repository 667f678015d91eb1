import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { startFixture } from "../conformance/fixture.ts";
import { expect, test } from "../support/fixtures.ts";
import { Admin } from "../support/gateway.ts";

const SUITE = join(import.meta.dirname, "../node_modules/@modelcontextprotocol/conformance/dist/index.js");
const ERAS = ["2025-11-25", "2026-07-28"] as const;

/** What a new client cannot get from an old server, whatever stands between them. */
const NEW_CLIENT_OLD_SERVER = [
  // An old server has no way to say which capability a call needs.
  "server-stateless:sep-2575-server-rejects-undeclared-capability",
  "server-stateless:sep-2575-missing-capability-http-400",
  // Its questions have no names, and these expect one.
  "input-required-result-basic-elicitation",
  "input-required-result-ignore-extra-params",
  // It asks one question at a time, chosen by what the shared connection can do and not this client.
  "input-required-result-multiple-input-requests",
  "input-required-result-capability-check",
  // It is offered no roots, since one client's would become those of every caller.
  "input-required-result-basic-list-roots",
];

for (const client of ERAS) {
  for (const plugin of ERAS) {
    test(`the conformance suite passes for a ${client} client and a ${plugin} plugin`, async ({ server }) => {
      const [admin, fixture] = [Admin.create(server), await startFixture(plugin)];
      await admin.seeThrough("plugin.install", { source: fixture.url, name: "fixture" });
      await admin.call("policy.set", {
        rules: [{ functions: "*", effect: "allow", reason: "A test" }],
        reason: "A test",
      });

      // The suite cannot send a key, so this adds one and changes nothing else.
      const authorization = `Bearer ${await admin.key()}`;
      const withKey = createServer((incoming, outgoing) => {
        const options = { method: incoming.method, headers: { ...incoming.headers, authorization } };
        const forwarded = request(`${server.url}/mcp/plugins/fixture`, options, (response) => {
          outgoing.writeHead(response.statusCode ?? 502, response.headers).flushHeaders();
          response.on("error", () => outgoing.destroy()).pipe(outgoing);
        });
        outgoing.on("close", () => forwarded.destroy());
        incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
      }).listen(0, "127.0.0.1");
      await once(withKey, "listening");

      const exceptions = test.info().outputPath("exceptions.yaml");
      writeFileSync(exceptions, JSON.stringify({ server: client > plugin ? NEW_CLIENT_OLD_SERVER : [] }));
      const url = `http://127.0.0.1:${(withKey.address() as AddressInfo).port}/mcp`;
      const words = [SUITE, "server", "--url", url, "--requirements", client, "--expected-failures", exceptions];
      const suite = spawn("node-for-conformance", [...words, "-o", test.info().outputPath("checks")], {
        stdio: "pipe",
      });
      const [report, , [code]] = await Promise.all([text(suite.stdout), text(suite.stderr), once(suite, "exit")]);
      withKey.close().closeAllConnections();
      await fixture.close();
      expect(code, report.slice(report.indexOf("=== SUMMARY")).replaceAll(/^✓.*\n/gm, "")).toBe(0);
    });
  }
}
