import { type Fix, type Rule, suggestionFixes, unsafeFix } from "../contract/rule";
import { describeSchemaError } from "../contract/schema-wording";
import { type SchemaError, schemaErrors } from "../contract/shape";
import { RawNumber, remove, replace } from "../syntax/changes";
import { similarNames } from "../text/names";
import { quote } from "../text/wording";

export const invalidField: Rule = {
  id: "invalid-field",
  severity: "error",
  docs: {
    summary: "A field of the format's own structure has the wrong type or form.",
    why: "The application rejects the file, or fails on it. Where it copes, this is a warning.",
    fix: "Give it the form that the message names. A quoted number or boolean can be unquoted, and a misspelt keyword corrected.",
    evidence:
      "TradingFlow's `src/types/weather.ts`; FlowDrop's specification, STORE-2 and R6.a; ComfyUI's frontend, `workflowSchema.ts`; React Flow's node and edge types.",
  },
  example: {
    dialect: "react-flow",
    diff: `
 { "nodes": [{ "id": "load",
-  "position": { "x": "120", "y": 0 } }] }
+  "position": { "x": 120, "y": 0 } }] }`,
  },
  checkGraph(file, report) {
    for (const error of schemaErrors(file)) {
      if (error.keyword === "required") continue;
      const {
        severity,
        message = describeSchemaError(error),
        fixes,
      } = file.dialect.overrideSchemaError?.(file, error) ?? {};
      if (severity === "off") continue;
      report({ at: error.path, severity, message, fixes: fixes ?? (() => evidentFixes(error)) });
    }
  },
};

function evidentFixes({ keyword, params, path, value }: SchemaError): Fix[] {
  if (keyword === "enum" && typeof value === "string") {
    const allowed = (params.allowedValues as unknown[]).filter((each) => typeof each === "string");
    return suggestionFixes(similarNames(value, allowed), (name) =>
      unsafeFix(`Change to ${quote(name)}`, [replace(path, name)]),
    );
  }
  if (keyword !== "type") return [];
  const wanted = ([params.type].flat() as string[]).join();
  if (value === null && wanted === "object" && typeof path.at(-1) === "number") {
    return [unsafeFix("Remove this null entry", [remove(path)])];
  }
  if (typeof value !== "string") return [];
  if (wanted.includes("number") && /^-?(?:0|[1-9]\d{0,30})(?:\.\d{1,30})?$/.test(value)) {
    return [unsafeFix("Remove the quotes", [replace(path, new RawNumber(value))])];
  }
  const isBoolean = wanted.includes("boolean") && (value === "true" || value === "false");
  return isBoolean ? [unsafeFix("Remove the quotes", [replace(path, value === "true")])] : [];
}
