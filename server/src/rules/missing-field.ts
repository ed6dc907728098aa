import type { WorkflowFile } from "../contract/dialect";
import { nodeIdsAt } from "../contract/owners";
import { type Rule, unsafeFix } from "../contract/rule";
import { nameOf } from "../contract/schema-wording";
import { type SchemaError, schemaErrors } from "../contract/shape";
import { renameKey } from "../syntax/changes";
import { type JsonPath, parentOf } from "../syntax/path";
import { asObject } from "../syntax/value";
import { similarNames } from "../text/names";
import { didYouMean, quote } from "../text/wording";

export const missingField: Rule = {
  id: "missing-field",
  severity: "error",
  docs: {
    summary: "A field that the format requires is missing.",
    why: "The application rejects the file, or fails on it. Where it copes, this is a warning.",
    fix: "Add the field. A misspelt key can be renamed. A missing edge id is added safely, and so is a position, except in Langflow, which lays out a graph that lacks one.",
    evidence:
      "TradingFlow's `weather-syntax.md`; FlowDrop's specification, STORE-2 and R8; ComfyUI's frontend, `workflowSchema.ts`; React Flow's node and edge types.",
  },
  example: {
    dialect: "react-flow",
    diff: `
 { "nodes": [{ "id": "load",
+  "position": { "x": 0, "y": 0 },
   "data": {} }], "edges": [] }`,
  },
  checkGraph(file, report) {
    for (const error of schemaErrors(file)) {
      if (error.keyword !== "required") continue;
      const { severity, message, fixes } = file.dialect.overrideSchemaError?.(file, error) ?? {};
      if (severity === "off") continue;
      const key = String(error.path.at(-1));
      const owner = parentOf(error.path);
      const typo = misspelling(file, error);
      const advice = typo === undefined ? " Add it." : ` It has ${quote(typo)}.${didYouMean(key)}`;
      report({
        at: typo === undefined ? owner : { path: [...owner, typo], part: "key" },
        severity,
        message: message ?? `${quote(key)} is missing from ${describeOwner(file, owner)}.${advice}`,
        fixes() {
          if (typo !== undefined) return [unsafeFix(`Rename to ${quote(key)}`, [renameKey([...owner, typo], key)])];
          return fixes?.() ?? [];
        },
      });
    }
  },
};

function describeOwner(file: WorkflowFile, path: JsonPath): string {
  const { id } = asObject(file.document.valueAt(path));
  const isListed = typeof path.at(-1) === "number" && (typeof id === "string" || typeof id === "number");
  const name = isListed ? `${quote(id)} in ${nameOf(parentOf(path))}` : nameOf(path);
  const [nodeId, otherEnd] = nodeIdsAt(file, parentOf(path));
  return nodeId === undefined || otherEnd !== undefined ? name : `${name} of node ${quote(nodeId)}`;
}

/** A sibling that the format does not know and whose name is all but the missing one. */
function misspelling(file: WorkflowFile, { path }: SchemaError): string | undefined {
  const key = String(path.at(-1));
  const owner = parentOf(path);
  const strangers = Object.keys(asObject(file.document.valueAt(owner))).filter(
    (other) => Math.abs(other.length - key.length) <= 1 && !file.dialect.fields.covers(file, [...owner, other]),
  );
  return key.length > 3 && file.dialect.fields.covers(file, path) ? similarNames(key, strangers)[0] : undefined;
}
