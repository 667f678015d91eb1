import { startDemo } from "../support/demo.ts";
import { test as base, expect, User } from "../support/fixtures.ts";
import { everyPage } from "../support/pages.ts";

const test = base.extend({
  user: async ({ page }, use) => {
    const { link, stop } = await startDemo();
    const user = new User(page, { url: new URL(link).origin, firstRunLink: async () => link }, true);
    await page.goto(link);
    await user.arrive(/dashboard$/);
    await use(user);
    await stop();
  },
});

test("the demo is explored, and its call and plan approved, by keyboard alone", async ({ page, user }) => {
  const main = page.getByRole("main");
  const follow = async (name: string | RegExp, address: RegExp): Promise<void> => {
    await user.pressOn(page.getByRole("link", { name }).first());
    await user.arrive(address);
  };
  await expect(main).toContainText("sample data");
  await follow("Findings", /findings$/);
  await expect(main).toContainText("desk.triage");
  await follow("Policy", /policy$/);
  await follow("Never reply outside example.com", /rules\/2$/);
  await expect(main).toContainText("26 of 245 calls");

  await follow(/^Approvals/, /calls$/);
  await user.pressOn(user.button("Approve"));
  await follow("Jobs", /jobs$/);
  await follow("Support bot", /jobs\/job-/);
  await expect(main).toContainText('"deleted"');

  await follow(/^Approvals/, /approvals$/);
  await expect(main).toContainText("Put limits");
  await user.pressOn(user.button("Approve"));
  await expect(main.getByText("Approved", { exact: true }).first()).toBeVisible();
  await follow("Spend", /spend$/);
  await expect(main).toContainText("$200.00");

  await page.keyboard.press("Control+k");
  await expect(user.box).toBeFocused();
  await page.keyboard.type("/start radicale\n");
  await user.idle();
  await user.pressOn(user.card("Start Radicale").getByRole("button", { name: "Start the trial" }));
  await expect(user.link("Open Radicale").first()).toBeVisible();
});

test("on a phone the sections are behind one button, which works by keyboard", async ({ page, user }) => {
  await page.setViewportSize({ width: 360, height: 800 });
  const policy = page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Policy" });
  await expect(policy).toBeHidden();
  await user.pressOn(user.button("Menu"));
  await user.expectAccessible();
  await user.pressOn(policy);
  await expect(page.getByRole("heading", { level: 1 })).toContainText(/policy/i);
  await expect(policy).toBeHidden();
});

test("every page is accessible and fits 360 pixels, in German", async ({ page, user }) => {
  test.slow();
  const linked = async (path: string, pattern: string): Promise<string> => {
    await user.goto(`/dashboard/${path}`);
    return (await page.locator(`main a[href*="${pattern}"]`).first().getAttribute("href"))?.split("/").at(-1) ?? "";
  };
  await user.goto("/dashboard/catalog/radicale");
  await user.button("Start it").click();
  await expect(user.link("Open the app")).toBeVisible();
  await user.goto("/dashboard/hub");
  await page.getByRole("article", { name: "site-doctor" }).getByRole("button").click();
  await user.arrive(/install\//);
  const install = page.url().split("/").at(-1) ?? "";
  await user.goto("/dashboard/approvals/calls");
  const subjects = {
    call: await page.locator("[name=call]").first().inputValue(),
    install,
    job: await linked("jobs", "/job-"),

    change: await linked("approvals", "/cr-"),
    ...{ app: "Radicale", recipe: "radicale", member: "member@example.com", plugin: "desk", rule: "2" },
    ...{ agent: "desk.triage", manual: "self-hosting" },
  };
  await user.goto("/dashboard/account");
  await page.getByLabel("Deutsch").check();
  await user.button("Save").first().click();
  await expect(page.locator("html")).toHaveAttribute("lang", "de");

  const paths = everyPage(subjects).map(([, path]) => path);
  for (const path of paths) expect((await page.request.get(new URL(path, page.url()).href)).status(), path).toBe(200);
  await user.expectTidy(paths.map((path) => path.replace(/^\/dashboard\/?/, "")));
});
