// From the references in an edit to the parts of a file that they mean.
import type { WorkflowFile } from "../contract/dialect";
import type { EdgeRef, GraphRef, NodeRef, PortRef } from "../contract/graph-edit";
import type { ConnectionEnd } from "../contract/graph-writer";
import { edgeKeyOf, edgesWithKey, graphsByRef, nodesWithId } from "../contract/refs";
import type { Scope } from "../contract/scope";
import {
  type EdgeEnd,
  type Graph,
  type GraphEdge,
  type GraphNode,
  knowsPortsOn,
  portFor,
  portsOn,
  type Side,
} from "../graph/model";
import { unlistedPort } from "../graph/wiring";
import { FlowsiftError, refuse } from "../syntax/error";
import { nearestName } from "../text/names";
import { didYouMean, quote, quoteList } from "../text/wording";

export function graphIn(file: WorkflowFile, ref: GraphRef): Graph {
  const graph = graphsByRef(file.workflow).get(ref);
  if (graph) return graph;
  throw new FlowsiftError(
    "unknown-node",
    ref === undefined ? "This file has no nodes." : `There is no graph ${quote(ref)}.`,
  );
}

export function nodeIn({ graph }: Scope, { id, occurrence = 0 }: NodeRef): GraphNode {
  const node = nodesWithId(graph).get(id)?.[occurrence];
  if (node) return node;
  throw new FlowsiftError(
    "unknown-node",
    `No node has the id ${quote(id)}.${didYouMean(nearestName(id, [...graph.nodesById.keys()]))}`,
  );
}

/** A node that can be edited as such, which a subgraph's boundary cannot. */
export function editableNodeIn(scope: Scope, ref: NodeRef): GraphNode {
  const node = nodeIn(scope, ref);
  return node.role === "boundary" ? refuse(`${quote(node.id)} is a subgraph's boundary, not a node.`) : node;
}

export function edgeIn({ graph }: Scope, ref: EdgeRef): GraphEdge {
  const edge = edgesWithKey(graph).get(edgeKeyOf(ref))?.[ref.occurrence ?? 0];
  return (
    edge ?? refuse(`No such edge leads from ${quote(ref.source.nodeId ?? "")} to ${quote(ref.target.nodeId ?? "")}.`)
  );
}

/** `current` is the end that it takes the place of. */
export function endIn(scope: Scope, side: Side, ref: PortRef, current?: EdgeEnd): ConnectionEnd {
  const node = nodeIn(scope, ref.node);
  const nodeId = node.id;
  const ports = portsOn(node, side);
  if (ref.port === undefined && current)
    return { nodeId, node, handle: current.handle, port: portFor(node, side, current.handle) };
  const port =
    ref.port === undefined
      ? ports.length === 1
        ? ports[0]
        : undefined
      : (portFor(node, side, ref.port) ?? ports.find(({ id }) => id === ref.port));
  if (port) return { nodeId, node, handle: port.handle, port };
  const mayExist = knowsPortsOn(node, side)
    ? unlistedPort(node, side, ref.port)
    : ref.port !== undefined || ports.length === 0;
  if (mayExist) return { nodeId, node, handle: ref.port };
  const noun = side === "source" ? "output" : "input";
  const choices = ports.length > 0 ? ` Name one of ${quoteList(ports.map(({ id }) => id))}.` : "";
  const fact =
    ref.port !== undefined ? `no ${noun} ${quote(ref.port)}` : ports.length > 0 ? `several ${noun}s` : `no ${noun}s`;
  return refuse(`${quote(nodeId)} has ${fact}.${choices}`);
}
