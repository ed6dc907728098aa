import { disconnection } from "../../../contract/refs";
import { manualFix, type Rule } from "../../../contract/rule";
import { scopedEdges } from "../../../contract/scope";
import { type EdgeEnd, SIDES } from "../../../graph/model";
import { replace } from "../../../syntax/changes";
import type { SourceDocument } from "../../../syntax/document";
import type { JsonPath } from "../../../syntax/path";
import { asString } from "../../../syntax/value";
import { quote } from "../../../text/wording";

/** A value in one of an edge's nodes that makes the editor drop the edge. */
interface Cause {
  path: JsonPath;
  fact: string;
  /** An imperative, for writing `wanted` at `path`. */
  remedy: string;
  wanted: string | boolean;
}

export const droppedEdge: Rule = {
  id: "dropped-edge",
  severity: "warning",
  docs: {
    summary: "Langflow's editor will drop an edge when it loads the flow, because of a setting of one of its nodes.",
    why:
      "It keeps an edge only if the field that it enters has no `show: false`, the output that it leaves is the node's " +
      "`selected_output`, and each node's `data.id` repeats its `id`. The backend skips a hidden field too.",
    fix: "Change that setting, or remove the edge.",
    evidence: "Langflow 1.6.4, `frontend/src/utils/reactflowUtils.ts`.",
  },
  example: {
    dialect: "langflow",
    diff: `
 { "nodes": [{ "id": "Input-a1" }, { "id": "Model-b2", "data": { "node": { "template": {
-    "question": { "show": false } } } } }],
+    "question": { "show": true } } } } }],
   "edges": [{ "source": "Input-a1", "target": "Model-b2",
     "data": { "targetHandle": { "id": "Model-b2", "fieldName": "question" } } }] }`,
  },
  checkGraph(file, report) {
    const { document } = file;
    for (const { scope, edge } of scopedEdges(file)) {
      for (const side of SIDES) {
        const end = edge[side];
        const cause =
          strayId(document, end) ?? (side === "source" ? otherOutput(document, end) : hiddenField(document, end));
        if (!cause) continue;
        const { path, fact, remedy, wanted } = cause;
        report({
          at: end.port ? end.handlePath! : end.at,
          message: `${fact}, so the editor drops this edge. ${remedy}, or remove the edge.`,
          related: [{ at: path, message: "This is the setting." }],
          fixes: () => [
            manualFix(remedy, [replace(path, wanted)]),
            manualFix("Remove this edge", [disconnection(scope, edge)]),
          ],
        });
      }
    }
  },
};

/** The editor builds a node's handles from its `data.id`. */
function strayId(document: SourceDocument, { node }: EdgeEnd): Cause | undefined {
  if (!node) return undefined;
  const path = [...node.path, "data", "id"];
  if ((asString(document.valueAt(path)) ?? node.id) === node.id) return undefined;
  return { path, fact: `${quote(node.id)} has another id in "data.id"`, remedy: "Correct that id", wanted: node.id };
}

/** With `group_outputs`, a node shows all its outputs at once. */
function otherOutput(document: SourceDocument, { node, port }: EdgeEnd): Cause | undefined {
  if (!node || !port || document.valueAt([...port.path!, "group_outputs"]) === true) return undefined;
  const path = [...node.path, "data", "selected_output"];
  const selected = node.outputs.find(({ id }) => id === document.valueAt(path));
  if (!selected || selected === port) return undefined;
  const fact = `The selected output of ${quote(node.id)} is ${quote(selected.id)}`;
  return { path, fact, remedy: `Select ${quote(port.id)}`, wanted: port.id };
}

function hiddenField(document: SourceDocument, { node, port }: EdgeEnd): Cause | undefined {
  if (!node || !port) return undefined;
  const path = [...port.path!, "show"];
  if (document.valueAt(path) !== false) return undefined;
  return {
    path,
    fact: `The field ${quote(port.id)} of ${quote(node.id)} is hidden`,
    remedy: "Show the field",
    wanted: true,
  };
}
