/** Timing, and the table that it ends in. */

import { cpus } from "node:os";

const rows: string[] = [];

export async function milliseconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median and the 95th percentile of `count` measurements. */
export async function sample(count: number, measure: (round: number) => Promise<number>): Promise<string> {
  const times: number[] = [];
  for (let round = 0; round < count; round++) times.push(await measure(round));
  times.sort((a, b) => a - b);
  const at = (share: number): string => (times[Math.floor(count * share)] ?? 0).toFixed(1);
  return `${at(0.5)} ms, p95 ${at(0.95)} ms`;
}

export function report(what: string, ...figures: string[]): void {
  rows.push(`| ${what} | ${figures.join(" | ")} |`);
}

export function reportAgainst(what: string, value: number, limit: number, unit: string): void {
  if (value > limit) process.exitCode = 1;
  report(what, `${value.toFixed(1)} ${unit} (${value > limit ? "OVER the " : ""}limit ${limit})`);
}

export function beginTable(...headings: string[]): void {
  rows.push("", `| ${headings.join(" | ")} |`, `|${"---|".repeat(headings.length)}`);
}

export function print(): void {
  console.log([`${cpus().length} × ${cpus()[0]?.model}`, ...rows].join("\n"));
}
