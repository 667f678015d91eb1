/** Where notifications go: a real Mailpit, and the stand-in for Slack. */

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { expect } from "@playwright/test";
import type { Admin, Answer } from "./gateway.ts";
import { startStandIn } from "./server.ts";

export const BOT_TOKEN = "xoxb-stand-in";

async function freeAddresses(count: number): Promise<string[]> {
  const listeners = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(listeners.map((listener) => once(listener, "listening")));
  const addresses = listeners.map((listener) => `127.0.0.1:${(listener.address() as AddressInfo).port}`);
  await Promise.all(listeners.map((listener) => once(listener.close(), "close")));
  return addresses;
}

export class Outside {
  private constructor(
    readonly slack: string,
    readonly smtp: string,
    private readonly mailpit: string,
    private readonly children: ChildProcess[],
  ) {}

  static async start(): Promise<Outside> {
    const [[smtp = "", web = ""], [slack, standIn]] = await Promise.all([freeAddresses(2), startStandIn("slack")]);
    const words = ["--smtp", smtp, "--listen", web, "--disable-version-check", "--smtp-disable-rdns", "--quiet"];
    const outside = new Outside(slack, smtp, `http://${web}`, [standIn, spawn("mailpit", words, { stdio: "ignore" })]);
    await expect(() => outside.mails()).toPass();
    return outside;
  }

  /** Installs the hub's `mail`, which then sends through Mailpit. */
  async connectMail(admin: Admin): Promise<void> {
    const smtp = { name: "Post", server: this.smtp, from: "agents@example.com", security: "none", password: "" };
    await admin.call("connection.smtp.add", smtp);
    await admin.seeThrough("plugin.install", { source: "hub:mail" });
    await admin.seeThrough("plugin.connect", { plugin: "mail", name: "smtp", connection: "Post" });
  }

  /** Each as "recipient: subject", newest first. */
  async mails(): Promise<string[]> {
    const { messages } = await (await fetch(`${this.mailpit}/api/v1/messages`)).json();
    return messages.map((mail: Answer) => `${mail.To[0].Address}: ${mail.Subject}`);
  }

  /** Each as "channel: text", oldest first. */
  async posts(): Promise<string[]> {
    const messages = await (await fetch(new URL("/control/messages", this.slack))).json();
    return messages.map((message: Answer) => `${message.channel}: ${message.text}`);
  }

  stop(): void {
    for (const child of this.children) child.kill();
  }
}
