/** The review of a plugin with very many functions, under a policy of 100 rules. */

import { manyFunctions } from "../support/gateway.ts";
import { beginTable, median, milliseconds, report, reportAgainst } from "./measure.ts";
import { type Person, send } from "./person.ts";

const LIMIT_MS = 100;

export async function review(admin: Person): Promise<void> {
  const source = manyFunctions(2000);
  const { digest } = await admin.call("plugin.inspect", source);
  const path = `/dashboard/install/${digest}`;
  const redraw = (fields: Record<string, string>): Promise<Buffer> =>
    send(
      admin.server.url + path,
      { ...admin.session(), "content-type": "application/x-www-form-urlencoded" },
      new URLSearchParams({ _form: "install", _check: "?", ...fields }).toString(),
    );
  const time = async (what: string, work: (round: number) => unknown): Promise<void> =>
    reportAgainst(what, await median(21, (round) => milliseconds(() => work(round))), LIMIT_MS, "ms");

  await admin.call("plugin.install", { digest });
  const rule = (_: unknown, number: number): object => ({
    functions: `many.tool_${number + 1}?`,
    effect: "ask",
    reason: "A rule",
  });
  await admin.call("policy.set", { rules: Array.from({ length: 100 }, rule), reason: "To measure" });
  await admin.call("plugin.remove", { plugin: "many", ticked: true });

  beginTable("A plugin with 2,000 functions, under 100 rules", "Result");
  await time("`plugin.inspect`, with the upload", () => admin.call("plugin.inspect", source));
  await time("The Install dialog", () => admin.page(path));
  await time("Moving one switch in it", () => redraw({ "policy.many.tool_1500": "refuse" }));
  await time("Moving a group's switch in it", () => redraw({ "policy.write": "allow" }));
  const installed = await milliseconds(() => admin.call("plugin.install", { digest }));
  report("`plugin.install`, once", `${installed.toFixed(1)} ms`);
  const effect = (round: number): string => (round % 2 ? "allow" : "refuse");
  const saved = (key: string) => (round: number) =>
    admin.call("plugin.switch", { plugin: "many", policy: { [key]: effect(round) }, reason: "To measure" });
  await time("Saving one switch", saved("tool_1500"));
  await time("Saving a group's switch", saved("write"));
  await time("Its Configure tab", () => admin.page("/dashboard/plugins/many/configure"));
  await time("Its Functions tab", () => admin.page("/dashboard/plugins/many"));
  await admin.call("plugin.remove", { plugin: "many", ticked: true });
  await admin.call("policy.set", { rules: [], reason: "Measured" });
}
