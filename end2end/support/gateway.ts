/** Plugins and MCP clients, for tests and benchmarks that need no browser to set them up. */

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { PASSWORD, type Server } from "./server.ts";

// biome-ignore lint/suspicious/noExplicitAny: the API's answers are checked against its schema elsewhere.
export type Answer = any;

/** A server admin who uses the API. */
export class Admin {
  constructor(
    readonly server: Server,
    readonly token: string,
    readonly workspace = "",
  ) {}

  static create(server: Server): Admin {
    server.admin(["add-user", "api@example.com", "--server-admin"], PASSWORD);
    return new Admin(server, server.admin(["token", "api@example.com"]));
  }

  /** Someone who already has an account, in their newest workspace. */
  static async of(server: Server, email = "admin@example.com"): Promise<Admin> {
    const token = server.admin(["token", email]);
    const { items } = await new Admin(server, token).call("workspace.list");
    return new Admin(server, token, items.at(-1).id);
  }

  async call(op: string, input: object = {}): Promise<Answer> {
    const response = await this.server.call(this.token, op, input, this.workspace);
    if (!response.ok) throw new Error(`${op}: ${await response.text()}`);
    return response.json();
  }

  /** Runs an operation, approves the request that it may become, and waits for its job. */
  async seeThrough(op: string, input: object): Promise<void> {
    const { change, job } = await this.call(op, input);
    if (change) {
      await this.seeThrough("change.approve", { change, digest: (await this.call("change.show", { change })).digest });
      await this.finish((await this.call("change.show", { change })).calls[0].outcome.job);
    }
    await this.finish(job);
  }

  async key(name = "Agent"): Promise<string> {
    return (await this.call("key.create", { name })).token;
  }

  private async finish(job?: string): Promise<void> {
    if (!job) return;
    const headers = { authorization: `Bearer ${this.token}`, "countersign-workspace": this.workspace };
    const events = (await fetch(`${this.server.url}/api/v1/events`, { headers })).body?.getReader();
    let shown = { state: "running" };
    while (shown.state === "running" && (await events?.read())?.value) shown = await this.call("job.show", { job });
    await events?.cancel();
    if (shown.state !== "done") throw new Error(JSON.stringify(shown));
  }
}

/** An install's input for a folder with these files. */
export function upload(files: Record<string, string>): object {
  const encoded = Object.entries(files).map(([path, text]) => [path, Buffer.from(text).toString("base64")]);
  return { source: "folder", files: Object.fromEntries(encoded) };
}

/** A plugin whose functions read, write and destroy in turn. It waits for a secret and a setting, and so never starts. */
export function manyFunctions(count: number, name = "many"): object {
  const properties = { id: { type: "string", description: "Which record" }, limit: { type: "integer" } };
  const tools = Array.from({ length: count }, (_, number) => ({
    name: `tool_${number}`,
    description: `Works on the records of kind ${number}, and says what became of each of them.`,
    inputSchema: { type: "object", properties, required: ["id"] },
    annotations: { readOnlyHint: number % 3 === 0, destructiveHint: number % 3 === 2, openWorldHint: false },
  }));
  const manifest = `name = "${name}"\nversion = "1"\ndescription = "A whole API"\nsecrets.token = {}
    settings.region = { required = true }\nservers = [{ name = "api", command = ["python3", "api.py"] }]`;
  return upload({ "plugin.toml": manifest, "tools.listing.json": JSON.stringify({ api: tools }) });
}

/** The official client. With `auto` it speaks the newest revision that the server does. */
export async function connect(url: string, key: string, mode: "legacy" | "auto" = "auto"): Promise<Client> {
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
  return client;
}

/** A tool's text, after `error: ` if it failed. */
export async function use(client: Client, name: string, input: Record<string, unknown> = {}): Promise<string> {
  const { content, isError } = await client.callTool({ name, arguments: input });
  return (isError ? "error: " : "") + content.map((part) => (part.type === "text" ? part.text : "")).join("\n");
}
