import { execFileSync } from "node:child_process";

export type Peer = { calls_per_s: number; p50_ms: number; idle_mib?: number; ready_ms?: number };

let measured: Peer | undefined;

/** `PEER` is a command that times another gateway as we time ours, and prints its figures as lines of JSON. */
export function peer(): Peer | undefined {
  const [command, ...words] = process.env.PEER?.split(" ") ?? [];
  if (!command || measured) return measured;
  const lines = execFileSync(command, words, { encoding: "utf8" }).trim().split("\n");
  measured = Object.assign({}, ...lines.map((line) => JSON.parse(line)));
  return measured;
}
