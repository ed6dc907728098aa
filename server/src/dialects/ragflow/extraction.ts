import { quote } from "../../graph/wording";
import { rewrite, set } from "../../json/changes";
import { isObject } from "../../json/value";
import type { Adoption } from "../exporting";
import type { Reference } from "../mentions";
import type { RagflowFile } from "./model";

/** Turns each output of a node that was left behind into an input of the Begin node. */
export function adoptReferences({ json, workflow }: RagflowFile, references: readonly Reference[]): Adoption {
  const begins = workflow.allSettings.filter(({ operator }) => operator === "Begin");
  if (!workflow.graph.nodesById.has("begin") || workflow.isLegacy) return { changes: [], notes: [] };

  const inputs = new Map<string, string>();
  const changes = references.map(({ name, at }) => {
    const rest = (json.valueAt(at.path) as string).slice(at.end);
    const [written = "", output = ""] = /^@([\w-]{1,300})/.exec(rest) ?? [];
    const key = `${name}_${output}`.replace(/\W/g, "_");
    inputs.set(key, `${name}@${output}`);
    return rewrite({ ...at, end: at.end! + written.length }, `begin@${key}`);
  });
  const declarations = [...inputs.keys()].map(
    (name) => [name, { name, type: "paragraph", optional: false, options: [] }] as const,
  );
  for (const { path, values } of begins) {
    if (!isObject(values.inputs)) changes.push(set([...path, "inputs"], Object.fromEntries(declarations)));
    else for (const [key, declaration] of declarations) changes.push(set([...path, "inputs", key], declaration));
  }
  return {
    changes,
    notes: Array.from(inputs, ([key, origin]) => `Input: ${quote(key)} of "begin", which stands for ${quote(origin)}.`),
  };
}
