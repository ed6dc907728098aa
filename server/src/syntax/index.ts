// The way into a syntax. Nothing outside this folder imports from json/ or yaml/.
import type { SourceDocument } from "./document";
import { parseJson } from "./json/source";
import { MAX_VALUES } from "./limits";

export { withEmbedded } from "./embedded";
export { parseJson } from "./json/source";
export { toStrictJson } from "./json/strict";
export { stringify as toJsonText } from "./json/stringify";
export { anyWordFinder, wordsIn } from "./json/words";

export { keysIn, type YamlKeys } from "./yaml/keys";
export type { ReaderName } from "./yaml/readers";
export { parseYaml } from "./yaml/source";

export const YAML_ENDINGS: readonly string[] = [".yml", ".yaml", ".pipeline"];

export function hasYamlEnding(fileName: string): boolean {
  return YAML_ENDINGS.some((ending) => fileName.toLowerCase().endsWith(ending));
}

/** Whether a text begins as JSON does, or is blank. */
export function beginsAsJson(text: string): boolean {
  return /^\s*(?:\{\s*(?:["/}]|$)|[[/]|$)/.test(text);
}

/** The ending of the file's name settles it. With another ending, or no name, the start of the text does. */
export function isYaml(text: string, fileName: string): boolean {
  return hasYamlEnding(fileName) || !(/\.(?:jsonc?|wt)$/i.test(fileName) || beginsAsJson(text));
}

/** Reads a workflow's JSON. `*.jsonc` may have trailing commas. */
export function parseSource(text: string, fileName = ""): SourceDocument {
  return parseJson(text, { allowTrailingCommas: /\.jsonc$/i.test(fileName), maxValues: MAX_VALUES });
}
