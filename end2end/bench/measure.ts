/** Timing, and the table that it ends in. */

import { readFileSync } from "node:fs";

import { setTimeout } from "node:timers/promises";
import type { Server } from "../support/server.ts";

const rows: string[] = [];

export async function milliseconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function residentMebibytes(server: Server): number {
  return Number(readFileSync(`/proc/${server.pid}/status`, "utf8").match(/VmRSS:\s+(\d+)/)?.[1]) / 1024;
}

type Measure = (round: number) => Promise<number>;

export async function percentiles(count: number, measure: Measure, shares: number[]): Promise<number[]> {
  const times: number[] = [];
  for (let round = 0; round < count; round++) times.push(await measure(round));
  times.sort((a, b) => a - b);
  return shares.map((share) => times[Math.floor(count * share)] ?? 0);
}

export async function median(count: number, measure: Measure): Promise<number> {
  return (await percentiles(count, measure, [0.5]))[0] ?? 0;
}

/** The median and the 95th percentile of `count` measurements. */
export async function sample(count: number, measure: Measure): Promise<string> {
  const [middle, slow] = (await percentiles(count, measure, [0.5, 0.95])).map((time) => time.toFixed(1));
  return `${middle} ms, p95 ${slow} ms`;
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
  console.log(rows.splice(0).join("\n"));
}

/** Calls `look` every 25 ms until `work` has ended. */
export async function watching(work: Promise<unknown>, look: () => unknown): Promise<void> {
  while (await Promise.race([work.then(() => false), setTimeout(25, true)])) await look();
}
