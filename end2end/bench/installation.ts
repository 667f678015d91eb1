import { execFileSync } from "node:child_process";
import { KEY, Model, Server } from "../support/server.ts";
import { Person } from "./person.ts";

/** Runs `use` as the admin of a new server. On PostgreSQL that gets a database of this name, as do SQL statements from now on. */
export async function installed(name: string, use: (admin: Person, model: Model) => Promise<void>): Promise<void> {
  const postgres = process.env.COUNTERSIGN_TEST_POSTGRES;
  if (postgres) {
    execFileSync("psql", [`${postgres}/postgres`, "--command", `CREATE DATABASE ${name}`]);
    process.env.COUNTERSIGN_DATABASE_URL = `${postgres}/${name}`;
  }
  const model = await Model.start();
  const server = new Server(model, { OPENROUTER_API_KEY: KEY });
  try {
    await server.start();
    await use(await Person.create(server, "admin@example.com"), model);
  } finally {
    await server.remove();
    model.stop();
  }
}
