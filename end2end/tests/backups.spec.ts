import { readFileSync } from "node:fs";
import { expect, test } from "../support/fixtures.ts";
import { Admin } from "../support/gateway.ts";

test("a calendar is backed up, restored after a tick, and updated", async ({ page, user, server }) => {
  await user.signUp();
  const admin = await Admin.of(server);
  await user.say("/start radicale");
  await user.answer(user.card("Start Radicale"), "Start the trial");
  await expect(user.link("Open Radicale").first()).toBeVisible();
  const { user: name, password } = await admin.call("app.login", { app: "radicale" });
  const { url } = await admin.call("app.status", { app: "radicale" });
  const headers = { host: new URL(url).host, authorization: `Basic ${btoa(`${name}:${password}`)}` };
  const dav = async (method: string): Promise<number> =>
    (await page.request.fetch(`${server.url}/${name}/holidays/`, { method, headers })).status();
  expect(await dav("MKCALENDAR")).toBe(201);

  await user.say("/backup radicale");
  await user.answer(user.card("Back up Radicale"), "Back it up");
  await expect(user.card("Back up Radicale")).toContainText("Done");
  expect(await dav("DELETE")).toBe(200);
  await user.say("/restore radicale");
  const card = user.card("Restore Radicale");
  await user.answer(card, "Restore it");
  await expect(card).toContainText("Tick the box first");
  await card.getByLabel("I understand that changes since the backup will be lost.").check();
  await user.answer(card, "Restore it");
  await expect(card).toContainText("Done");
  expect(await dav("GET")).toBe(200);

  await user.goto("/dashboard/recipes/radicale");
  const recipe = page.getByLabel("Recipe", { exact: true });
  await recipe.fill(
    (await recipe.inputValue()).replace('"radicale"', '"missing"').replace(/^version = .*/m, 'version = "9"'),
  );
  await user.button("Save").click();
  await user.arrive(/catalog\/radicale$/);
  await user.goto("/dashboard/apps/Radicale");
  await user.button("Update it").click();
  await expect(page.getByText("Version 9 was not taken").first()).toBeVisible();
  await expect.poll(() => dav("GET")).toBe(200);

  await user.goto("/dashboard/apps/Radicale/settings");
  await page.getByLabel("Name").fill("Family calendar");
  await page.getByLabel("Public status page").selectOption("Yes");
  await user.button("Save").first().click();
  await user.arrive(/Family%20calendar\/settings/);
  const stranger = await user.other();
  await stranger.page.goto(await page.getByRole("link", { name: "/status/" }).innerText());
  await expect(stranger.page.getByText("Up", { exact: true })).toBeVisible();
  await stranger.expectAccessible();

  await user.goto("/dashboard/settings/backups");
  const [kit] = await Promise.all([page.waitForEvent("download"), user.link("Download the recovery kit").click()]);
  expect(readFileSync(await kit.path(), "utf8")).toContain("export RESTIC_PASSWORD=");
  const app = "apps/Family%20calendar";
  await user.expectTidy([
    app,
    `${app}/backups`,
    `${app}/settings`,
    "settings/backups",
    "leftovers",
    "recipes/radicale",
  ]);
});

test("a pasted Compose file that asks for the host is refused by name, and kept in the form", async ({
  page,
  user,
}) => {
  await user.signUp("A company");
  await user.link("Catalog").click();
  await user.link("Add your own").click();
  await user.arrive(/recipes$/);
  const file = "services:\n  web:\n    image: panel:2\n    ports: ['80:80']\n    volumes: ['/var/run/docker.sock:/s']";
  await page.getByLabel("Name").fill("Panel");
  await page.getByLabel("Compose file").fill(file);
  await user.button("Add the recipe").click();
  await expect(page.getByText("web: /var/run/docker.sock")).toBeVisible();
  await expect(page.getByLabel("Compose file")).toHaveValue(file);
  await page.getByLabel("Compose file").fill(file.replace("/var/run/docker.sock", "./state"));
  await user.button("Add the recipe").click();
  await expect(page.getByText("This needs Docker.")).toBeVisible();
  await user.expectTidy(["catalog/panel", "catalog/immich", "recipes"]);
});
