// What the engine's scheduler does: a node runs once every edge into it has been taken or skipped.
import { disconnection } from "../../contract/refs";
import { manualFix } from "../../contract/rule";
import type { Run, Verdict } from "../../contract/run";
import type { Scope } from "../../contract/scope";
import type { Graph, GraphNode } from "../../graph/model";
import { Order } from "../../graph/order";
import { edgesAt } from "../../graph/wiring";
import { quote } from "../../text/wording";
import { oncePer } from "../../util/once";
import { flowOf } from "./flow";

const orderOf = oncePer((graph: Graph) => new Order(graph.nodes, flowOf(graph).successorsOf));

export function runOf(scope: Scope): Run {
  return {
    get unreached() {
      return unreachedIn(scope);
    },
    whyUnready: (source, reader) => whyUnready(scope.graph, source, reader),
  };
}

function unreachedIn(scope: Scope): Map<GraphNode, Verdict> {
  const { graph } = scope;
  const { idle, containerOf } = flowOf(graph);
  const verdicts = new Map<GraphNode, Verdict>();
  for (const node of graph.nodesById.values()) {
    if (node.isEntry || node.role === "note") continue;
    const entering = edgesAt(graph, node, "target");
    if (idle.has(node)) {
      if (entering.length === 0 && !idle.has(containerOf(node)!))
        verdicts.set(node, { severity: "hint", why: "No edge leads to it. Connect it, or delete it." });
      continue;
    }
    const unsettled = entering.filter(({ source }) => idle.has(source.node!));
    if (unsettled.length === 0) continue;
    verdicts.set(node, {
      severity: "error",
      why: `It waits for ${quote(unsettled[0]!.source.nodeId!)}, which no run reaches, and Dify reports success without it. Connect that node, or remove its edge.`,
      fixes: () => [
        manualFix(
          "Remove the edges that it waits on",
          unsettled.map((edge) => disconnection(scope, edge)),
        ),
      ],
    });
  }
  return verdicts;
}

/** Whether `source` has given its results by the time that `reader` asks for them. */
export function comesBefore(graph: Graph, source: GraphNode, reader: GraphNode): boolean {
  const container = flowOf(graph).containerOf(source);
  // A container reads its body's results after each round.
  if (container === reader || orderOf(graph).leadsTo(source, reader)) return true;
  // The variables of a loop's last round outlive it, while each round of an iteration has its own.
  return container?.type === "loop" && !isInside(graph, reader, container) && orderOf(graph).leadsTo(container, reader);
}

const MAX_NESTING = 16;

export function isInside(graph: Graph, node: GraphNode, container: GraphNode): boolean {
  const { containerOf } = flowOf(graph);
  let around = containerOf(node);
  for (let depth = 0; around && around !== container && depth < MAX_NESTING; depth++) around = containerOf(around);
  return around === container;
}

function whyUnready(graph: Graph, source: GraphNode, reader: GraphNode): Verdict | undefined {
  const { idle, containerOf } = flowOf(graph);
  if (idle.has(reader) || comesBefore(graph, source, reader)) return undefined;
  // A loop's conditions read its own variables.
  if (source === reader)
    return source.type === "loop" ? undefined : { why: "A node cannot read its own output. Refer to an earlier one." };
  if (idle.has(source)) return { why: "No run reaches it. Connect it, or refer to another node." };
  const container = containerOf(source);
  if (container?.type === "iteration" && !isInside(graph, reader, container))
    return { why: `It lies inside ${quote(container.id)}. Refer to the "output" of that iteration.` };
  if (orderOf(graph).leadsTo(reader, source)) return { why: "It runs later. Refer to an earlier node." };
  return { why: "It lies on another branch, which is skipped or may not have finished. Connect the two." };
}
