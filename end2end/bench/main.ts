/** Measures the release build and prints the tables of `docs/performance.md`: all of them, or those that are named. */

import type { Model } from "../support/server.ts";
import { backups } from "./backups.ts";
import { basics } from "./basics.ts";
import { chat } from "./chat.ts";
import { gateway } from "./gateway.ts";
import { installed } from "./installation.ts";
import { print } from "./measure.ts";
import type { Person } from "./person.ts";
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

const named = process.argv.slice(2);
for (const [name, measure] of Object.entries(TABLES).filter(([name]) => named.length === 0 || named.includes(name)))
  await installed(name, measure).finally(print);
