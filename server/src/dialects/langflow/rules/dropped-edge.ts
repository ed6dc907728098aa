import { disconnection } from "../../../contract/refs";
import { manualFix, type Rule } from "../../../contract/rule";
import { type Scope, scopedEdges } from "../../../contract/scope";
import { type EdgeEnd, type GraphEdge, SIDES } from "../../../graph/model";
import { replace } from "../../../syntax/changes";
import type { SourceDocument } from "../../../syntax/document";
import type { JsonPath } from "../../../syntax/path";
import { asObject, asString } from "../../../syntax/value";
import { quote } from "../../../text/wording";
import { componentOf, componentPath } from "../component";
import type { LangflowWorkflow } from "../read";
import { isFilledByAgent } from "../specs";
import { isSavedSince } from "../version";

/** A value in one of an edge's nodes that makes the editor drop the edge. */
interface Cause {
  path: JsonPath;
  fact: string;
  /** An imperative, for writing `wanted` at `path`. */
  remedy: string;
  wanted: string | boolean;
}

export const droppedEdge: Rule<LangflowWorkflow> = {
  id: "dropped-edge",
  severity: "warning",
  docs: {
    summary: "Langflow's editor will drop an edge when it loads the flow, because of a setting of one of its nodes.",
    why:
      "It keeps an edge only if each node's `data.id` repeats its `id`, and the field that it enters is shown and is not " +
      "left to an agent by tool mode. From 1.8 that field may not be `advanced`. Before 1.10 the output that it leaves " +
      "must be the node's `selected_output`.",
    fix: "Change that setting, or remove the edge.",
    evidence: "Langflow 1.6.4 and 1.10.2, `frontend/src/utils/reactflowUtils.ts`.",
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
  checkWiring(file, report) {
    const { document } = file;
    for (const { scope, edge } of scopedEdges(file)) {
      for (const side of SIDES) {
        const end = edge[side];
        const cause = strayId(document, end) ?? (side === "source" ? otherOutput(scope, end) : hiddenField(scope, end));
        if (!cause) continue;
        const { path, fact, remedy, wanted } = cause;
        report({
          at: end.port ? end.handlePath! : end.at,
          message: `${fact}, so the editor drops this edge. ${remedy}, or remove the edge.`,
          related: [{ at: path, message: "This is the setting." }],
          fixes: () => [
            manualFix(remedy, [replace(path, wanted)]),
            ...(isNeeded(edge) ? [] : [manualFix("Remove this edge", [disconnection(scope, edge)])]),
          ],
        });
      }
    }
  },
};

function isNeeded({ target: { port } }: GraphEdge): boolean {
  return port?.spec?.required === true && port.spec.needsEdge === true;
}

/** The editor builds a node's handles from its `data.id`. */
function strayId(document: SourceDocument, { node }: EdgeEnd): Cause | undefined {
  if (!node) return undefined;
  const path = [...node.path, "data", "id"];
  if ((asString(document.valueAt(path)) ?? node.id) === node.id) return undefined;
  return { path, fact: `${quote(node.id)} has another id in "data.id"`, remedy: "Correct that id", wanted: node.id };
}

/** With `group_outputs`, a node shows all its outputs at once. */
function otherOutput(scope: Scope<LangflowWorkflow>, { node, port }: EdgeEnd): Cause | undefined {
  const { document } = scope.file;
  if (!node || !port || isSavedSince(scope, [1, 10]) || document.valueAt([...port.path!, "group_outputs"]) === true)
    return undefined;
  const path = [...node.path, "data", "selected_output"];
  const selected = node.outputs.find(({ id }) => id === document.valueAt(path));
  if (!selected || selected === port) return undefined;
  const fact = `The selected output of ${quote(node.id)} is ${quote(selected.id)}`;
  return { path, fact, remedy: `Select ${quote(port.id)}`, wanted: port.id };
}

function hiddenField(scope: Scope<LangflowWorkflow>, { node, port }: EdgeEnd): Cause | undefined {
  if (!node || !port || port.path!.at(-2) !== "template") return undefined;
  const { document } = scope.file;
  const entry = asObject(document.valueAt(port.path!));
  const field = `The field ${quote(port.id)} of ${quote(node.id)}`;
  if (entry.show === false) {
    return { path: [...port.path!, "show"], fact: `${field} is hidden`, remedy: "Show the field", wanted: true };
  }
  if (isFilledByAgent(componentOf(document, node), entry)) {
    const path = [...componentPath(node), "tool_mode"];
    return { path, fact: `${field} is filled in by an agent`, remedy: "Turn tool mode off", wanted: false };
  }
  if (entry.advanced !== true || !isSavedSince(scope, [1, 8])) return undefined;
  return {
    path: [...port.path!, "advanced"],
    fact: `${field} is advanced`,
    remedy: "Show the field on the node",
    wanted: false,
  };
}
