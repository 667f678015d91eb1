import { expect, test } from "../support/fixtures.ts";

test("a member works in German, keeps their chat private, and is shut out at once", async ({
  page,
  user,
  model,
  server,
}) => {
  await user.signUp("A company");
  await user.saveKey();
  const member = await user.other("de-DE");
  await member.join(await user.invite("member@example.com", "Member"), "Mitglied");
  await expect(member.page.locator("html")).toHaveAttribute("lang", "de");

  await member.goto("/dashboard/settings/assistant");
  await expect(member.page.locator("#set-key-key")).toBeDisabled();
  await expect(member.page.locator("#set-key button")).toBeVisible();
  await expect(member.page.locator("#set-key")).toContainText(/Berechtigung models\.manage/);

  await member.goto("/dashboard/account");
  await member.page.locator("#create-token-name").fill("Skript");
  await member.page.locator("#create-token [value=true]").check();
  await member.page.locator("#create-token button").click();
  const token = await member.revealed();
  const team = (await (await server.call(token, "workspace.list")).json()).items[1].id;

  await model.play({ text: "Gern.", calls: [["app_start", { recipe: "radicale" }]] });
  await member.goto("/dashboard/apps?drawer=open");
  await member.page.locator("#message").fill("Mein privater Kalender");
  await member.page.locator("#message").press("Enter");
  await expect(member.page.getByRole("article").getByRole("button", { name: /Testlauf/ })).toBeVisible();
  const conversation = (await (await server.call(token, "chat.list", {}, team)).json()).items[0].id;
  const [card] = (await (await server.call(token, "chat.show", { conversation }, team)).json()).cards;

  const ownersToken = server.admin(["token", "admin@example.com"]);
  for (const op of ["chat.show", "chat.export"]) {
    expect((await server.call(ownersToken, op, { conversation }, team)).status).toBe(404);
  }
  for (const path of [
    `/dashboard?drawer=open&chat=${conversation}`,
    "/dashboard/conversations?query=kalender",
    `/dashboard/approvals/${card.id}`,
    "/dashboard/audit",
    `/download/chat.export?conversation=${conversation}`,
    "/download/audit.export?format=jsonl",
  ]) {
    expect(await (await page.request.get(server.url + path)).text(), path).not.toMatch(/privater|Gern\./);
  }

  const headers = { authorization: `Bearer ${token}`, "countersign-workspace": team };
  const stream = await fetch(`${server.url}/api/v1/events`, { headers });
  await user.goto("/dashboard/settings/members?drawer=closed");
  await user.link("Mitglied").click();
  await user.arrive(/members\/person-/);
  await user.button("Remove from the team").click();

  await expect(member.page.locator(".switcher summary")).not.toContainText("Company");
  await expect(member.page.getByRole("article")).toHaveCount(0);
  expect(await stream.text()).toContain("changed");
  expect((await server.call(token, "app.list", {}, team)).status).toBe(404);
  expect((await server.call(token, "card.confirm", { card: card.id, signature: card.signature }, team)).status).toBe(
    404,
  );
  expect((await (await server.call(ownersToken, "app.list", {}, team)).json()).items).toEqual([]);
});

test("a conversation is found, renamed, exported and deleted", async ({ page, user }) => {
  await user.signUp();
  await user.say("/help what does it cost");
  await expect(user.messages).toContainText("billed by OpenRouter");
  await page.getByLabel("Recent conversations").click();
  await user.link("Search and manage").click();
  await page.getByRole("searchbox").fill("COST");
  await user.button("Search").click();
  await user.arrive(/query=COST/);
  await page.getByText("Rename or delete").click();
  await page.getByLabel("Name").fill("Prices");
  await user.button("Rename").click();
  await expect(user.link("Prices")).toBeVisible();
  const [download] = await Promise.all([page.waitForEvent("download"), user.link("Export").click()]);
  expect(download.suggestedFilename()).toBe("conversation.txt");
  await page.getByRole("checkbox").check();
  await user.button("Delete the conversation").click();
  await expect(page.getByText("No conversation found")).toBeVisible();
});

test.describe("with scripts off", () => {
  test.use({ javaScriptEnabled: false });

  test("a key is shown once, and its request is approved", async ({ page, user, server }) => {
    await user.signUp("A company");
    await user.goto("/dashboard/settings/keys");
    await page.getByLabel("Name").fill("Agent");
    await user.button("Create the key").click();
    const key = await user.revealed();
    await user.goto("/dashboard/settings/keys");
    expect(await page.content()).not.toContain(key);

    const { url } = await (await server.call(key, "app.start", { recipe: "radicale" })).json();
    await page.goto(url);
    await user.button("Approve").click();
    await expect(page.getByText("Applied", { exact: true })).toBeVisible();
  });
});

test("what was typed for one workspace is not sent to another that a second tab switched to", async ({ user }) => {
  await user.signUp("A company");
  await user.goto("/dashboard/settings/assistant");
  await user.page.getByLabel("OpenRouter API key").fill("typed for the team");
  const second = await user.page.context().newPage();
  await second.goto(user.page.url());
  await second.locator(".switcher summary").click();
  await second.locator(".switcher").getByRole("link", { name: "Personal" }).click();
  await expect(second.locator(".switcher summary")).toContainText("Personal");

  await user.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await expect(user.page.locator(".switcher summary")).toContainText("Personal");
  await expect(user.page.getByLabel("OpenRouter API key")).toHaveValue("");
});
