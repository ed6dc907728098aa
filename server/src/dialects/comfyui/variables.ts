// The names by which a GetNode finds its SetNode: in its own graph, or else in those around it.
import type { Reference } from "../../contract/mentions";
import type { GraphNode } from "../../graph/model";
import { asString } from "../../syntax/value";
import { oncePer } from "../../util/once";
import type { ComfyFile, ComfyGraph, ComfyNode } from "./model";
import { GETTER, SETTER } from "./node-types";

/** The name that a node of this type sets or gets. */
export function variableOf(node: GraphNode, type: typeof SETTER | typeof GETTER): string | undefined {
  return (node.type === type && asString(node.settings[0]?.value)) || undefined;
}

export function variablesIn(nodes: readonly ComfyNode[], type: typeof SETTER | typeof GETTER): string[] {
  return nodes.flatMap((node) => variableOf(node, type) ?? []);
}

const settersIn = oncePer(
  ({ nodes }: ComfyGraph) => new Map(nodes.map((node) => [variableOf(node, SETTER), node] as const).reverse()),
);

/** Of several setters with this name, the first. */
export function setterIn(graph: ComfyGraph, name: string): ComfyNode | undefined {
  return settersIn(graph).get(name);
}

export function references({ workflow: { graphs } }: ComfyFile, only?: GraphNode): Reference[] {
  if (only && only.type !== GETTER) return [];
  const known = new Set(graphs.flatMap(({ nodes }) => variablesIn(nodes, SETTER)));
  const why = "No SetNode has that name, so what this GetNode feeds is left unconnected.";
  return graphs.flatMap((graph) =>
    graph.nodes.flatMap((node): Reference | [] => {
      const name = variableOf(node, GETTER);
      if (name === undefined || graph.unread.has(node)) return [];
      return { graph, kind: "variable", name, at: { path: node.settings[0]!.path }, known, severity: "warning", why };
    }),
  );
}
