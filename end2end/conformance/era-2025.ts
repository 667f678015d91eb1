import { randomUUID } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { CAPABILITIES, Catalog, SERVER_INFO } from "./catalog.ts";
import { failed } from "./content.ts";
import { type Call, type Change, type Fields, fields, type Id, type Message, RpcError } from "./protocol.ts";
import { Needs, type Question } from "./questions.ts";
import type { Reply } from "./reply.ts";

const VERSION = "2025-11-25";

class Session {
  readonly subscribed = new Set<unknown>();
  readonly waiting = new Map<Id | undefined, (answer: Message) => void>();
  logLevel = "debug";
  stream?: Reply;
  private asked = 0;

  constructor(readonly capabilities: Fields) {}

  ask(question: Question, reply: Reply): Promise<Message> {
    const id = this.asked++;
    reply.send({ id, ...question });
    return new Promise<Message>((resolve) => this.waiting.set(id, resolve)).finally(() => this.waiting.delete(id));
  }
}

/** Keeps sessions, and asks the client by requests on the stream of the call. */
export class Era2025 {
  private readonly sessions = new Map<unknown, Session>();
  private readonly catalog = new Catalog((change) => this.announce(change), -32002);

  async serve(request: IncomingMessage, message: Message, reply: Reply): Promise<void> {
    const { method, params = {} } = message;
    if (method === "server/discover") throw new RpcError(-32601, `no method ${method}`);
    if (method === "initialize") return this.initialize(params, reply);

    const { "mcp-session-id": id, "mcp-protocol-version": version = VERSION } = request.headers;
    const session = this.sessions.get(id);
    if (!session) throw new RpcError(-32600, "Mcp-Session-Id is missing or unknown", id ? 404 : 400);
    if (version !== VERSION) throw new RpcError(-32600, `only ${VERSION} is spoken here`, 400);

    if (request.method === "GET") {
      session.stream?.http.end();
      session.stream = reply;
      reply.open();
    } else if (request.method === "DELETE") {
      session.stream?.http.end();
      this.sessions.delete(id);
      reply.empty(200);
    } else if (method && message.id !== undefined) {
      reply.open();
      reply.finish({ result: await this.answer(session, method, params, reply) });
    } else {
      if (!method) session.waiting.get(message.id)?.(message);
      reply.empty(202);
    }
  }

  private initialize(params: Fields, reply: Reply): void {
    const id = randomUUID();
    this.sessions.set(id, new Session(fields(params.capabilities)));
    reply.http.setHeader("mcp-session-id", id);
    reply.finish({ result: { protocolVersion: VERSION, capabilities: CAPABILITIES, serverInfo: SERVER_INFO } });
  }

  private async answer(session: Session, method: string, params: Fields, reply: Reply): Promise<Fields> {
    if (method === "logging/setLevel") session.logLevel = String(params.level);
    else if (method === "resources/subscribe") session.subscribed.add(params.uri);
    else if (method === "resources/unsubscribe") session.subscribed.delete(params.uri);
    else if (method !== "ping") return this.converse(session, method, params, reply);
    return {};
  }

  private async converse(session: Session, method: string, params: Fields, reply: Reply): Promise<Fields> {
    const { capabilities, logLevel } = session;
    const notify: Call["notify"] = (method, params) => reply.send({ method, params });
    const call: Call = { params, capabilities, logLevel, notify, answers: {} };
    for (;;) {
      const outcome = await this.catalog.answer(method, call);
      if (!outcome) throw new RpcError(-32601, `no method ${method}`);
      if (!(outcome instanceof Needs)) return outcome;

      const [undeclared] = outcome.undeclared(capabilities);
      if (undeclared) return giveUp(method, `the client did not declare ${undeclared}`);
      call.state = outcome.state;
      for (const [key, question] of Object.entries(outcome.questions)) {
        const { result, error } = await session.ask(question, reply);
        if (error) return giveUp(method, `the client refused ${question.method}: ${error.message}`);
        // The handler would ask again for ever.
        if (Object.keys(fields(result)).length === 0) return giveUp(method, `${question.method} got an empty answer`);
        call.answers[key] = result;
      }
    }
  }

  private announce(change: Change): void {
    for (const { stream, subscribed } of this.sessions.values()) {
      if (!change.params || subscribed.has(change.params.uri)) stream?.send(change);
    }
  }
}

/** Only a tool's result has `isError`. */
function giveUp(method: string, reason: string): Fields {
  if (method === "tools/call") return failed(reason);
  throw new RpcError(-32603, reason);
}
