/** A client on plain keep-alive HTTP, which adds less to a measurement than `fetch` does. */

import { Agent, type IncomingMessage, request } from "node:http";
import { Admin, type Answer } from "../support/gateway.ts";
import { PASSWORD, type Server } from "../support/server.ts";

export type Headers = Record<string, string>;

const agent = new Agent({ keepAlive: true, noDelay: true });

export function open(url: string, headers: Headers, body?: string): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    request(url, { agent, headers, method: body ? "POST" : "GET" }, resolve)
      .on("error", reject)
      .end(body);
  });
}

export async function send(url: string, headers: Headers = {}, body?: string): Promise<Buffer> {
  const response = await open(url, headers, body);
  const bytes = Buffer.concat(await response.toArray());
  if ((response.statusCode ?? 500) >= 300) throw new Error(`${url}: ${response.statusCode} ${bytes}`);
  return bytes;
}

/** Resolves once a stream has said `wanted`, and leaves it open. */
export function hear(stream: IncomingMessage, wanted: string): Promise<void> {
  return new Promise((resolve) => {
    const listen = (chunk: Buffer): void => {
      if (chunk.includes(wanted)) resolve(void stream.off("data", listen).resume());
    };
    stream.on("data", listen);
  });
}

/** A server admin with a token and a browser session. */
export class Person {
  private constructor(
    readonly server: Server,
    readonly token: string,
    private readonly cookie: string,
    readonly workspace = "",
  ) {}

  static async create(server: Server, email: string): Promise<Person> {
    server.admin(["add-user", email, "--server-admin"], PASSWORD);
    const form = new URLSearchParams({ email, password: PASSWORD }).toString();
    const signedIn = await open(`${server.url}/sign-in`, { "content-type": "application/x-www-form-urlencoded" }, form);
    const cookie = signedIn.resume().headers["set-cookie"]?.[0]?.split(";")[0] ?? "";
    return new Person(server, server.admin(["token", email]), cookie);
  }

  async inNewTeam(): Promise<Person> {
    const { id } = await this.call("workspace.create", { name: "Team" });
    (await open(`${this.server.url}/dashboard?workspace=${id}`, this.session())).resume();
    return new Person(this.server, this.token, this.cookie, id);
  }

  get bearer(): Headers {
    return { authorization: `Bearer ${this.token}`, "countersign-workspace": this.workspace };
  }

  /** With the drawer open, if a conversation is given. */
  session(conversation?: string): Headers {
    const drawer = conversation ? `; countersign_drawer=open; countersign_chat=${conversation}` : "";
    return { cookie: this.cookie + drawer };
  }

  page(path: string, conversation?: string): Promise<Buffer> {
    return send(this.server.url + path, this.session(conversation));
  }

  async call(op: string, input: object = {}): Promise<Record<string, string>> {
    return JSON.parse((await send(`${this.server.url}/api/v1/${op}`, this.bearer, JSON.stringify(input))).toString());
  }

  async items(op: string): Promise<Answer[]> {
    return (await this.call(op)).items as Answer;
  }

  /** Runs an operation, approves the request that it may become, and waits for its job to succeed. */
  finish(op: string, input: object): Promise<void> {
    return new Admin(this.server, this.token, this.workspace).seeThrough(op, input);
  }

  /** Answers once the reply has begun, and its text if that is all of it. */
  async mcp(token: string, path: string, method: string, params: object): Promise<string> {
    const headers = { ...this.bearer, authorization: `Bearer ${token}`, accept: "application/json, text/event-stream" };
    const call = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
    const reply = await open(`${this.server.url}/mcp${path}`, headers, call);
    if (reply.headers["content-type"] === "text/event-stream") return String(reply.destroy().statusCode);
    const text = Buffer.concat(await reply.toArray());
    if (!text.includes('"result"') || text.includes('"isError":true')) throw new Error(text.toString());
    return text.toString();
  }

  tool(name: string): Promise<string> {
    return this.mcp(this.token, "/countersign", "tools/call", { name });
  }

  useTool(key: string, name: string, message: string): Promise<string> {
    return this.mcp(key, "", "tools/call", { name, arguments: { message } });
  }

  /** Reads again on each event, until `isMet`. */
  async until(op: string, input: object, isMet: (output: Record<string, unknown>) => boolean): Promise<void> {
    for await (const _ of await open(`${this.server.url}/api/v1/events`, this.bearer)) {
      if (isMet(await this.call(op, input))) return;
    }
  }
}
