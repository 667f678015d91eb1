import { embedded, IMAGE, text } from "./content.ts";
import type { Fields } from "./protocol.ts";
import { ask, form, Needs, STRING } from "./questions.ts";
import type { Run } from "./tools.ts";

export type Prompt = { name: string; description: string; arguments: Fields[]; run: Run };

export function prompt(name: string, description: string, needed: string[], run: Run): Prompt {
  return { name, description, arguments: needed.map((argument) => ({ name: argument, required: true })), run };
}

export function messages(...blocks: Fields[]): Fields {
  return { messages: blocks.map((content) => ({ role: "user", content })) };
}

const CONTEXT = new Needs({ user_context: form("About what?", { context: STRING }) });

export const PROMPTS: Prompt[] = [
  prompt("test_simple_prompt", "Holds text.", [], () => messages(text("Plain words."))),
  prompt("test_prompt_with_image", "Holds an image.", [], () => messages(IMAGE, text("Describe it."))),
  prompt("test_prompt_with_arguments", "Repeats its arguments.", ["arg1", "arg2"], (_, { arg1, arg2 }) =>
    messages(text(`${arg1} and ${arg2}`)),
  ),
  prompt("test_prompt_with_embedded_resource", "Holds a resource.", ["resourceUri"], (_, { resourceUri }) =>
    messages(embedded(resourceUri), text("Sum it up.")),
  ),
  prompt("test_input_required_result_prompt", "Asks the user first.", [], (call) =>
    ask(call, CONTEXT, (answers) => messages(text(answers))),
  ),
];
