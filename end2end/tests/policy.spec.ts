import { expect, test, type User } from "../support/fixtures.ts";
import { Admin, connect, use } from "../support/gateway.ts";
import type { Server } from "../support/server.ts";

const OFFICE = { entities: [{ name: "<Office>", entityType: "place", observations: ["Opens at 9"] }] };

async function writeRule(user: User, functions: string, decision: string, reason: string): Promise<void> {
  await user.goto("/dashboard/policy/new");
  await user.page.getByLabel("Functions", { exact: true }).fill(functions);
  await user.page.getByRole("radio", { name: decision }).check();
  await user.page.getByLabel("Reason, as the caller is told it").fill(reason);
}

async function installed(server: Server, source: string): Promise<Admin> {
  const admin = await Admin.of(server);
  await admin.seeThrough("plugin.install", { source });
  return admin;
}

test("a client's write is held, shown, approved and run once; a denied one returns the reason", async ({
  page,
  user,
  server,
}) => {
  await user.signUp("A company");
  await installed(server, "hub:memory");
  await user.goto("/dashboard/connect");
  await page.getByLabel("Name", { exact: true }).fill("Claude Code");
  await user.button("Create the key").click();
  const key = await user.revealed();
  await expect(page.getByText(`${server.url}/mcp --header "Authorization: Bearer ${key}"`)).toBeVisible();
  const client = await connect(`${server.url}/mcp`, key);

  await user.link("Approvals").click();
  await user.arrive(/calls$/);
  const written = use(client, "memory__create_entities", OFFICE);
  const call = user.card("memory.create_entities");
  await expect(call).toContainText("<Office>");
  await expect(call).toContainText("Claude Code (admin@example.com)");
  await expect(user.link("Approvals 1")).toBeVisible();
  expect(await use(client, "memory__read_graph")).not.toContain("Office");
  await call.getByRole("button", { name: "Approve" }).dblclick();
  expect(await written).toContain("Opens at 9");
  await expect(page.getByText("Approved and run")).toBeVisible();

  const deleted = use(client, "memory__delete_entities", { entityNames: ["<Office>"] });
  await user.card("memory.delete_entities").getByLabel("Reason for the caller").fill("We still need it");
  await user.button("Deny").click();
  expect(await deleted).toMatch(/^error: Refused: admin@example.com denied this call: We still need it/);
  expect((await use(client, "memory__read_graph")).match(/<Office>/g)).toHaveLength(1);

  await user.link("Jobs").click();
  await user.link("Calls by Claude Code").click();
  await expect(page.locator("#trace > li")).toContainText([/Allow/, /Denied.*Ask/, /Allow/, /Done in.*Ask/s]);
  await client.close();
});

test("a rule is checked as it is typed, tried in shadow, and turned on beside its replay", async ({
  page,
  user,
  server,
}) => {
  await user.signUp("A company");
  const client = await connect(`${server.url}/mcp`, await (await installed(server, "hub:net-diag")).key());
  for (const cidr of ["10.0.0.0/8", "192.168.0.0/16", "10.1.0.0/16"]) await use(client, "net-diag__subnet", { cidr });

  await writeRule(user, "net-diag.subnet", "Refuse", "Not the office network");
  const condition = page.getByLabel("Condition");
  await condition.fill("args.cdir.startsWith('10.')");
  await expect(page.getByText("At character 5: There is no “cdir”. Did you mean “cidr”?")).toBeVisible();
  await expect(condition).toBeFocused();
  await condition.fill("args.cidr.startsWith('10.') && '</textarea>' != ''");
  await expect(page.getByText("It is for net-diag.subnet")).toBeVisible();
  await user.button("Save the rule").click();
  await user.link("Not the office network").click();
  await user.arrive(/rules\/1$/);
  await expect(condition).toHaveValue("args.cidr.startsWith('10.') && '</textarea>' != ''");
  await expect(page.getByText("2 of 3 calls would be decided differently.")).toBeVisible();
  expect(await use(client, "net-diag__subnet", { cidr: "10.2.0.0/16" })).not.toContain("error");

  await user.button("Turn the rule on").click();
  await user.link("Try a call").click();
  await user.arrive(/try$/);
  await page.getByLabel("Function", { exact: true }).fill("net-diag.subnet");
  await page.getByLabel("Arguments").fill('{"cidr": "10.2.0.0/16"}');
  await user.button("Try it").click();
  await expect(page.locator("#tried")).toHaveText("Refuse Rule 1: Not the office network");
  expect(await use(client, "net-diag__subnet", { cidr: "10.2.0.0/16" })).toContain("Refused: Not the office network");
  await client.close();
});

for (const javaScriptEnabled of [true, false]) {
  test.describe(`with scripts ${javaScriptEnabled ? "on" : "off"}`, () => {
    test.use({ javaScriptEnabled });

    test("with four eyes on, a loosening waits for a second admin", async ({ page, user }) => {
      await user.signUp("A company");
      const second = await user.other();
      await second.join(await user.invite("second@example.com", "Admin"), "Second");
      await user.goto("/dashboard/policy");
      await user.button("Turn four eyes on").click();
      await expect(page.getByText("Four eyes are on.")).toBeVisible();

      await writeRule(user, "mail.*", "Allow", "Mail is fine");
      await page.getByRole("radio", { name: "On", exact: true }).check();
      await user.button("Check").click();
      await expect(page.locator("#checked")).toContainText("looser");
      await user.button("Save the rule").click();
      await expect(page.getByText("This loosens something, so it needs a reason.")).toBeVisible();
      await page.getByLabel("Reason for this change").fill("Support asked for it");
      await user.button("Save the rule").click();
      await expect(user.card("Change the tool policy (looser)")).toContainText("Allow: mail.*");
      await expect(user.button("Approve")).toBeDisabled();
      await user.goto("/dashboard/policy");
      await expect(page.getByText("No rules yet")).toBeVisible();

      await second.goto("/dashboard/approvals");
      await expect(second.page.getByText("Support asked for it")).toBeVisible();
      await second.button("Approve").click();
      await expect(second.page.getByText("Approved", { exact: true })).toBeVisible();
      await user.goto("/dashboard/policy");
      await expect(user.link("Mail is fine")).toBeVisible();
    });
  });
}

test("the pages of plugins and the policy are accessible, and fit 360 pixels", async ({ page, user, server }) => {
  await user.signUp("A company");
  await installed(server, "hub:mail");
  const admin = await installed(server, "hub:net-diag");
  const rule = { functions: "net-diag.*", condition: "has(args.cidr)", effect: "refuse", reason: "No", mode: "shadow" };
  await admin.call("policy.set", { rules: [rule] });
  const client = await connect(`${server.url}/mcp`, await admin.key());
  await use(client, "net-diag__subnet", { cidr: "10.0.0.0/8" });
  const held = use(client, "mail__send", { to: ["a@example.com"], subject: "x".repeat(200), body: "Hello" });
  await expect.poll(async () => (await admin.call("call.list")).items.length).toBe(1);
  const [{ id, job }] = (await admin.call("call.list")).items;

  await user.expectTidy([
    ...["plugins", "hub", "connect", "plugins/net-diag?label=net-diag.subnet", "plugins/mail/configure"],
    ...["plugins/mail/log", "policy", "policy/try", "policy/history?version=1", "policy/new", "policy/rules/1"],
    ...["jobs", `jobs/${job}`, "approvals/calls", `approvals/calls/${id}`],
  ]);
  await page.getByRole("button", { name: "Deny" }).click();
  await expect.poll(async () => (await admin.call("call.show", { call: id })).state).toBe("denied");
  await held;
  await client.close();
});
