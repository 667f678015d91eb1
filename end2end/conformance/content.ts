import type { Fields } from "./protocol.ts";

export const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==";
const WAV = "UklGRiYAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YQIAAACAgA==";

export const IMAGE = { type: "image", mimeType: "image/png", data: PNG };
export const AUDIO = { type: "audio", mimeType: "audio/wav", data: WAV };

export const text = (words: string): Fields => ({ type: "text", text: words });
export const said = (words: string): Fields => ({ content: [text(words)] });
export const failed = (words: string): Fields => ({ ...said(words), isError: true });

export function embedded(uri: unknown): Fields {
  return { type: "resource", resource: { uri, mimeType: "text/plain", text: "Embedded words." } };
}
