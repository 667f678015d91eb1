import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { Outside } from "./outside.ts";
import { KEY, Model, PASSWORD, Server } from "./server.ts";

export { expect };

type Fixtures = { model: Model; outside: Outside; server: Server; user: User; strictConsole: undefined };

/** A person at the console. */
export class User {
  constructor(
    readonly page: Page,
    private readonly server: Pick<Server, "url" | "firstRunLink">,
    private readonly hasScripts: boolean,
  ) {}

  async signUp(purpose = "Just me"): Promise<void> {
    await this.page.goto(await this.server.firstRunLink());
    await this.page.getByLabel("Your name").fill("Admin");
    await this.page.getByLabel("Email").fill("admin@example.com");
    await this.page.getByLabel("Password").fill(PASSWORD);
    await this.page.getByLabel(purpose).check();
    await this.button("Create the account").click();
    await this.arrive(/\/dashboard$/);
  }

  /** Invites someone, and answers their link. */
  async invite(email: string, role: string): Promise<string> {
    await this.goto("/dashboard/settings/members");
    await this.page.getByLabel("Email").fill(email);
    await this.page.getByRole("radio", { name: new RegExp(`^${role}`) }).check();
    await this.button("Invite").click();
    return this.revealed();
  }

  /** The token or link that a form shows once. */
  revealed(): Promise<string> {
    return this.page.locator(".revealed code").innerText();
  }

  /** Another person, in a browser of their own. */
  async other(locale = "en-US"): Promise<User> {
    const context = await this.page.context().browser()?.newContext({ locale });
    if (!context) throw new Error("the page has no browser");
    return new User(await context.newPage(), this.server, this.hasScripts);
  }

  /** Follows an invitation, in whatever language. */
  async join(link: string, name: string): Promise<void> {
    await this.page.goto(link);
    await this.page.locator("[name=name]").fill(name);
    await this.page.locator("[name=password]").fill(PASSWORD);
    await this.page.getByRole("button").click();
    await this.arrive(/\/dashboard$/);
  }

  async saveKey(): Promise<void> {
    await this.goto("/dashboard/settings/assistant");
    await this.page.getByLabel("OpenRouter API key").fill(KEY);
    await this.button("Save key").click();
    await expect(this.page.getByText("ending in cdef")).toBeVisible();
  }

  async goto(path: string): Promise<void> {
    await this.page.goto(this.server.url + path);
    await this.arrive(/./);
  }

  /** Waits for a page, and for its islands if scripts are on. */
  async arrive(address: RegExp): Promise<void> {
    await expect(this.page).toHaveURL(address);
    if (this.hasScripts) await expect(this.page.locator("html")).toHaveAttribute("data-enhanced");
  }

  /** Waits until the assistant has finished. With scripts off the page reloads until then, and is briefly empty. */
  async idle(): Promise<void> {
    await expect(this.page.locator("#page:not(:has(#stop-turn)) > aside")).toBeAttached();
  }

  async say(text: string): Promise<void> {
    await this.idle();
    await this.box.fill(text);
    await this.button("Send").click();
    await expect(this.messages.getByText(text, { exact: true }).last()).toBeVisible();
    await expect(this.box).toHaveValue("");
  }

  async answer(card: Locator, label: string): Promise<void> {
    await expect(card).toBeVisible();
    await this.idle();
    await card.getByRole("button", { name: label }).click();
  }

  async expectAccessible(): Promise<void> {
    const { violations } = await new AxeBuilder({ page: this.page }).analyze();
    expect(violations.map(({ id, nodes }) => [this.page.url(), id, nodes.map(({ html }) => html)])).toEqual([]);
  }

  /** Visits each page of the dashboard light and wide with the drawer open, then dark and narrow. */
  async expectTidy(paths: string[]): Promise<void> {
    for (const [colorScheme, width, drawer] of [
      ["light", 1360, "open"],
      ["dark", 360, "closed"],
    ] as const) {
      await this.page.emulateMedia({ colorScheme });
      await this.page.setViewportSize({ width, height: 800 });
      for (const path of paths) {
        await this.goto(`/dashboard${path && `/${path}`}${path.includes("?") ? "&" : "?"}drawer=${drawer}`);
        await this.expectAccessible();
        await expect(this.page.getByRole("main"), path).toBeInViewport();
        expect(await this.page.evaluate(() => document.documentElement.scrollWidth), path).toBeLessThanOrEqual(width);
      }
    }
  }

  /** Presses Tab until the focus is on `target`, and then Enter. */
  async pressOn(target: Locator): Promise<void> {
    await expect(target).toBeVisible();
    for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
      expect(presses, `Tab never reaches ${target}`).toBeLessThan(100);
      await this.page.keyboard.press("Tab");
    }
    await this.page.keyboard.press("Enter");
  }

  get box(): Locator {
    return this.page.getByRole("textbox", { name: "Message" });
  }

  get messages(): Locator {
    return this.page.getByRole("log");
  }

  card(title: string): Locator {
    return this.page.getByRole("article", { name: title }).last();
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  link(name: string): Locator {
    return this.page.getByRole("link", { name, exact: true });
  }
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  model: async ({}, use) => {
    const model = await Model.start();
    await use(model);
    const violations = (await model.requests()).flatMap(({ violation }) => violation ?? []);
    model.stop();
    expect(violations).toEqual([]);
  },
  // biome-ignore lint/correctness/noEmptyPattern: as above.
  outside: async ({}, use) => {
    const outside = await Outside.start();
    await use(outside);
    outside.stop();
  },
  server: async ({ model }, use) => {
    const server = new Server(model);
    await server.start();
    await use(server);
    await server.remove();
  },
  user: ({ page, server, javaScriptEnabled }, use) => use(new User(page, server, javaScriptEnabled)),
  strictConsole: [
    async ({ page }, use) => {
      const errors: string[] = [];
      page.on("pageerror", (error) => errors.push(error.message));
      page.on("console", (message) => {
        // The browser also logs each refused form, and each connection that a test cut on purpose.
        const isExpected = /status of 4\d\d|net::ERR_/.test(message.text());
        const isOurs = /^http:\/\/(localhost|127\.0\.0\.1):/.test(page.url());
        if (message.type() === "error" && isOurs && !isExpected) errors.push(message.text());
      });
      await use(undefined);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
});
