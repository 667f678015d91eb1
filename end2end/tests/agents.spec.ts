import { expect, test } from "../support/fixtures.ts";
import { Admin } from "../support/gateway.ts";
import { BOT_TOKEN } from "../support/outside.ts";

const MINUTES = { to: "team@example.com", subject: "Minutes", body: "The launch moves to 3 March." };

test("a member's agent is held, the team hears of it, and after a restart an admin lets it finish", async ({
  page,
  user,
  server,
  model,
  outside,
}) => {
  await user.signUp("A company");
  await user.saveKey();
  const member = await user.other();
  await member.join(await user.invite("member@example.com", "Member"), "Member");
  const admin = await Admin.of(server);
  await outside.connectMail(admin);
  await admin.seeThrough("plugin.install", { source: "hub:minutes", accept_uses: true, accept_provides: true });

  await user.goto("/dashboard/settings/connections");
  const slack = page.locator("#add-slack");
  await slack.getByLabel("Name").fill("Slack");
  await slack.getByLabel("Bot token").fill("xoxb-revoked");
  await slack.getByLabel("API address").fill(outside.slack);
  await user.button("Add Slack").click();
  await expect(page.getByText("Request URL for mentions")).toBeVisible();
  const renewal = page.locator("details:has(#renew-Slack)");
  await renewal.locator("summary").click();
  await renewal.getByLabel("Bot token").fill(BOT_TOKEN);
  await renewal.getByRole("button", { name: "Replace the login" }).click();
  await expect(renewal.getByText("Saved")).toBeVisible();
  await user.link("Notifications").click();
  await page.getByLabel("Channel, such as #ops").fill("#ops");
  await user.button("Bind the channel").click();
  await expect(page.locator("#channels li")).toContainText("#ops");
  await page.getByLabel("Name", { exact: true }).fill("Approvals");
  await page.getByLabel("Email").fill("admin@example.com");
  await page.getByLabel("Channel (optional)").selectOption("#ops");
  await user.button("Add a rule").click();
  await expect(page.locator("#notifications")).toContainText("admin@example.com, #ops");

  await model.play({ text: "I will mail them.", calls: [["mail__send", MINUTES]] }, { text: "**Sent** to the team." });
  await member.goto("/dashboard/agents");
  await member.link("minutes.write-up").click();
  await member.page.getByLabel("What should it work on?").fill("Mail team@example.com: we launch on 3 March.");
  await member.button("Start").click();
  await expect(member.page.getByText("Waits for approval").first()).toBeVisible();
  const notice = "minutes.write-up (member@example.com) waits for approval to call mail.send.";
  await expect.poll(() => outside.posts()).toEqual([expect.stringContaining(`#ops: ${notice}`)]);
  await expect.poll(() => outside.mails()).toEqual([`admin@example.com: ${notice}`]);

  await server.stop();
  await server.start();
  await page.goto((await outside.posts())[0]?.split("\n")[1] ?? "");
  await expect(user.card("mail.send")).toContainText("The launch moves to 3 March.");
  await user.button("Approve").click();
  await expect(member.page.locator("#trace > li")).toContainText([
    /Task/,
    /I will mail/,
    /mail.send/,
    /Sent to the team/,
  ]);
  await expect(member.page.locator("#about")).toContainText("$0.00028");
  expect(await outside.mails()).toEqual(["team@example.com: Minutes", `admin@example.com: ${notice}`]);

  await user.link("Spend").click();
  await expect(page.locator("#shares")).toContainText(/minutes.write-up\$0.00028.*member@example.com\$0.00028/s);
  await page.getByLabel("Monthly budget").fill("$200");
  await user.button("Save").click();
  await expect(page.getByText("$0.00028 of $200.00 spent this month")).toBeVisible();
  await page.getByLabel("At most, each day").fill("5");
  await user.button("Set the quota").click();
  await expect(page.getByText("Jobs: at most 5 a day for the whole workspace")).toBeVisible();

  await user.expectTidy([
    ...["agents", "agents/minutes.write-up", `jobs/${(await admin.call("job.list")).items[0].id}`, "spend", "findings"],
    ...["settings/notifications", "settings/connections", "settings/assistant", "plugins/minutes/configure", "server"],
  ]);
});
