import { type Graph, type GraphNode, SIDES } from "../../graph/model";
import type { JsonPath } from "../../json/path";
import { asObject, asString, childOf } from "../../json/value";
import type { WorkflowFile } from "../dialect";
import type { Mention, Reference } from "../mentions";
import { copiesOf } from "./handles";

/** An id in a handle string, or last in the `a|b|id` that early versions wrote. */
const ID_IN_HANDLE = /(œidœ\s{0,4}:\s{0,4}œ|\|)([^œ|]{1,300})/g;

/** A prompt's `{variable}`. Doubled braces are literal ones. */
const VARIABLE = /\{\{|\}\}|\{([A-Za-z_]\w{0,200})\}/g;

export function mentions({ json, workflow }: WorkflowFile): Mention[] {
  const found: Mention[] = [];
  for (const graph of workflow.graphs) {
    const addWhole = (path: JsonPath, nodeId = asString(json.valueAt(path))): void => {
      if (nodeId && json.valueAt(path) === nodeId) found.push({ graph, nodeId, at: { path }, role: "record" });
    };
    // A group's `proxy` has an id too, of a node inside it, so only the expected ids count.
    const addWithin = (path: JsonPath, ids: readonly unknown[]): void => {
      for (const { index, 1: opening, 2: nodeId } of (asString(json.valueAt(path)) ?? "").matchAll(ID_IN_HANDLE)) {
        if (!ids.includes(nodeId)) continue;
        const start = index + opening!.length;
        found.push({ graph, nodeId: nodeId!, at: { path, start, end: start + nodeId!.length }, role: "record" });
      }
    };
    for (const { id, path } of graph.nodes) addWhole([...path, "data", "id"], id);
    for (const edge of graph.edges) {
      for (const side of SIDES) {
        const { object, string } = copiesOf(json, edge, side);
        addWhole([...object.path, "id"]);
        addWithin(string.path, [string.handle?.id ?? edge[side].nodeId]);
      }
      addWithin(edge.idPath!, [edge.source.nodeId, edge.target.nodeId]);
    }
  }
  return found;
}

/** The variables of prompts. Each names a field of the prompt's own node, and never another node. */
export function references(file: WorkflowFile): Reference[] {
  return file.workflow.graphs.flatMap((graph) => graph.nodes.flatMap((node) => variablesIn(file, graph, node)));
}

function variablesIn({ json }: WorkflowFile, graph: Graph, node: GraphNode): Reference[] {
  const { template, custom_fields, flow } = asObject(json.valueAt([...node.path, "data", "node"]));
  // A group shows the fields of the nodes inside it under other names.
  if (flow != null) return [];
  const fields = asObject(template);
  const known = { has: (name: string) => Object.hasOwn(fields, name), keys: () => Object.keys(fields) };
  return node.settings.flatMap(({ name: field, value, path }) => {
    const makesFields =
      asObject(childOf(fields, field)).type === "prompt" && childOf(custom_fields, field) !== undefined;
    if (!makesFields || typeof value !== "string") return [];
    return [...value.matchAll(VARIABLE)].flatMap(({ index, 1: name }): Reference | [] => {
      if (name === undefined) return [];
      const at = { path, start: index + 1, end: index + 1 + name.length };
      const why = "The prompt's node has no field of that name.";
      return { graph, kind: "variable", name, at, known, severity: "warning", why };
    });
  });
}
