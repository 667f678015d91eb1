import type { IncomingHttpHeaders } from "node:http";
import { type Fields, fields, RpcError } from "./protocol.ts";
import type { Tool } from "./tools.ts";

const NAMED_BY: Record<string, string> = { "tools/call": "name", "prompts/get": "name", "resources/read": "uri" };

/** Node decodes bad base64 without complaint, so the body's value is encoded and compared instead. */
export function expectHeader(headers: IncomingHttpHeaders, name: string, value: unknown): void {
  const plain = value === undefined || value === null ? undefined : String(value);
  const sent = headers[name.toLowerCase()];
  const wrapped = plain !== undefined && /^=\?base64\?.*\?=$/.test(String(sent));
  if (sent !== (wrapped ? `=?base64?${Buffer.from(plain).toString("base64")}?=` : plain)) {
    throw new RpcError(-32020, `${name} does not match the body`, 400);
  }
}

/** The headers that repeat parts of the body in 2026-07-28. */
export function checkHeaders(headers: IncomingHttpHeaders, method: string, params: Fields, tools: Tool[]): void {
  expectHeader(headers, "Mcp-Method", method);
  if (NAMED_BY[method]) expectHeader(headers, "Mcp-Name", params[NAMED_BY[method]]);
  const tool = method === "tools/call" ? tools.find(({ name }) => name === params.name) : undefined;
  for (const [argument, schema] of Object.entries(fields(tool?.inputSchema.properties))) {
    const header = fields(schema)["x-mcp-header"];
    if (header) expectHeader(headers, `Mcp-Param-${header}`, fields(params.arguments)[argument]);
  }
}
