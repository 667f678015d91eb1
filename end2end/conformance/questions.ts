import { type Call, type Fields, fields } from "./protocol.ts";

export type Question = { method: string; params: Fields };

/** Stands in for a result: the handler wants to be called again with the answers and this state. */
export class Needs {
  constructor(
    readonly questions: Record<string, Question>,
    readonly state?: string,
  ) {}

  undeclared(capabilities: Fields): string[] {
    return Object.values(this.questions)
      .map(capability)
      .filter((name) => !capabilities[name]);
  }
}

export type Outcome = Fields | Needs;

export const STRING = { type: "string" };
export const ROOTS: Question = { method: "roots/list", params: {} };

export function form(message: unknown, properties: Fields, required = Object.keys(properties)): Question {
  const requestedSchema = { type: "object", properties, required };
  return { method: "elicitation/create", params: { message, requestedSchema } };
}

export function sample(text: unknown): Question {
  const messages = [{ role: "user", content: { type: "text", text } }];
  return { method: "sampling/createMessage", params: { messages, maxTokens: 100 } };
}

export function capability(question: Question): string {
  return question.method.replace(/\/.*/, "");
}

/** Asks, again if need be, until every answer and the state have come back. */
export function ask(call: Call, needs: Needs, done: (answers: string) => Outcome): Outcome {
  const answers = Object.keys(needs.questions).map((key) => fields(call.answers[key]));
  const complete = call.state === needs.state && answers.every((answer) => Object.keys(answer).length > 0);
  return complete ? done(JSON.stringify(answers)) : needs;
}
