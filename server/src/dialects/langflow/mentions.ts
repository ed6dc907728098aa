import { repeatedIds } from "../../contract/canvas/repeated-ids";
import type { Mention, Reference } from "../../contract/mentions";
import { type Graph, type GraphNode, SIDES } from "../../graph/model";
import type { JsonPath } from "../../syntax/path";
import { asObject, asString } from "../../syntax/value";
import { proxyReferences } from "./groups";
import { copiesOf } from "./handles";
import { variablesIn } from "./prompts";
import type { LangflowFile } from "./read";

/** An id in a handle string, or last in the `a|b|id` that early versions wrote. */
const ID_IN_HANDLE = /(œidœ\s{0,4}:\s{0,4}œ|\|)([^œ|]{1,300})/g;

export function mentions(file: LangflowFile): Mention[] {
  const { document, workflow } = file;
  const found = repeatedIds(file, ["data", "id"]);
  const insides = new Map<GraphNode | undefined, Graph>(workflow.groups.map(({ node, inner }) => [node, inner]));
  const addWhole = (graph: Graph, path: JsonPath): void => {
    const nodeId = asString(document.valueAt(path));
    if (nodeId) found.push({ graph, nodeId, at: { path }, role: "record" });
  };
  // Such a string can hold ids of two graphs, so only the expected ones count.
  const addWithin = (graph: Graph, path: JsonPath, ids: readonly unknown[]): void => {
    for (const { index, 1: opening, 2: nodeId } of (asString(document.valueAt(path)) ?? "").matchAll(ID_IN_HANDLE)) {
      if (!ids.includes(nodeId)) continue;
      const start = index + opening!.length;
      found.push({ graph, nodeId: nodeId!, at: { path, start, end: start + nodeId!.length }, role: "record" });
    }
  };
  for (const graph of workflow.graphs) {
    for (const edge of graph.edges) {
      for (const side of SIDES) {
        const { object, string } = copiesOf(document, edge, side);
        addWhole(graph, [...object.path, "id"]);
        addWithin(graph, string.path, [string.handle?.id ?? edge[side].nodeId]);
        const inner = insides.get(edge[side].node);
        if (!inner) continue;
        addWhole(inner, [...object.path, "proxy", "id"]);
        addWithin(inner, string.path, [asObject(string.handle?.proxy).id]);
      }
      addWithin(graph, edge.idPath!, [edge.source.nodeId, edge.target.nodeId]);
    }
  }
  return found;
}

export function references(file: LangflowFile, only?: GraphNode): Reference[] {
  const { graphs } = file.workflow;
  const variables = graphs.flatMap((graph) =>
    graph.nodes.flatMap((node) => (only && node !== only ? [] : variablesIn(file, graph, node))),
  );
  return [...variables, ...proxyReferences(file)];
}
