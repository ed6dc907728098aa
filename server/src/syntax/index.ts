// The way into a syntax. Nothing outside this folder imports from json/.
import type { SourceDocument } from "./document";
import { parseJson } from "./json/source";
import { MAX_VALUES } from "./limits";

export { withEmbedded } from "./embedded";
export { parseJson } from "./json/source";
export { toStrictJson } from "./json/strict";
export { stringify as toJsonText } from "./json/stringify";
export { anyWordFinder, wordsIn } from "./json/words";

/** The file's name settles its syntax: `*.jsonc` may have trailing commas. */
export function parseSource(text: string, fileName = ""): SourceDocument {
  return parseJson(text, { allowTrailingCommas: /\.jsonc$/i.test(fileName), maxValues: MAX_VALUES });
}
