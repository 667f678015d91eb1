import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

const root = resolve(import.meta.dirname, "../..");
export const BINARY = process.env.COUNTERSIGN_BINARY ?? join(root, "target/release/countersign");
const standIns = join(process.env.CARGO_TARGET_DIR ?? join(root, "target"), "release");

export const KEY = `sk-or-v1-${"0123456789abcdef".repeat(4)}`;
export const PASSWORD = "correct horse battery";

/** One reply of the stand-in model; `Script` in `openrouter/src/script.rs` has all the fields. */
export type Script = {
  text?: string;
  calls?: [string, object][];
  hold_after?: string;
  pause_ms?: number;
  refusal?: { status: number; body: string };
};

export function lines(child: ChildProcess): AsyncIterator<string> {
  if (!child.stdout) throw new Error("the process has no output");
  return createInterface({ input: child.stdout })[Symbol.asyncIterator]();
}

export async function nextAddress(output: AsyncIterator<string>): Promise<string> {
  for (let line = await output.next(); !line.done; line = await output.next()) {
    const address = line.value.match(/http:\/\/\S+/)?.[0];
    if (address) return address;
  }
  throw new Error("the process ended without printing an address");
}

/** Answers its address and its process. */
export async function startStandIn(service: "openrouter" | "slack"): Promise<[string, ChildProcess]> {
  const child = spawn(join(standIns, `${service}-stand-in`), { stdio: ["pipe", "pipe", "inherit"] });
  return [await nextAddress(lines(child)), child];
}

export class Model {
  private constructor(
    readonly url: string,
    private readonly child: ChildProcess,
  ) {}

  static async start(): Promise<Model> {
    return new Model(...(await startStandIn("openrouter")));
  }

  async play(...scripts: Script[]): Promise<void> {
    await this.control("scripts", scripts);
  }

  async release(): Promise<void> {
    await this.control("release", {});
  }

  async requests(): Promise<{ violation: string | null; body: { messages: object[]; tools: object[] } }[]> {
    return (await fetch(new URL("/control/requests", this.url))).json();
  }

  stop(): void {
    this.child.kill();
  }

  private async control(name: string, body: object): Promise<void> {
    const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
    const response = await fetch(new URL(`/control/${name}`, this.url), request);
    if (!response.ok) throw new Error(await response.text());
  }
}

/** The built binary, run from an empty folder. */
export class Server {
  readonly folder = mkdtempSync(join(tmpdir(), "countersign-"));
  url = "";
  private readonly env: NodeJS.ProcessEnv;
  private child?: ChildProcess;
  private output?: AsyncIterator<string>;

  constructor(model: Model, env: NodeJS.ProcessEnv = {}) {
    const own = { COUNTERSIGN_DATA: join(this.folder, "data"), OPENROUTER_BASE_URL: model.url, OPENROUTER_API_KEY: "" };
    this.env = { ...process.env, ...own, COUNTERSIGN_ALLOW_HOSTS: "127.0.0.1", DOCKER_HOST: "none", ...env };
  }

  get pid(): number | undefined {
    return this.child?.pid;
  }

  /** Takes a free port at first, and the same one after that. */
  async start(): Promise<void> {
    const listen = this.url ? new URL(this.url).host : "127.0.0.1:0";
    const options = { cwd: this.folder, env: this.env };
    this.child = spawn(BINARY, ["serve", "--listen", listen], { ...options, stdio: ["ignore", "pipe", "inherit"] });
    this.output = lines(this.child);
    this.url = await nextAddress(this.output);
  }

  firstRunLink(): Promise<string> {
    if (!this.output) throw new Error("the server has not started");
    return nextAddress(this.output);
  }

  /** Runs the command line as a client of this server. */
  client(token: string, words: string[]): string {
    const env = { ...this.env, COUNTERSIGN_URL: this.url, COUNTERSIGN_TOKEN: token };
    return execFileSync(BINARY, words, { env, encoding: "utf8", maxBuffer: 2 ** 29 });
  }

  admin(words: string[], input = ""): string {
    return execFileSync(BINARY, ["admin", ...words], { env: this.env, input, encoding: "utf8", stdio: "pipe" }).trim();
  }

  call(token: string, op: string, input: object = {}, workspace = ""): Promise<Response> {
    const headers = { authorization: `Bearer ${token}`, "countersign-workspace": workspace };
    return fetch(`${this.url}/api/v1/${op}`, { method: "POST", headers, body: JSON.stringify(input) });
  }

  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    if (this.child?.kill(signal)) await once(this.child, "exit");
  }

  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
