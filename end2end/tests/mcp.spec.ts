import type { Client } from "@modelcontextprotocol/client";
import { expect, test } from "../support/fixtures.ts";
import { connect } from "../support/gateway.ts";

test("an agent asks to remove an app, and it runs once though two admins approve together", async ({
  page,
  user,
  server,
}) => {
  await user.signUp("A company");
  const second = await user.other();
  await second.join(await user.invite("second@example.com", "Admin"), "Second");
  await user.goto("/dashboard/catalog/radicale");
  await user.button("Start it").click();
  await expect(user.link("Open the app")).toBeVisible();
  await user.goto("/dashboard/settings/keys");
  await page.getByLabel("Name").fill("Tidy agent");
  await user.button("Create the key").click();
  const key = await user.revealed();

  const [legacy, agent] = [
    await connect(`${server.url}/mcp/countersign`, key, "legacy"),
    await connect(`${server.url}/mcp/countersign`, key, "auto"),
  ];
  expect([legacy, agent].map((client) => client.getNegotiatedProtocolVersion())).toEqual(["2025-11-25", "2026-07-28"]);
  const apps = async (client: Client): Promise<unknown> =>
    (await client.callTool({ name: "app_list" })).structuredContent;
  for (const client of [legacy, agent]) {
    expect((await client.listTools()).tools.map(({ name }) => name)).toContain("app_remove");
    expect(await apps(client)).toMatchObject({ items: [{ name: "Radicale", state: "running" }] });
  }

  const asked = await agent.callTool({
    name: "app_remove",
    arguments: { app: "Radicale", reason: "Nobody <b>uses</b> it" },
  });
  const { change } = asked.structuredContent as { change: string };
  await expect(page.getByRole("link", { name: "Approvals 1" })).toBeVisible();
  for (const admin of [user, second]) {
    await admin.goto("/dashboard/approvals");
    await expect(admin.page.getByText("Nobody <b>uses</b> it")).toBeVisible();
    await admin.button("Approve").click();
    await expect(admin.page.getByText("Tick the box first")).toBeVisible();
    await admin.page.getByLabel("I understand the app and its data will be deleted for good.").check();
  }
  await user.expectAccessible();
  expect(await apps(agent)).toMatchObject({ items: [{ state: "running" }] });

  // Both clicks are held back until both have been made.
  const { promise: together, resolve: release } = deferred();
  let clicks = 0;
  for (const admin of [user, second]) {
    await admin.page.route("**/approvals", async (route) => {
      if (route.request().method() === "POST" && ++clicks === 2) release();
      if (route.request().method() === "POST") await together;
      await route.continue();
    });
  }
  const statuses = [user, second].map(async (admin) => {
    const answered = admin.page.waitForResponse((response) => response.request().method() === "POST");
    await admin.button("Approve").click();
    return (await answered).status();
  });
  expect((await Promise.all(statuses)).sort()).toEqual([303, 409]);

  await expect.poll(() => apps(agent)).toEqual({ items: [] });
  const shown = await agent.callTool({ name: "change_show", arguments: { change } });
  expect(shown.structuredContent).toMatchObject({ state: "approved", calls: [{ outcome: { state: "applied" } }] });
  await user.goto("/dashboard/audit?op=app.remove");
  await expect(page.getByRole("main").getByRole("listitem")).toHaveText([/Remove Radicale.*through MCP/]);
});

function deferred(): { promise: Promise<void>; resolve: () => void } {
  let resolve = (): void => {};
  const promise = new Promise<void>((done) => {
    resolve = done;
  });
  return { promise, resolve };
}
