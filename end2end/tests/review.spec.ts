import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Locator } from "@playwright/test";
import { expect, test, type User } from "../support/fixtures.ts";
import { Admin, connect, manyFunctions, upload, use } from "../support/gateway.ts";
import { BINARY } from "../support/server.ts";

const TOKEN = "the-desks-own-token";

/** A real local server, whose agent reads tickets, is started by outsiders, and may post without asking. */
function desk(top = ""): object {
  const tool = (name: string, description: string, annotations: object): object => ({
    name,
    description,
    inputSchema: { type: "object" },
    annotations: { destructiveHint: false, openWorldHint: false, ...annotations },
  });
  const tools = [
    tool("tickets", "Lists the open tickets", { readOnlyHint: true }),
    tool("post", "Replies to the customer", { openWorldHint: true }),
    tool("close", "Closes a ticket", {}),
    tool("assign", "Hands a ticket to someone", {}),
    tool("refund", "Pays money back", { destructiveHint: true }),
  ];
  const manifest = `name = "desk"\nversion = "1.4.0"\ndescription = "Sorts and answers support tickets."\n${top}
    servers = [{ name = "desk", command = ["python3", "probe.py"], env = { TOKEN = "{secrets.token}" } }]
    secrets.token = { description = "From the desk's admin page" }
    settings.queue = { example = "support" }
    functions.refund = { requires_approval = true }
    policy = [{ functions = "post", effect = "allow", reason = "replies are routine" }]
    grants.reads = ["records:orders"]
    agents.triage = { prompt = "Sort the tickets." }
    triggers.mention = { starts = "triage", channel = "#support" }`;
  return upload({
    "plugin.toml": manifest,
    "probe.py": readFileSync(
      join(import.meta.dirname, "../../server/tests/integration/support/probe_plugin.py"),
      "utf8",
    ),
    "tools.json": JSON.stringify(tools),
    "tools.listing.json": JSON.stringify({ desk: tools }),
  });
}

async function openReview(user: User, admin: Admin, source: object): Promise<string> {
  const path = `install/${(await admin.call("plugin.inspect", source)).digest}`;
  await user.goto(`/dashboard/${path}`);
  return path;
}

function position(user: User, name: string, effect: string): Locator {
  return user.page.getByRole("radiogroup", { name, exact: true }).getByRole("radio", { name: effect });
}

for (const javaScriptEnabled of [true, false]) {
  test.describe(javaScriptEnabled ? "with scripts" : "without scripts", () => {
    test.use({ javaScriptEnabled });

    test("a flag is cleared with one action, and a real call then asks", async ({ page, user, server }) => {
      await user.signUp("A company");
      const admin = await Admin.of(server);
      await openReview(user, admin, desk());
      const [flag, reason] = [page.locator(".flag"), page.getByLabel("Reason for this change")];
      await expect(flag).toContainText(/triage.*desk.tickets.*a mention in #support.*desk.post/s);
      await expect(page.locator("#group-destructive")).toContainText("Ask, set by the plugin");
      await expect(position(user, "desk.refund", "Allow")).toHaveCount(0);
      await expect(position(user, "desk.post", "Judge")).toBeDisabled();
      await expect(reason).toHaveCount(0);

      await user.button("Switch these to Ask").click();
      await expect(flag).toHaveCount(0);
      await expect(position(user, "desk.post", "Ask")).toBeChecked();
      await expect(page.getByText("No flag does not mean an agent is safe.")).toBeVisible();
      await user.button("Install").click();
      await expect(page.getByText("A switch needs a reason.")).toBeVisible();
      await reason.fill("People answer customers");
      await page.getByLabel("token").fill(TOKEN);
      await user.button("Install").click();
      await expect(page.locator("#steps > li")).toContainText([/Install.*Done/s, /token.*Done/s, /switches.*Done/s]);

      await user.link("Open desk").click();
      const client = await connect(`${server.url}/mcp`, await admin.key());
      const posted = use(client, "desk__post", { python: `os.environ['TOKEN'] == '${TOKEN}'` });
      await expect.poll(async () => (await admin.call("call.list")).items.length).toBe(1);
      await user.goto("/dashboard/approvals/calls");
      await expect(user.card("desk.post")).toContainText("People answer customers");
      await user.button("Approve").click();
      expect(await posted).toBe("True");
      expect((await admin.call("plugin.show", { plugin: "desk" })).grants.reads).toEqual(["records:orders"]);
      await client.close();
    });
  });
}

test("a second person finishes the remaining steps by running them as printed", async ({ user, server }) => {
  await user.signUp("A company");
  const [owner, colleague] = [await Admin.of(server), await user.other()];
  await colleague.join(await user.invite("colleague@example.com", "Admin"), "Colleague");
  for (const permission of ["secrets.write", "governance.write"])
    await owner.call("member.permission.set", { member: "colleague@example.com", permission, granted: false });

  await openReview(colleague, owner, desk());
  await expect(colleague.page.getByLabel("token")).toBeDisabled();
  await position(colleague, "desk.tickets", "Refuse").check();
  await colleague.page.getByLabel("Reason for this change").fill(`It's "private" $HOME`);
  await colleague.button("Install").click();
  const steps = colleague.page.locator("#steps > li");
  await expect(steps).toContainText(["Done", /Needs secrets.write.*Remaining/s, /Needs governance.write.*Remaining/s]);
  const decision = async (): Promise<object> => (await owner.call("policy.try", { function: "desk.tickets" })).decision;
  expect(await decision()).toMatchObject({ effect: "ask" });

  const env = { PATH: `${dirname(BINARY)}:/bin`, COUNTERSIGN_URL: server.url, COUNTERSIGN_TOKEN: owner.token };
  for (const command of await steps.locator("code").allInnerTexts())
    execFileSync("sh", ["-c", command], { env, input: TOKEN });
  expect(await decision()).toMatchObject({ effect: "refuse", reason: { args: { text: `It's "private" $HOME` } } });
  expect(JSON.stringify(await owner.call("finding.list"))).not.toContain("missing_");
});

test("a pasted file is reviewed, and the dialog stays open while its host waits", async ({ page, user, server }) => {
  await user.signUp("A company");
  await user.goto("/dashboard/hub");
  await page.getByText("Paste a file").click();
  const notes = { url: "https://notes.invalid/mcp", headers: { "X-Key": "<your key>" } };
  await page.getByLabel("The text of a file").fill(JSON.stringify({ mcpServers: { notes } }));
  await page.locator("#inspect").getByRole("button", { name: "Review" }).click();
  await user.arrive(/install\/\w+$/);
  await expect(page.locator("#reaches")).toContainText(/notes.invalid\s+An admin must approve it/);
  await expect(page.locator("#may-do")).toContainText("its functions show once a runner lists them");
  await page.getByLabel("X-Key").fill(TOKEN);
  await user.button("Install").click();
  await expect(page.getByRole("heading", { name: "notes waits for approval" })).toBeFocused();
  await expect(page.locator("#steps > li")).toContainText([
    /change approve.*Remaining/s,
    /secret set notes X-Key.*Remaining/s,
  ]);
  expect(await page.content()).not.toContain(TOKEN);
  await user.expectAccessible();
  expect((await (await Admin.of(server)).call("plugin.list")).items).toEqual([]);
});

test("300 functions are switched by group and found by name, here and under Configure", async ({
  page,
  user,
  server,
}) => {
  await user.signUp("A company");
  const admin = await Admin.of(server);
  const pages = [await openReview(user, admin, desk('hosts = ["raw.githubusercontent.com"]'))];
  pages.push(await openReview(user, admin, manyFunctions(300)));
  await page.getByLabel("token").fill(TOKEN);
  await position(user, "All of: Write", "Refuse").check();
  await expect(page.locator("#group-write summary")).toHaveText(/100 functions\s*100 Refuse/);
  await page.getByLabel("Find a function").fill("tool_298");
  await position(user, "many.tool_298", "Ask").check();
  await expect(page.locator("#group-write summary")).toHaveText(/1 Ask\s*99 Refuse/);
  await page.getByLabel("Find a function").clear();
  await expect(position(user, "many.tool_298", "Ask")).toHaveCount(0);
  await page.getByLabel("Reason for this change").fill("Read only for now");
  await admin.key("Whose making redraws the page");
  await user.button("Install").click();
  await expect(page.locator("#steps > li")).toContainText(["Done", /token.*Done/s, /switches.*Done/s]);
  const effect = async (tool: string): Promise<string> =>
    (await admin.call("policy.try", { function: `many.${tool}` })).decision.effect;
  expect([await effect("tool_295"), await effect("tool_298")]).toEqual(["refuse", "ask"]);

  await user.goto("/dashboard/plugins/many/configure");
  await position(user, "All of: Read", "Ask").check();
  await page.locator("#may-do").getByLabel("Reason for this change").fill("Careful");
  await user.button("Save the switches").click();
  await expect(page.locator("#may-do").getByText("Saved")).toBeVisible();
  await expect(position(user, "All of: Read", "Ask")).toBeChecked();
  expect(await effect("tool_0")).toBe("ask");
  await user.expectTidy([...pages, "plugins/many/configure", "settings/connections"]);
});

test("using the drawer leaves a switch where it was moved", async ({ user, server }) => {
  await user.signUp("A company");
  await openReview(user, await Admin.of(server), desk());
  await position(user, "desk.close", "Refuse").check();
  await expect(user.page.getByLabel("Reason for this change")).toBeVisible();
  await user.page.keyboard.press("Control+k");
  await user.say("/status");
  await expect(position(user, "desk.close", "Refuse")).toBeChecked();
});
