import { createHmac, randomBytes } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { CAPABILITIES, Catalog, SERVER_INFO } from "./catalog.ts";
import { checkHeaders, expectHeader } from "./headers.ts";
import { type Change, type Fields, fields, type Message, RpcError } from "./protocol.ts";
import { Needs } from "./questions.ts";
import type { Reply } from "./reply.ts";

const VERSION = "2026-07-28";
const META = "io.modelcontextprotocol/";
const CACHEABLE = /\/(list|read|discover)$/;

/** Keeps nothing between requests, and asks the client by `input_required` results. */
export class Era2026 {
  private readonly key = randomBytes(32);
  private readonly listeners = new Map<Reply, Fields>();
  private readonly catalog = new Catalog((change) => this.announce(change), -32602);

  async serve(request: IncomingMessage, { id, method, params = {} }: Message, reply: Reply): Promise<void> {
    if (request.method !== "POST") return reply.empty(405);
    if (!method) throw new RpcError(-32600, "the method is missing", 400);
    if (id === undefined) return reply.empty(202);

    const { [`${META}protocolVersion`]: requested, [`${META}clientCapabilities`]: declared } = fields(params._meta);
    if (!requested || !declared) throw new RpcError(-32602, "_meta lacks the version or the capabilities", 400);
    expectHeader(request.headers, "MCP-Protocol-Version", requested);
    if (requested !== VERSION) throw new RpcError(-32022, "unknown version", 400, { requested, supported: [VERSION] });
    checkHeaders(request.headers, method, params, this.catalog.tools);
    if (method === "subscriptions/listen") return this.listen(fields(params.notifications), reply);

    const result = await this.answer(method, params, fields(declared), reply);
    const hints = CACHEABLE.test(method) ? { ttlMs: 0, cacheScope: "public" } : {};
    const _meta = { [`${META}serverInfo`]: SERVER_INFO };
    reply.finish({ result: { resultType: "complete", ...hints, ...result, _meta } });
  }

  private async answer(method: string, params: Fields, capabilities: Fields, reply: Reply): Promise<Fields> {
    if (method === "server/discover") return { supportedVersions: [VERSION], capabilities: CAPABILITIES };
    const outcome = await this.catalog.answer(method, {
      params,
      capabilities,
      answers: fields(params.inputResponses),
      state: params.requestState === undefined ? undefined : this.unseal(String(params.requestState)),
      logLevel: fields(params._meta)[`${META}logLevel`]?.toString(),
      notify: (method, params) => reply.send({ method, params }),
    });
    if (!outcome) throw new RpcError(-32601, `no method ${method}`, 404);
    if (!(outcome instanceof Needs)) return outcome;

    const undeclared = outcome.undeclared(capabilities);
    const requiredCapabilities = Object.fromEntries(undeclared.map((name) => [name, {}]));
    if (undeclared.length > 0) throw new RpcError(-32021, "a capability is missing", 400, { requiredCapabilities });
    const requestState = outcome.state && this.seal(outcome.state);
    return { resultType: "input_required", inputRequests: outcome.questions, requestState };
  }

  private seal(state: string): string {
    return `${createHmac("sha256", this.key).update(state).digest("hex")}.${state}`;
  }

  private unseal(sealed: string): string {
    const state = sealed.slice(sealed.indexOf(".") + 1);
    if (this.seal(state) !== sealed) throw new RpcError(-32602, "requestState was altered");
    return state;
  }

  private listen({ toolsListChanged, promptsListChanged, resourceSubscriptions }: Fields, reply: Reply): void {
    const notifications = { toolsListChanged, promptsListChanged, resourceSubscriptions };
    deliver(reply, "notifications/subscriptions/acknowledged", { notifications });
    this.listeners.set(reply, notifications);
    reply.http.on("close", () => this.listeners.delete(reply));
  }

  private announce({ method, params }: Change): void {
    for (const [reply, filter] of this.listeners) {
      const uris = [filter.resourceSubscriptions].flat();
      const wanted = params ? uris.includes(params.uri) : filter[`${method.split("/")[1]}ListChanged`];
      if (wanted) deliver(reply, method, params);
    }
  }
}

function deliver(reply: Reply, method: string, params?: Fields): void {
  reply.send({ method, params: { ...params, _meta: { [`${META}subscriptionId`]: reply.id } } });
}
