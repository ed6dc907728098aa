import { manualFix, safeFix, unsafeFix } from "../../../contract/rule";
import { allEdges } from "../../../contract/scope";
import { remove, renameKey } from "../../../syntax/changes";
import { asObject } from "../../../syntax/value";
import { quote } from "../../../text/wording";
import type { FlowdropRule } from "../model";

/** Each key, with the one that an edge has in its place. */
const KEYS = new Map([
  ["source_handle", "sourceHandle"],
  ["target_handle", "targetHandle"],
  ["edge_id", "id"],
  ...["is_trigger", "is_loopback", "is_tool", "branch_name"].map((key) => [key, undefined] as const),
]);

export const runtimeEdgeKey: FlowdropRule = {
  id: "runtime-edge-key",
  severity: "warning",
  docs: {
    summary: "A FlowDrop edge has a key that belongs to a job's description of it.",
    why:
      "An edge is `id`, `source`, `target`, `sourceHandle` and `targetHandle` (EDGE-9). Keys such as `source_handle` and " +
      "`is_trigger` are worked out from those for a run, and mean nothing in a workflow.",
    fix: "Use the edge's own key, or remove this one.",
    evidence: "FlowDrop Workflow Specification 1.0-draft, EDGE-9.",
  },
  example: {
    dialect: "flowdrop",
    diff: `
 { "nodes": [{ "id": "text.1" }, { "id": "log.1" }],
   "edges": [
-    { "source": "text.1", "source_handle": "text.1-output-text", "target": "log.1" }
+    { "source": "text.1", "sourceHandle": "text.1-output-text", "target": "log.1" }
   ] }`,
  },
  checkWiring(file, report) {
    const { document } = file;
    for (const { path } of allEdges(file)) {
      const edge = asObject(document.valueAt(path));
      for (const [key, proper] of KEYS) {
        if (!(key in edge)) continue;
        const at = [...path, key];
        const isMisspelt = proper !== undefined && !(proper in edge) && typeof edge[key] === "string";
        const isRepeat = proper !== undefined && edge[proper] === edge[key];
        report({
          at: { path: at, part: "key" },
          message: `FlowDrop does not read ${quote(key)} on an edge. ${proper ? `It reads ${quote(proper)}.` : "The handles decide what kind of edge it is."}`,
          fixes: () => [
            isMisspelt
              ? unsafeFix(`Rename to ${quote(proper)}`, [renameKey(at, proper)])
              : isRepeat
                ? safeFix(`Remove ${quote(key)}`, [remove(at)])
                : manualFix(`Remove ${quote(key)}, which loses its value`, [remove(at)]),
          ],
        });
      }
    }
  },
};
