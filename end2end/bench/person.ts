/** A client on plain keep-alive HTTP, which adds less to a measurement than `fetch` does. */

import { Agent, type IncomingMessage, request } from "node:http";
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
    stream.on("data", (chunk: Buffer) => chunk.includes(wanted) && resolve());
  });
}

/** A server admin with a token and a browser session. */
export class Person {
  private constructor(
    readonly server: Server,
    readonly token: string,
    private readonly cookie: string,
  ) {}

  static async create(server: Server, email: string): Promise<Person> {
    server.admin(["add-user", email, "--server-admin"], PASSWORD);
    const form = new URLSearchParams({ email, password: PASSWORD }).toString();
    const signedIn = await open(`${server.url}/sign-in`, { "content-type": "application/x-www-form-urlencoded" }, form);
    const cookie = signedIn.resume().headers["set-cookie"]?.[0]?.split(";")[0] ?? "";
    return new Person(server, server.admin(["token", email]), cookie);
  }

  get bearer(): Headers {
    return { authorization: `Bearer ${this.token}` };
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

  async tool(name: string): Promise<void> {
    const headers = {
      ...this.bearer,
      accept: "application/json, text/event-stream",
      "content-type": "application/json",
    };
    const call = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name } });
    const reply = await send(`${this.server.url}/mcp/countersign`, headers, call);
    if (!reply.includes("structuredContent")) throw new Error(reply.toString());
  }

  /** Reads again on each event, until `isMet`. */
  async until(op: string, input: object, isMet: (output: Record<string, unknown>) => boolean): Promise<void> {
    for await (const _ of await open(`${this.server.url}/api/v1/events`, this.bearer)) {
      if (isMet(await this.call(op, input))) return;
    }
  }
}
