import { ASKING_TOOLS } from "./asking-tools.ts";
import { said, text } from "./content.ts";
import { messages, PROMPTS, type Prompt, prompt } from "./prompts.ts";
import { type Call, type Change, fields, RpcError } from "./protocol.ts";
import type { Outcome } from "./questions.ts";
import { RESOURCES, read, TEMPLATES, WATCHED } from "./resources.ts";
import { PLAIN_TOOLS, type Tool, tool } from "./tools.ts";

export const SERVER_INFO = { name: "countersign-fixture", version: "1.0.0" };
export const CAPABILITIES = {
  tools: { listChanged: true },
  prompts: { listChanged: true },
  resources: { subscribe: true },
  completions: {},
  logging: {},
};

const EXTRA_TOOL = tool("extra_tool", "Comes and goes.", () => said("Here."));
const EXTRA_PROMPT = prompt("extra_prompt", "Comes and goes.", [], () => messages(text("Here.")));

/** What both eras offer. Each fixture has its own, because the lists change. */
export class Catalog {
  readonly prompts: Prompt[] = [...PROMPTS];
  readonly tools: Tool[] = [
    ...PLAIN_TOOLS,
    ...ASKING_TOOLS,
    tool("test_trigger_tool_change", "Adds or removes a tool.", () => this.toggle("tools", EXTRA_TOOL)),
    tool("test_trigger_prompt_change", "Adds or removes a prompt.", () => this.toggle("prompts", EXTRA_PROMPT)),
    tool("touch_resource", "Tells subscribers that the watched resource changed.", () => {
      this.announce({ method: "notifications/resources/updated", params: { uri: WATCHED } });
      return said("Touched.");
    }),
  ];

  /** The eras give a missing resource different codes. */
  constructor(
    private readonly announce: (change: Change) => void,
    private readonly missingResourceCode: number,
  ) {}

  /** Gives nothing for a method it does not know. */
  async answer(method: string, call: Call): Promise<Outcome | undefined> {
    const { name, uri } = call.params;
    switch (method) {
      case "tools/list":
        return { tools: this.tools.map(({ run, ...listed }) => listed) };
      case "prompts/list":
        return { prompts: this.prompts.map(({ run, ...listed }) => listed) };
      case "resources/list":
        return { resources: RESOURCES };
      case "resources/templates/list":
        return { resourceTemplates: TEMPLATES };
      case "completion/complete":
        return { completion: { values: ["paris", "parma"] } };
      case "tools/call":
      case "prompts/get": {
        const item = (method === "tools/call" ? this.tools : this.prompts).find((item) => item.name === name);
        if (!item) throw new RpcError(-32602, `nothing is called ${name}`);
        return item.run(call, fields(call.params.arguments));
      }
      case "resources/read": {
        const contents = read(String(uri));
        if (!contents) throw new RpcError(this.missingResourceCode, "no such resource", 200, { uri });
        return { contents: [contents] };
      }
    }
  }

  private toggle(kind: "tools" | "prompts", extra: Tool | Prompt): Outcome {
    const list: (Tool | Prompt)[] = this[kind];
    if (list.at(-1) === extra) list.pop();
    else list.push(extra);
    this.announce({ method: `notifications/${kind}/list_changed` });
    return said(`There are ${list.length} ${kind}.`);
  }
}
