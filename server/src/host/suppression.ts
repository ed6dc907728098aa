import { dirname, relative, sep } from "node:path";
import type { Suppression } from "../dialects/options";
import { append, set } from "../json/changes";
import type { TextEdit } from "../json/edits";
import { FlowsiftError } from "../json/error";
import { printChanges } from "../json/printer";
import { mistakesIn, parseConfig } from "./config-file";

/** What a new `flowsift.json` starts as. */
export const EMPTY_CONFIG = '{\n  "suppress": []\n}\n';

/** The edits to a configuration's text that suppress a finding in one file. */
export function suppressionEdits(
  config: { path: string; text: string },
  filePath: string,
  { rule, node }: Suppression,
): TextEdit[] {
  const json = parseConfig(config.text);
  if (mistakesIn(json).length > 0) throw new FlowsiftError("configuration", `Correct ${config.path} first.`);
  const name = relative(dirname(config.path), filePath).replaceAll(sep, "/");
  const entry = { rule, node, files: [`/${name.replace(/[\\*?[\]{]/g, "\\$&")}`] };
  return printChanges(json, [json.valueAt(["suppress"]) ? append(["suppress"], entry) : set(["suppress"], [entry])]);
}
