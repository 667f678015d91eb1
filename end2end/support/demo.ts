import { spawn } from "node:child_process";
import { once } from "node:events";
import { BINARY, lines, nextAddress } from "./server.ts";

/** Answers the link that signs in, and how to stop it. */
export async function startDemo(): Promise<{ link: string; stop: () => Promise<unknown> }> {
  const env = { ...process.env, OPENROUTER_API_KEY: "" };
  const child = spawn(BINARY, ["demo", "--port", "0"], { env, stdio: ["ignore", "pipe", "inherit"] });
  return {
    link: await nextAddress(lines(child)),
    stop: () => (child.kill("SIGINT") && once(child, "exit")) || Promise.resolve(),
  };
}
