// The plugin that the gateway is timed with: one tool that returns its message.
// With the argument `http` it listens on loopback and prints its address; otherwise it talks over stdio.
import { createServer } from "node:http";
import { createInterface } from "node:readline";

const inputSchema = { type: "object", properties: { message: { type: "string" } } };
const tools = [{ name: "echo", inputSchema, annotations: { readOnlyHint: true, openWorldHint: false } }];

/** @param {string} text @returns {string | undefined} */
function answer(text) {
  const { id, method, params } = JSON.parse(text);
  if (id === undefined) return;
  const result = {
    initialize: { protocolVersion: "2025-11-25", capabilities: { tools: {} } },
    "tools/list": { tools },
    "tools/call": { content: [{ type: "text", text: params?.arguments?.message }] },
  }[method];
  return JSON.stringify({ jsonrpc: "2.0", id, ...(result ? { result } : { error: { code: -32601, message: "No" } }) });
}

if (process.argv[2] === "http") {
  const server = createServer((request, response) => {
    let body = "";
    request.on("data", (chunk) => (body += chunk));
    request.on("end", () => response.setHeader("content-type", "application/json").end(answer(body)));
  });
  server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}/mcp`));
} else {
  createInterface({ input: process.stdin }).on("line", (line) => {
    const reply = answer(line);
    if (reply) process.stdout.write(`${reply}\n`);
  });
}
