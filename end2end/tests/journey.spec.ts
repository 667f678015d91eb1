import { expect, test, type User } from "../support/fixtures.ts";

/** Signs in to the real Radicale with the login from the app's page. */
async function openRadicale(user: User, hasScripts: boolean): Promise<void> {
  const { page } = user;
  await user.link("Login and first steps").click();
  await user.arrive(/\/apps\/Radicale$/);
  await expect(page.getByRole("img", { name: "QR code of the address" })).toBeVisible();
  await page.getByText("Show", { exact: true }).click();
  const password = await page.locator(".reveal code").innerText();
  const [radicale] = await Promise.all([page.context().waitForEvent("page"), user.link("Open the app").click()]);
  await expect(radicale).toHaveTitle(/Radicale/);
  if (hasScripts) {
    await radicale.getByPlaceholder("Username").fill("family");
    await radicale.getByPlaceholder("Password").fill(password);
    await radicale.getByPlaceholder("Password").press("Enter");
    await expect(radicale.getByTitle(/Create a new addressbook or calendar/i)).toBeVisible();
  }
  await radicale.close();
  await user.goto("/dashboard");
}

async function startTrial(user: User): Promise<void> {
  const card = user.card("Start Radicale");
  await user.answer(card, "Start the trial");
  await expect(card.getByText("Downloading the app")).toBeVisible();
  await expect(card.getByRole("link", { name: "Open Radicale" })).toBeVisible();
  await user.idle();
}

async function keep(user: User): Promise<void> {
  await user.answer(user.card("Keep Radicale"), "Keep it");
  await expect(user.page.getByRole("listitem").getByText("Kept", { exact: true })).toBeVisible();
}

async function remove(user: User): Promise<void> {
  const card = user.card("Remove Radicale");
  await user.answer(card, "Remove the app");
  await expect(card.getByText("Nothing was done. Tick the box first")).toBeVisible();
  await expect(user.page.getByText("Running", { exact: true })).toBeVisible();
  await card.getByLabel("I understand the app and its data will be deleted for good.").check();
  await user.answer(card, "Remove the app");
  await expect(card.getByText("Done", { exact: true })).toBeVisible();
  await user.idle();
  await user.goto("/dashboard/apps");
  await expect(user.page.getByText("No apps yet")).toBeVisible();
}

for (const javaScriptEnabled of [true, false]) {
  test.describe(javaScriptEnabled ? "with scripts" : "with scripts off", () => {
    test.use({ javaScriptEnabled });

    test("a new user asks for a family calendar, opens it, keeps it and removes it", async ({ page, user, model }) => {
      await user.signUp("A household");
      await expect(page.getByText("The assistant isn't set up on this server")).toBeVisible();
      await user.link("Turn on the assistant").click();
      await user.arrive(/settings\/assistant$/);
      await page.getByLabel("OpenRouter API key").fill("sk-or-v1-wrong");
      await user.button("Save key").click();
      await expect(page.getByText("OpenRouter does not accept this key")).toBeVisible();
      await user.saveKey();

      await model.play(
        { calls: [["catalog_search", { query: "family calendar" }]] },
        { text: "**Radicale** fits.", calls: [["app_start", { recipe: "radicale" }]] },
        { text: "Your calendar is running." },
      );
      await user.goto("/dashboard");
      await user.say("I need a family calendar");
      await expect(user.messages.getByText("Search the catalog")).toBeVisible();
      await startTrial(user);
      await expect(user.messages.getByText("Your calendar is running.")).toBeVisible();
      await openRadicale(user, javaScriptEnabled);

      await model.play({ calls: [["app_keep", { app: "Radicale" }]] }, { text: "It stays." });
      await user.say("Keep it, please");
      await keep(user);
      await expect(user.messages.getByText("It stays.")).toBeVisible();
      await model.play({ calls: [["app_remove", { app: "Radicale" }]] });
      await user.say("Remove the calendar");
      await remove(user);
    });

    test("the same works with no key, by quick commands", async ({ user, model }) => {
      await user.signUp();
      await user.say("/find family calendar");
      await user.answer(user.messages.getByRole("listitem").first(), "Try Radicale");
      await startTrial(user);
      await openRadicale(user, javaScriptEnabled);
      await user.say("/keep radicale");
      await keep(user);
      await user.say("/remove radicale");
      await remove(user);
      expect(await model.requests()).toEqual([]);
    });
  });
}

test("on a phone the list of commands fits on the screen", async ({ page, user }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await user.signUp();
  await user.box.fill("/");
  await expect(page.locator(".commands")).toBeInViewport({ ratio: 1 });
});
