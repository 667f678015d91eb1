import { expect, test, type User } from "../support/fixtures.ts";
import { Admin, connect, use } from "../support/gateway.ts";
import { BOT_TOKEN } from "../support/outside.ts";
import type { Model } from "../support/server.ts";

const OUTSIDE = "domains(args).exists(d, d != 'example.com')";

async function turnOn(user: User): Promise<void> {
  await user.signUp("A company");
  await user.saveKey();
  await user.goto("/dashboard?drawer=open");
  await expect(user.page.getByText("Your model provider then sees")).toBeVisible();
  await user.button("Turn on the setup assistant").click();
  await expect(user.button("What is set up")).toBeVisible();
}

/** The person says something and the model calls a tool. Answers what the model is told. */
async function ask(user: User, model: Model, text: string, tool: string, input: object = {}): Promise<string> {
  await model.play({ calls: [[tool, input]] }, { text: `Answered: ${text}` });
  await user.say(text);
  await expect(user.messages.getByText(`Answered: ${text}`)).toBeVisible();
  return JSON.stringify((await model.requests()).at(-1)?.body.messages.at(-1));
}

test("it explains the workspace as far as each person may see it", async ({ page, user, server, model }) => {
  await turnOn(user);
  const member = await user.other();
  await member.join(await user.invite("member@example.com", "Member"), "Member");
  const admin = await Admin.of(server);
  await admin.seeThrough("plugin.install", { source: "hub:net-diag" });
  await admin.seeThrough("plugin.install", { source: "hub:site-doctor", accept_uses: true });
  await admin.call("policy.set", { rules: [{ functions: "net-diag.subnet", effect: "refuse", reason: "Not today" }] });
  const hidden = { member: "member@example.com", permission: "governance.read", granted: false };
  await admin.call("member.permission.set", hidden);
  const client = await connect(`${server.url}/mcp`, await admin.key());
  const job = (await use(client, "net-diag__subnet", { cidr: "10.9.0.0/16" })).match(/job-[\w-]+/)?.[0];
  await client.close();

  await user.goto("/dashboard?drawer=open");
  await expect(page.locator("#setup")).toContainText("The agent site-doctor.diagnose has no owner team.");
  await expect(page.locator("#setup ol > li")).toContainText(["finding", "monthly budget", "waits for approval"]);
  const question = "What is set up here, and what should I do next?";
  expect(await ask(user, model, question, "setup_overview")).toMatch(/next_steps.*budget.*Not today.*risks.*no owner/);
  await member.goto("/dashboard?drawer=open");
  const seen = await ask(member, model, question, "setup_overview");
  expect(seen).toContain("governance.read");
  expect(seen).not.toContain("Not today");

  const why = await ask(user, model, `Why was job ${job} refused?`, "setup_why_refused", { job });
  expect(why).toContain("net-diag.subnet: refused. Rule 1: Not today");
  expect(why).not.toContain("10.9.0.0");
  expect(await ask(user, model, "What can I try first?", "setup_first_jobs")).toMatch(
    /later.*minutes.*ready.*site-doctor/,
  );
  for (const command of ["/overview", "/why", "/starters", "/functions http"]) await user.say(command);
  await expect(user.messages).toContainText(/Next steps.*Rule 1: Not today.*Ready to start.*url: string/s);
  await user.expectTidy([""]);
});

test("a sentence becomes a shadow rule with its replay", async ({ page, user, server, model, outside }) => {
  await turnOn(user);
  const admin = await Admin.of(server);
  await outside.connectMail(admin);
  await admin.call("policy.set", {
    rules: [{ functions: "mail.send", effect: "allow", reason: "Fine" }],
    reason: "Fine",
  });
  const client = await connect(`${server.url}/mcp`, await admin.key());
  const send = (to: string) => use(client, "mail__send", { to, subject: "Offer", body: "Hello" });
  for (const to of ["a@example.com", "b@other.test", "c@example.com, d@other.test"]) await send(to);

  await user.goto("/dashboard/policy?drawer=open");
  const rule = {
    functions: "mail.send",
    effect: "refuse",
    must_match: [{ to: "x@other.test" }],
    must_not_match: [{ to: "x@example.com" }],
  };
  const rude = { ...rule, sentence: "Refuse rude emails", condition: "isRude(args.body)" };
  expect(await ask(user, model, rude.sentence, "setup_propose_rule", rude)).toContain("rules cannot say it");
  const sentence = "Never email outside example.com";
  await ask(user, model, sentence, "setup_propose_rule", { ...rule, sentence, condition: OUTSIDE });
  await user.link("Review the plan").click();
  const request = page.locator("article.request");
  await expect(request).toContainText(/Refuse: mail.send.*domains\(args\).*Never email outside.*in shadow/s);
  await expect(request).toContainText(
    /x@other.test.*Matches.*2 of 3 calls would be decided differently.*d@other.test/s,
  );
  const path = new URL(page.url()).pathname.replace("/dashboard/", "");
  await user.expectTidy([path]);
  await user.button("Approve").click();
  await expect(request.getByText("Applied")).toBeVisible();
  expect(await send("e@other.test")).not.toContain("error");

  await user.goto("/dashboard/policy/rules/1");
  await user.button("Turn the rule on").click();
  await expect(user.button("Turn the rule on")).toBeHidden();
  expect(await send("f@other.test")).toContain(`Refused: ${sentence}`);
  await client.close();

  await user.goto("/dashboard/apps?drawer=open");
  await user.say("/rule Ask before any mail");
  await page.getByLabel("Functions", { exact: true }).fill("mail.send");
  await page.getByLabel("Decision").selectOption("Ask");
  await user.button("Draft the rule").click();
  await expect(request).toContainText(/Ask: mail.send.*Ask before any mail/s);
});

test("three wishes are one request, applied as far as the approver may", async ({ user, server, model, outside }) => {
  await turnOn(user);
  const second = await user.other();
  await second.join(await user.invite("second@example.com", "Admin"), "Second");
  const admin = await Admin.of(server);
  await admin.call("member.permission.set", {
    member: "second@example.com",
    permission: "budgets.write",
    granted: false,
  });
  await admin.call("connection.slack.add", { name: "Slack", url: outside.slack, token: BOT_TOKEN, signing_secret: "" });

  await user.goto("/dashboard?drawer=open");
  const summary = "Install net-diag, set a $200 monthly budget and post approvals to #ops";
  const calls = [
    { op: "plugin.install", input: { source: "hub:net-diag" } },
    { op: "budget.set", input: { monthly_usd: 200 } },
    { op: "channel.bind", input: { channel: "#ops" } },
    { op: "notification.add", input: { name: "Approvals", events: ["approval"], channel: "#ops" } },
  ];
  await ask(user, model, summary, "setup_propose_plan", { summary, calls });
  await expect(user.card("Plan").getByRole("listitem")).toHaveCount(4);
  await user.expectTidy(["approvals"]);

  await second.goto("/dashboard/approvals");
  const steps = second.page.locator("article.request > ol > li");
  await expect(steps).toContainText([
    /Install the plugin net-diag.*net-diag.subnet/s,
    /\$200.*would be refused.*budgets.write/s,
    "#ops",
    "Approvals",
  ]);
  await second.button("Approve").click();
  await expect(steps).toContainText(["Applied", /Refused.*budgets.write/s, "Applied", "Applied"]);

  const { plan } = (await admin.call("change.list")).items[0];
  const trail = (await admin.call("audit.list")).items.slice(0, 3);
  const by = { who: "second@example.com", via: "assistant", job: plan.job };
  expect(trail).toMatchObject(["notification.add", "channel.bind", "plugin.install"].map((op) => ({ op, ...by })));
  expect((await admin.call("budget.show")).monthly_usd).toBeNull();
});
