import type { ServerResponse } from "node:http";
import type { Fields, Id, RpcError } from "./protocol.ts";

/** Plain JSON until something is streamed, so that an early error can still set the HTTP status. */
export class Reply {
  id?: Id;

  constructor(readonly http: ServerResponse) {}

  open(): void {
    if (!this.http.headersSent) this.http.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
  }

  send(message: Fields): void {
    this.open();
    this.http.write(`data: ${JSON.stringify({ jsonrpc: "2.0", ...message })}\n\n`);
  }

  finish(outcome: Fields, status = 200): void {
    const message = { jsonrpc: "2.0", id: this.id, ...outcome };
    if (this.http.headersSent) this.send(message);
    else this.http.writeHead(status, { "content-type": "application/json" }).write(JSON.stringify(message));
    this.http.end();
  }

  fail({ code, message, data, status }: RpcError): void {
    this.finish({ error: { code, message, data } }, status);
  }

  empty(status: number): void {
    this.http.writeHead(status).end();
  }
}
