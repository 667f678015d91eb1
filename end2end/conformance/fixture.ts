import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { Era2025 } from "./era-2025.ts";
import { Era2026 } from "./era-2026.ts";
import { fields, type Message, RpcError } from "./protocol.ts";
import { Reply } from "./reply.ts";

export type Era = "2025-11-25" | "2026-07-28";
export type Fixture = { url: string; close(): Promise<void> };

const LOOPBACK = /^(https?:\/\/)?(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/;

async function receive(request: IncomingMessage): Promise<Message> {
  const { host = "", origin = host } = request.headers;
  if (!LOOPBACK.test(host) || !LOOPBACK.test(origin)) throw new RpcError(-32600, "foreign Host or Origin", 403);
  if (request.method !== "POST") return {};
  return json(request).then(fields, () => Promise.reject(new RpcError(-32700, "the body is not JSON", 400)));
}

/** An MCP server that speaks one revision and offers what the conformance suite calls for. */
export async function startFixture(era: Era): Promise<Fixture> {
  const transport = era === "2025-11-25" ? new Era2025() : new Era2026();
  const server = createServer(async (request, response) => {
    const reply = new Reply(response);
    try {
      const message = await receive(request);
      reply.id = message.id;
      await transport.serve(request, message, reply);
    } catch (error) {
      reply.fail(error instanceof RpcError ? error : new RpcError(-32603, String(error), 500));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`,
    async close(): Promise<void> {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
