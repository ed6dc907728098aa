import type { JsonPath } from "../../../syntax/path";
import { asArray, type JsonObject, type MaybeJson } from "../../../syntax/value";
import { plural } from "../../../text/wording";
import type { FlowdropRule } from "../model";

const MAX_ITEMS = { node: 500, edge: 1000 };
const MAX_BYTES = 8 * 1024 * 1024;
const MAX_LEVELS = 63;
const MAX_NAME_LENGTH = 255;

export const overLimit: FlowdropRule = {
  id: "over-limit",
  severity: "error",
  docs: {
    summary: "A FlowDrop workflow is larger than a server accepts.",
    why:
      "A server refuses more than 500 nodes (R5.a), more than 1,000 edges (R5.b), and a body that is over 8 MiB or " +
      "nested 64 levels deep (STORE-1). Only some servers refuse a name of over 255 characters (STORE-2), so that is a warning.",
    fix: "Move part of the workflow into another one, and call it from this one.",
    evidence: "FlowDrop Workflow Specification 1.0-draft, R5.a, R5.b, STORE-1 and STORE-2.",
  },
  example: {
    dialect: "flowdrop",
    diff: `
 { "id": "digest",
-  "name": "${"Digest ".repeat(37)}",
+  "name": "Digest",
   "nodes": [] }`,
  },
  checkGraph({ document, workflow }, report) {
    const [flow] = workflow.flows;
    // The limit is on a request, and Drupal's configuration is not sent as one.
    if (flow?.graph.path.length === 0 && !("dependencies" in flow.object) && isOverSize(document.text)) {
      report({ at: [], message: "The file is over 8 MiB, which FlowDrop refuses. Minify it, or split it up." });
    }
  },
  checkWiring({ workflow }, report) {
    for (const { graph, object } of workflow.flows) {
      for (const [noun, limit] of Object.entries(MAX_ITEMS)) {
        const count = asArray(object[`${noun}s`]).length;
        if (count <= limit) continue;
        const message = `The workflow has ${plural(count, noun)}, and FlowDrop saves at most ${plural(limit, noun)}. Split it up.`;
        report({ at: [...graph.path, `${noun}s`], message });
      }
      const deepest = pathTooDeep(object, MAX_LEVELS);
      if (deepest) {
        const message = `This value is nested ${MAX_LEVELS + 1} levels deep, which FlowDrop refuses. Flatten it.`;
        report({ at: [...graph.path, ...deepest], message });
      }
      if (typeof object.name === "string" && [...object.name.slice(0, 1000)].length > MAX_NAME_LENGTH) {
        const message = `Some servers refuse a name of over ${MAX_NAME_LENGTH} characters. Shorten it.`;
        report({ at: [...graph.path, "name"], message, severity: "warning" });
      }
    }
  },
};

/** A UTF-16 unit takes at most three bytes, so most texts need no encoding. */
function isOverSize(text: string): boolean {
  return text.length * 3 > MAX_BYTES && new TextEncoder().encode(text).length > MAX_BYTES;
}

/** The first container that has `levels` containers around it. */
function pathTooDeep(value: MaybeJson, levels: number): JsonPath | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  if (levels === 0) return [];
  for (const step of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    const rest = pathTooDeep((value as JsonObject)[step], levels - 1);
    if (rest) return [step, ...rest];
  }
  return undefined;
}
