/** Takes the README's pictures from the demo. */

import { join } from "node:path";
import { chromium } from "@playwright/test";
import config from "./playwright.config.ts";
import { startDemo } from "./support/demo.ts";
import { expect, User } from "./support/fixtures.ts";

const [{ link, stop }, browser] = [await startDemo(), await chromium.launch(config.use?.launchOptions)];
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 760 } });
  const user = new User(page, { url: new URL(link).origin, firstRunLink: async () => link }, true);
  const take = (name: string): Promise<Buffer> =>
    page.screenshot({ path: join(import.meta.dirname, `../.github/screenshots/${name}.png`) });
  await page.goto(link);

  await user.goto("/dashboard/policy/rules/2");
  await take("replay");
  await user.goto("/dashboard/approvals/calls?drawer=open");
  await user.say("/find family calendar");
  await user.say("/start radicale");
  await expect(user.card("Start Radicale")).toBeVisible();
  await user.idle();
  await take("console");
} finally {
  await Promise.all([browser.close(), stop()]);
}
