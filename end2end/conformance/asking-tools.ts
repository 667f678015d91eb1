import { said } from "./content.ts";
import type { Call, Fields } from "./protocol.ts";
import { ask, capability, form, Needs, type Outcome, type Question, ROOTS, STRING, sample } from "./questions.ts";
import { type Run, type Tool, tool } from "./tools.ts";

const NAME = form("Your name?", { name: STRING });
const COLOR = form("Your color?", { color: STRING });
const CONFIRM = form("Go on?", { ok: { type: "boolean" } });
const CAPITAL = sample("Name the capital of France.");
const ONE_OF_EACH = { user_name: NAME, greeting: sample("Say hello."), client_roots: ROOTS };

const DEFAULTS = {
  name: { type: "string", default: "John Doe" },
  age: { type: "integer", default: 30 },
  score: { type: "number", default: 95.5 },
  status: { type: "string", enum: ["active", "inactive", "pending"], default: "active" },
  verified: { type: "boolean", default: true },
};

const UNTITLED = { type: "string", enum: ["option1", "option2", "option3"] };
const TITLED = [1, 2, 3].map((number) => ({ const: `value${number}`, title: `Value ${number}` }));
const ENUMS = {
  untitledSingle: UNTITLED,
  titledSingle: { type: "string", oneOf: TITLED },
  legacyEnum: { type: "string", enum: ["opt1", "opt2", "opt3"], enumNames: ["One", "Two", "Three"] },
  untitledMulti: { type: "array", items: UNTITLED },
  titledMulti: { type: "array", items: { anyOf: TITLED } },
};

/** Repeats the answers. The suite takes "state-ok" as the sign that the state came back. */
function asks(questions: Record<string, Question>, state?: string): Run {
  return (call) => ask(call, new Needs(questions, state), (answers) => said(state ? `state-ok ${answers}` : answers));
}

function askTwice(call: Call): Outcome {
  const second = (earlier: string): Needs => new Needs({ step2: COLOR }, earlier);
  const { state = "first" } = call;
  if (state === "first") return ask(call, new Needs({ step1: NAME }, state), second);
  return ask(call, second(state), (answers) => said(`${state} ${answers}`));
}

const askDeclared: Run = (call, input) => {
  const declared = Object.entries(ONE_OF_EACH).filter(([, question]) => call.capabilities[capability(question)]);
  return asks(Object.fromEntries(declared))(call, input);
};

function askAbout(name: string, description: string, argument: string, question: (words: unknown) => Question): Tool {
  const run = (call: Call, input: Fields) => asks({ answer: question(input[argument]) })(call, input);
  return tool(name, description, run, { [argument]: STRING });
}

export const ASKING_TOOLS: Tool[] = [
  askAbout("test_sampling", "Puts a prompt to the model.", "prompt", sample),
  askAbout("test_elicitation", "Shows a form.", "message", (words) => form(words, { username: STRING, email: STRING })),
  tool("test_elicitation_sep1034_defaults", "Shows defaults.", asks({ answer: form("Correct?", DEFAULTS, []) })),
  tool("test_elicitation_sep1330_enums", "Shows each kind of choice.", asks({ answer: form("Which?", ENUMS, []) })),
  tool("test_missing_capability", "Needs sampling.", asks({ answer: CAPITAL })),
  tool("test_streaming_elicitation", "Needs elicitation.", asks({ answer: CONFIRM })),
  tool("test_input_required_result_elicitation", "Asks the user.", asks({ user_name: NAME })),
  tool("test_input_required_result_sampling", "Asks the model.", asks({ capital_question: CAPITAL })),
  tool("test_input_required_result_list_roots", "Asks for the roots.", asks({ client_roots: ROOTS })),
  tool("test_input_required_result_request_state", "Asks with a state.", asks({ confirm: CONFIRM }, "kept")),
  tool("test_input_required_result_tampered_state", "Asks with a state.", asks({ confirm: CONFIRM }, "sealed")),
  tool("test_input_required_result_multiple_inputs", "Asks three things at once.", asks(ONE_OF_EACH, "all")),
  tool("test_input_required_result_multi_round", "Asks two things in turn.", askTwice),
  tool("test_input_required_result_capabilities", "Asks only what the client can answer.", askDeclared),
];
