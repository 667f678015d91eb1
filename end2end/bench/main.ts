/** Measures the release build and prints the tables of `docs/performance.md`: all of them, or those that are named. */

import { execFileSync } from "node:child_process";
import { KEY, Model, Server } from "../support/server.ts";
import { backups } from "./backups.ts";
import { basics } from "./basics.ts";
import { chat } from "./chat.ts";
import { gateway } from "./gateway.ts";
import { print } from "./measure.ts";
import { Person } from "./person.ts";
import { review } from "./review.ts";
import { walk } from "./walk.ts";

const TABLES: Record<string, (admin: Person, model: Model) => Promise<void>> = {
  basics,
  chat,
  review,
  gateway,
  backups,
  walk,
};

const [postgres, named] = [process.env.COUNTERSIGN_TEST_POSTGRES, process.argv.slice(2)];
for (const [name, measure] of Object.entries(TABLES).filter(([name]) => named.length === 0 || named.includes(name))) {
  if (postgres) {
    execFileSync("psql", [`${postgres}/postgres`, "--command", `CREATE DATABASE ${name}`]);
    process.env.COUNTERSIGN_DATABASE_URL = `${postgres}/${name}`;
  }
  const model = await Model.start();
  const server = new Server(model, { OPENROUTER_API_KEY: KEY });
  try {
    await server.start();
    await measure(await Person.create(server, "admin@example.com"), model);
  } finally {
    print();
    await server.remove();
    model.stop();
  }
}
