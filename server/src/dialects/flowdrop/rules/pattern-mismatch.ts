import type { InputSpec } from "../../../graph/catalogue";
import { asString, valueAt } from "../../../syntax/value";
import { quote } from "../../../text/wording";
import { type FlowdropRule, metadataOf } from "../model";

/** The most backtracking that one value may cost. */
const MAX_STEPS = 1e6;
const MAX_PATTERN_LENGTH = 500;

export const patternMismatch: FlowdropRule = {
  id: "pattern-mismatch",
  severity: "warning",
  docs: {
    summary: "A FlowDrop setting does not match the `pattern` that its node type gives it.",
    why:
      "A server refuses the workflow (R6.d to R6.i). It is a warning because it rests on the node type that the file " +
      "embeds. A pattern that could be slow to match is not tried.",
    fix: "Change the value.",
    evidence: "FlowDrop Workflow Specification 1.0-draft, R6.d to R6.i.",
  },
  example: {
    dialect: "flowdrop",
    diff: `
 { "nodes": [{ "id": "translate.1", "data": {
-  "config": { "language": "German" },
+  "config": { "language": "de" },
   "metadata": { "configSchema": { "properties": { "language": { "pattern": "^[a-z]{2}$" } } } } } }] }`,
  },
  checkNode({ file }, node, report) {
    const { configSchema } = metadataOf(file, node);
    for (const { name, path, value, spec } of node.settings) {
      if (!spec || typeof value !== "string") continue;
      const pattern = asString(valueAt(configSchema, ["properties", name, "pattern"]));
      if (pattern === undefined || !isQuick(pattern, value) || failsOtherwise(spec, value)) continue;
      if (compile(pattern)?.test(value) !== false) continue;
      report({ at: path, message: `${quote(name)} must match the pattern ${quote(pattern)}. Change its value.` });
    }
  },
};

/** Only a key's first failure is reported, and `invalid-value` has these. */
function failsOtherwise({ types, options, minLength = 0, maxLength = Infinity }: InputSpec, value: string): boolean {
  const { length } = [...value];
  return (
    types?.includes("string") === false ||
    options?.includes(value) === false ||
    length < minLength ||
    length > maxLength
  );
}

/** The pattern comes from the file, so its worst case is bounded before it is run. */
function isQuick(pattern: string, value: string): boolean {
  if (pattern.length > MAX_PATTERN_LENGTH) return false;
  const syntax = pattern.replace(/\\[^1-9k]|\[(?:\\.|[^\]\\])*\]/gs, "x");
  if (/\)[*+{]|\\/.test(syntax)) return false;
  const count = (marks: RegExp): number => syntax.match(marks)?.length ?? 0;
  const isAnchored = syntax.startsWith("^") && !syntax.includes("|");
  const repetitions = count(/[*+]|\{\d*,/g) + (isAnchored ? 0 : 1);
  return (value.length + 1) ** Math.max(repetitions, 1) * 2 ** count(/[?|]/g) <= MAX_STEPS;
}

/** A server's dialect of regular expressions is not quite ours. */
function compile(pattern: string): RegExp | undefined {
  try {
    return new RegExp(pattern, "u");
  } catch {
    return undefined;
  }
}
