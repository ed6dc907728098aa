// How Flowise builds a chatflow or an Agentflow v1: from its ending nodes backwards, along the edges.
import type { Run } from "../../contract/run";
import type { Graph, GraphNode } from "../../graph/model";
import { Order, reachedFrom } from "../../graph/order";
import { edgesAt } from "../../graph/wiring";
import { asObject, type MaybeJson } from "../../syntax/value";
import { oncePer } from "../../util/once";
import { dataOf } from "./model";

const ENDING_CATEGORIES = new Set<unknown>(["Chains", "Agents", "Engine", "Multi Agents", "Sequential Agents"]);

export function mayEndAs(category: MaybeJson): boolean {
  return ENDING_CATEGORIES.has(category);
}

function mayEnd(node: GraphNode): boolean {
  const { category, outputs } = dataOf(node);
  return mayEndAs(category) || asObject(outputs).output === "EndingNode";
}

/** The nodes at which a prediction ends, and the vector stores, at which an upsert does. */
export const endingsOf = oncePer((graph: Graph): GraphNode[] =>
  graph.nodes.filter((node) => {
    const isFed = graph.nodes.length === 1 || edgesAt(graph, node, "target").length > 0;
    return (
      isFed &&
      (dataOf(node).category === "Vector Stores" || (mayEnd(node) && edgesAt(graph, node, "source").length === 0))
    );
  }),
);

/** The nodes that no ending needs. In a flow with no ending nothing tells which were meant to run, so there are none. */
export function unbuiltIn(graph: Graph): Set<GraphNode> {
  const built = reachedFrom(endingsOf(graph), (node) =>
    edgesAt(graph, node, "target").flatMap(({ source }) => source.node ?? []),
  );
  return new Set(built.size === 0 ? [] : graph.nodes.filter((node) => node.role === "step" && !built.has(node)));
}

export const chatflowRun = oncePer((graph: Graph): Run => {
  const order = new Order(graph.nodes, (node) =>
    edgesAt(graph, node, "source").flatMap(({ target }) => target.node ?? []),
  );
  return {
    // A node that is left lying beside the flow harms nothing.
    unreached: new Map(),
    whyUnready(source, reader) {
      if (graph.idle.has(reader) || order.leadsTo(source, reader)) return undefined;
      if (graph.idle.has(source))
        return { why: "Flowise builds only the nodes from which edges lead to the end of the flow. Connect the two." };
      if (source === reader || order.leadsTo(reader, source))
        return { why: "It is built later. Refer to a node that comes before." };
      return {
        severity: "info",
        why: "That depends on the order in which Flowise builds them, since no edge leads from the one to the other. Connect the two.",
      };
    },
  };
});
