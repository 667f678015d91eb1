import { setTimeout as sleep } from "node:timers/promises";
import { AUDIO, embedded, failed, IMAGE, said, text } from "./content.ts";
import { type Call, type Fields, fields } from "./protocol.ts";
import { type Outcome, STRING } from "./questions.ts";

export type Run = (call: Call, input: Fields) => Outcome | Promise<Outcome>;
export type Tool = { name: string; description: string; inputSchema: Fields; run: Run };

export function tool(name: string, description: string, run: Run, properties: Fields = {}): Tool {
  return { name, description, inputSchema: { type: "object", properties, required: Object.keys(properties) }, run };
}

/** The pauses let a client see the notifications arrive while the call runs. */
async function inSteps(step: (percent: number) => void): Promise<Fields> {
  for (const percent of [0, 50, 100]) {
    if (percent > 0) await sleep(50);
    step(percent);
  }
  return said("Finished.");
}

function log(call: Call): Promise<Fields> {
  return inSteps((percent) => {
    if (call.logLevel !== "debug" && call.logLevel !== "info") return;
    call.notify("notifications/message", { level: "info", data: `${percent}% done` });
  });
}

function report(call: Call): Promise<Fields> {
  const { progressToken } = fields(call.params._meta);
  return inSteps((progress) => {
    if (progressToken !== undefined) call.notify("notifications/progress", { progressToken, progress, total: 100 });
  });
}

export const PLAIN_TOOLS: Tool[] = [
  // The suite calls the first listed tool without arguments.
  tool("test_simple_text", "Returns text.", () => said("Plain words.")),
  tool("test_image_content", "Returns an image.", () => ({ content: [IMAGE] })),
  tool("test_audio_content", "Returns a sound.", () => ({ content: [AUDIO] })),
  tool("test_embedded_resource", "Returns a resource.", () => ({ content: [embedded("test://embedded-resource")] })),
  tool("test_multiple_content_types", "Returns text, an image and a resource.", () => ({
    content: [text("Three kinds."), IMAGE, embedded("test://mixed-content-resource")],
  })),
  tool("test_error_handling", "Fails.", () => failed("Failed, as it always does.")),
  tool("test_tool_with_logging", "Logs three lines.", log),
  tool("test_logging_tool", "Logs three lines.", log),
  tool("test_tool_with_progress", "Reports progress three times.", report),
  tool("echo_header", "Repeats an argument that also travels as a header.", (_, { value }) => said(`${value}`), {
    value: { ...STRING, "x-mcp-header": "Value" },
  }),
];
