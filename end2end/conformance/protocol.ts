export type Id = string | number;
export type Fields = Record<string, unknown>;
export type Message = { id?: Id; method?: string; params?: Fields; result?: Fields; error?: { message: string } };

/** A notice that the tools, the prompts or one resource changed. */
export type Change = { method: string; params?: { uri: string } };

/** One round of a request, the same in both eras. */
export type Call = {
  params: Fields;
  capabilities: Fields;
  answers: Fields;
  state?: string;
  logLevel?: string;
  notify(method: string, params: Fields): void;
};

export class RpcError extends Error {
  constructor(
    readonly code: number,
    message: string,
    readonly status = 200,
    readonly data?: Fields,
  ) {
    super(message);
  }
}

/** Reads anything that is not an object as an empty one. */
export function fields(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : {};
}
