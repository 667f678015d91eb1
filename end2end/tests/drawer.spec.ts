import { expect, test } from "../support/fixtures.ts";
import { KEY } from "../support/server.ts";

test.beforeEach(async ({ user }) => {
  await user.signUp("A company");
  await user.saveKey();
  await user.link("Ask Countersign").click();
  await expect(user.box).toBeFocused();
});

test("it stays open across pages, with its conversation and draft, and works by keyboard", async ({ page, user }) => {
  await page.keyboard.type("Hello");
  await page.keyboard.press("Enter");
  await expect(user.messages.getByText("Okay.")).toBeVisible();
  await expect(user.box).toHaveValue("");
  await page.keyboard.type("Half a thought");
  await user.link("Catalog").click();
  await user.arrive(/catalog$/);
  await expect(user.messages.getByText("Okay.")).toBeVisible();
  await expect(user.box).toHaveValue("Half a thought");

  await user.box.press("Escape");
  await expect(user.link("Ask Countersign")).toBeFocused();
  await page.keyboard.press("Control+k");
  await expect(user.box).toBeFocused();

  await user.link("New conversation").click();
  await expect(user.messages).toBeHidden();
  await page.getByLabel("Recent conversations").click();
  await page.getByRole("link", { name: "Hello" }).click();
  await expect(user.messages.getByText("Okay.")).toBeVisible();
});

test("a slash lists the commands", async ({ page, user }) => {
  await page.keyboard.type("/");
  await expect(page.getByRole("button", { name: "/find" })).toBeVisible();
  await page.keyboard.type("re");
  await expect(page.getByRole("button", { name: "/find" })).toBeHidden();
  await page.getByRole("button", { name: "/restart" }).click();
  await expect(user.box).toHaveValue("/restart ");
  await expect(user.box).toBeFocused();
});

test("a reply streams, survives a reload, and is announced once", async ({ page, user, model }) => {
  await model.play({ text: "One two three four", hold_after: "two" });
  await user.say("Count");
  await expect(page.getByText("One two")).toBeVisible();
  await page.reload();
  await user.arrive(/./);
  await expect(page.getByText("One two")).toBeVisible();
  await expect(user.messages).not.toContainText("One two");

  const announced = await user.messages.evaluateHandle((log) => {
    const changes: string[] = [];
    const observer = new MutationObserver((records) => {
      for (const { type, addedNodes } of records) {
        changes.push(...(type === "childList" ? [...addedNodes].map((node) => node.textContent ?? "") : [type]));
      }
    });
    observer.observe(log, { childList: true, characterData: true, subtree: true });
    return changes;
  });
  await model.release();
  await expect(user.messages.getByText("One two three four")).toBeVisible();
  await user.idle();
  expect((await announced.jsonValue()).map((text) => text.trim()).filter(Boolean)).toEqual(["One two three four"]);
  expect(await model.requests()).toHaveLength(1);
});

test("Stop ends a turn, and Try again mends a failed one", async ({ page, user, model }) => {
  await model.play({ text: "One two", hold_after: "One" }, { refusal: { status: 402, body: "{}" } });
  await user.say("Count");
  await expect(page.getByText("One", { exact: true })).toBeVisible();
  await user.button("Stop").click();
  await expect(user.messages.getByText("Stopped.")).toBeVisible();
  await user.button("Try again").click();
  await expect(user.messages.getByText("no credit left")).toBeVisible();
  await user.button("Try again").click();
  await expect(user.messages.getByText("Okay.")).toBeVisible();
});

test("a message that is refused, or does not get through, keeps its text", async ({ page, user, context }) => {
  await user.box.fill(`My key is ${KEY}`);
  await user.box.press("Enter");
  await expect(page.getByText("neither stored nor sent")).toBeVisible();

  await context.setOffline(true);
  await user.box.fill("Hello");
  await user.box.press("Enter");
  await expect(page.getByText("That did not reach the server")).toBeVisible();
  await expect(user.box).toHaveValue("Hello");
  await context.setOffline(false);
  await user.box.press("Enter");
  await expect(user.messages.getByText("Okay.")).toBeVisible();
  await expect(page.getByText("neither stored nor sent")).toBeHidden();
  await expect(page.getByText("That did not reach the server")).toBeHidden();
});

test("a card works after a reload and a server restart", async ({ page, user, model, server }) => {
  await model.play({ calls: [["app_start", { recipe: "radicale" }]] });
  await user.say("A calendar");
  await expect(user.card("Start Radicale")).toBeVisible();
  await page.reload();
  await user.arrive(/./);
  await server.stop("SIGKILL");
  await server.start();
  await user.answer(user.card("Start Radicale"), "Start the trial");
  await expect(user.link("Open Radicale")).toBeVisible();
});

test("the model's text loads no image and links nowhere else", async ({ page, user, model, server }) => {
  const elsewhere = new URL("/leak", model.url).href;
  const requested: string[] = [];
  page.on("request", (request) => requested.push(request.url()));
  const images = `![a](${elsewhere}) ![b][ref] <img src="${elsewhere}">`;
  await model.play({ text: `${images} [Out](${elsewhere}) [In](/dashboard/apps)\n\n[ref]: ${elsewhere}` });
  await user.say("Show me");
  await expect(user.messages.getByRole("link")).toHaveText(["In"]);
  await expect(user.messages.locator("img")).toHaveCount(0);
  expect(requested.filter((url) => !url.startsWith(server.url))).toEqual([]);
});

test("on a phone, a link in the drawer shows its page", async ({ page, user }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await user.say("/find wiki");
  await user.link("TiddlyWiki").click();
  await user.arrive(/catalog\/tiddlywiki$/);
  await expect(user.box).toBeHidden();
});
