import { PNG } from "./content.ts";
import type { Fields } from "./protocol.ts";

export const WATCHED = "test://watched-resource";

const CONTENTS = [
  { uri: "test://static-text", mimeType: "text/plain", text: "Plain words." },
  { uri: "test://static-binary", mimeType: "image/png", blob: PNG },
  { uri: WATCHED, mimeType: "text/plain", text: "Watched words." },
];

export const RESOURCES = CONTENTS.map(({ uri, mimeType }) => {
  return { uri, mimeType, name: uri.replace("test://", ""), description: `Fixed ${mimeType}.` };
});
export const TEMPLATES = [{ uriTemplate: "test://template/{id}/data", name: "data", description: "Repeats its id." }];

export function read(uri: string): Fields | undefined {
  const id = uri.match(/^test:\/\/template\/([^/]+)\/data$/)?.[1];
  if (id) return { uri, mimeType: "application/json", text: JSON.stringify({ id }) };
  return CONTENTS.find((contents) => contents.uri === uri);
}
