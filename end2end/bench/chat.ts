/** The drawer: quick commands, and the first word of a reply, alone and among 200 others. */

import type { IncomingMessage } from "node:http";
import { KEY, type Model } from "../support/server.ts";
import { beginTable, milliseconds, percentiles, report, reportAgainst, sample } from "./measure.ts";
import { hear, open, Person } from "./person.ts";

const STREAMING = 200;
/** What one person may send in a minute. */
const MESSAGES = 8;
const ROUNDS = 32;
const WORD_EVERY_MS = 40;

type Conversation = { person: Person; conversation?: string; page: IncomingMessage };

/** Each with a page that shows it. */
async function conversations(admin: Person, count: number, name: string): Promise<Conversation[]> {
  const all: Conversation[] = [];
  let person = admin;
  while (all.length < count) {
    if (all.length % MESSAGES === 0) {
      person = await Person.create(admin.server, `${name}${all.length}@example.com`);
      await person.call("assistant.key.set", { key: KEY });
    }
    const { conversation } = await person.call("chat.send", { text: "/status" });
    const headers = { ...person.session(conversation), accept: "text/event-stream" };
    const page = await open(`${admin.server.url}/dashboard/apps`, headers);
    await hear(page, "no apps here");
    all.push({ person, conversation, page });
  }
  return all;
}

function firstWord({ person, conversation, page }: Conversation): Promise<number> {
  return milliseconds(() => Promise.all([hear(page, "Okay."), person.call("chat.send", { conversation, text: "Hi" })]));
}

export async function chat(admin: Person, model: Model): Promise<void> {
  let sent: { conversation?: string } = {};
  const command = async (): Promise<void> => {
    sent = await admin.call("chat.send", { ...sent, text: "/status" });
    await admin.until("chat.show", sent, ({ running }) => !running);
  };
  beginTable("The drawer", "Result");
  report("A quick command, until its result", await sample(50, () => milliseconds(command)));
  const withDrawer = (): Promise<number> => milliseconds(() => admin.page("/dashboard", sent.conversation));
  report("Home page, with 50 turns in the drawer", await sample(300, withDrawer));

  const all = await conversations(admin, 2 * ROUNDS + STREAMING + 1, "person");
  const unused = all.values();
  const next = (): Promise<number> => firstWord(unused.next().value as Conversation);
  await next();
  const prompt = (await model.requests()).at(-1)?.body;
  const headers = { authorization: `Bearer ${KEY}`, "content-type": "application/json" };
  const direct = async (): Promise<void> =>
    hear(await open(`${model.url}/chat/completions`, headers, JSON.stringify(prompt)), "Okay.");
  const compare = async (what: string): Promise<void> => {
    const [[ours = 0], [theirs = 0]] = [
      await percentiles(ROUNDS, next, [0.5]),
      await percentiles(ROUNDS, () => milliseconds(direct), [0.5]),
    ];
    reportAgainst(`${what}: added to the model's ${theirs.toFixed(1)} ms`, ours - theirs, 20, "ms");
  };
  await compare("From Send to the first word on the page");
  await model.play(...Array(STREAMING).fill({ text: `Okay. ${"word ".repeat(1000)}`, pause_ms: WORD_EVERY_MS }));
  for (let begun = 0; begun < STREAMING; begun++) await next();
  await compare(`The same while ${STREAMING} replies stream to their pages`);
  report("System prompt and tools", `${JSON.stringify([prompt?.messages[0], prompt?.tools]).length} bytes`);
  for (const { person, conversation, page } of all) {
    page.destroy();
    await person.call("chat.stop", { conversation }).catch(() => "it had ended");
  }
}
