import { dirname, relative, sep } from "node:path";
import type { Suppression } from "../contract/options";
import { append, set } from "../syntax/changes";
import { FlowsiftError } from "../syntax/error";
import type { TextEdit } from "../syntax/text-edits";
import { configErrorsIn, parseConfig } from "./config-file";

/** What a new `flowsift.json` starts as. */
export const EMPTY_CONFIG = '{\n  "suppress": []\n}\n';

/** The edits to a configuration's text that suppress a finding in one file. */
export function suppressionEdits(
  config: { path: string; text: string },
  filePath: string,
  { rule, node }: Suppression,
): TextEdit[] {
  const document = parseConfig(config.text);
  if (configErrorsIn(document).length > 0) throw new FlowsiftError("configuration", `Correct ${config.path} first.`);
  const name = relative(dirname(config.path), filePath).replaceAll(sep, "/");
  const entry = { rule, node, files: [`/${name.replace(/[\\*?[\]{]/g, "\\$&")}`] };
  return document.print([document.valueAt(["suppress"]) ? append(["suppress"], entry) : set(["suppress"], [entry])]);
}
