import { expect, test } from "../support/fixtures.ts";

test("a wiki is started, opened as a member, and removed with the pages' own buttons", async ({ page, user }) => {
  await user.signUp("A company");
  await user.link("Catalog").click();
  await page.getByRole("searchbox").fill("somewhere for our notes");
  await user.button("Search").click();
  await page.getByRole("link", { name: "TiddlyWiki" }).click();
  await user.arrive(/catalog\/tiddlywiki$/);
  await page.getByLabel("Name").fill("Notes & <Ideas> 100%");
  await user.button("Start it").click();
  await expect(page.getByRole("heading", { name: "Notes & <Ideas> 100%", exact: true })).toBeVisible();
  await expect(page.getByRole("group", { name: "Log" })).toContainText("Serving on");

  const [wiki] = await Promise.all([page.context().waitForEvent("page"), user.link("Open the app").click()]);
  await expect(wiki).toHaveTitle(/My TiddlyWiki/);
  const address = wiki.url();
  await wiki.close();
  const stranger = await page.context().browser()?.newPage();
  await stranger?.goto(address);
  expect(stranger?.url()).toContain("/sign-in");
  await stranger?.close();

  await user.link("Ask about this").click();
  await expect(page.getByText("About Notes & <Ideas> 100%")).toBeVisible();
  await user.button("Stop it").click();
  await expect(page.getByText("Stopped", { exact: true })).toBeVisible();

  await page.getByRole("navigation", { name: "This app" }).getByRole("link", { name: "Settings" }).click();
  await user.arrive(/settings$/);
  await user.button("Remove the app").click();
  await expect(page.getByText("Tick the box first")).toBeVisible();
  await expect(page.getByRole("checkbox", { name: "I understand" })).toBeFocused();
  await page.keyboard.press("Space");
  await user.button("Remove the app").click();
  await expect(page.getByText("No apps yet")).toBeVisible();
});

test("the language changes at once", async ({ page, user }) => {
  await user.signUp();
  await user.goto("/dashboard/account");
  await page.getByLabel("Deutsch").check();
  await user.button("Save").first().click();
  await expect(page.locator("html")).toHaveAttribute("lang", "de");
  await expect(user.link("Katalog")).toBeVisible();
});

test("the drawer, its cards and a missing page are accessible, light and dark, and fit 360 pixels", async ({
  page,
  user,
  server,
}) => {
  await page.goto(`${server.url}/sign-in`);
  await user.expectAccessible();
  await user.signUp("A company");
  await user.link("Ask Countersign").click();
  await user.say("/start radicale");
  await user.answer(user.card("Start Radicale"), "Start the trial");
  await expect(user.link("Open Radicale").first()).toBeVisible();
  await user.say("/find photos");
  await user.say("/remove radicale");
  await expect(user.card("Remove Radicale")).toBeVisible();

  await user.expectTidy(["", "apps/none", "conversations"]);
});

test("Datasette takes a CSV file, as its first steps say", async ({ page, user }) => {
  await user.signUp();
  await user.goto("/dashboard/catalog/datasette");
  await user.button("Start it").click();
  const [app] = await Promise.all([page.context().waitForEvent("page"), user.link("Open the app").click()]);
  await expect(app).toHaveTitle(/Datasette/);
  await app.goto(new URL("/-/upload-csvs", app.url()).href);
  const file = { name: "fruit.csv", mimeType: "text/csv", buffer: Buffer.from("name,count\napple,3\npear,5\n") };
  await app.locator("input[type=file]").setInputFiles(file);
  await app.getByRole("button", { name: "Upload file" }).click();
  await expect(app.getByRole("cell", { name: "pear" })).toBeVisible();
});
