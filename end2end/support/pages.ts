import { readFileSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "../..");

/** What a page about one thing is about, by the first word of its constant in `paths.rs`. */
export type Subjects = Record<
  "app" | "recipe" | "member" | "install" | "plugin" | "rule" | "agent" | "job" | "call" | "change" | "manual",
  string
>;

/** The patterns that the domain names, since it links to them. */
const NAMED_ELSEWHERE: Record<string, string> = {
  FINDINGS: "/dashboard/findings",
  MANUAL_PAGE: "/dashboard/manual/{name}",
  NOTIFICATIONS: "/dashboard/settings/notifications",
  JOB: "/dashboard/jobs/{name}",
  CALL: "/dashboard/approvals/calls/{name}",
  CHANGE: "/dashboard/approvals/{name}",
};

/** Every page of the dashboard, as its pattern and a path. Read from the source, so that a new page cannot be left out. */
export function everyPage(subjects: Subjects): [string, string][] {
  const [paths, pages] = ["web/paths.rs", "pages/mod.rs"].map((file) =>
    readFileSync(join(root, "app/src", file), "utf8"),
  );
  return Array.from(pages?.matchAll(/^ {4}\(paths::(\w+),/gm) ?? [], ([, name = ""]) => {
    const pattern = paths?.match(new RegExp(` ${name}: &str = "(.*)"`))?.[1] ?? NAMED_ELSEWHERE[name];
    const subject = subjects[name.split("_")[0]?.toLowerCase() as keyof Subjects];
    if (!pattern || (pattern.includes("{") && !subject)) throw new Error(`no address for the page ${name}`);
    return [pattern, pattern.replace("{name}", encodeURIComponent(subject))];
  });
}
