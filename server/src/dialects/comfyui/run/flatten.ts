import { FlowsiftError } from "../../../syntax/error";
import { plural, quote } from "../../../text/wording";
import type { ComfyGraph, ComfyNode } from "../model";
import { EDITOR_TYPES } from "../node-types";

/** A few definitions that each use the next twice expand to more nodes than memory holds. */
const MAX_NODES = 1_000_000;
const MAX_NESTING = 100;

/** The root graph, or one use of a definition. */
export interface Frame {
  graph: ComfyGraph;
  /** The ids of the instances above it, each followed by a colon. */
  prefix: string;
  instance?: Placed;
  children: Map<ComfyNode, Frame>;
}

export interface Placed {
  frame: Frame;
  node: ComfyNode;
}

export function flatId({ frame, node }: Placed): string {
  return frame.prefix + node.id;
}

/** Whether a node is an entry of the prompt, given that its graph is part of it. */
export function isEmitted({ mode, role, subgraph, type }: ComfyNode): boolean {
  return mode === "normal" && role !== "boundary" && !subgraph && !EDITOR_TYPES.has(type);
}

/** Every node, with each instance followed by its contents. */
export function flatten(root: ComfyGraph, maxNodes = MAX_NODES): Placed[] {
  const placed: Placed[] = [];
  const open = new Set<ComfyGraph>();
  const expand = (graph: ComfyGraph, instance?: Placed): Frame => {
    if (open.has(graph)) {
      const name = quote(graph.title ?? graph.id!);
      throw new FlowsiftError("refused", `Subgraph ${name} contains itself, at node ${quote(flatId(instance!))}.`);
    }
    if (open.size > MAX_NESTING || placed.length > maxNodes) {
      const limits = `${plural(maxNodes, "node")} or ${plural(MAX_NESTING, "level")}`;
      throw new FlowsiftError("refused", `The subgraphs expand to more than ${limits}.`);
    }
    open.add(graph);
    const frame: Frame = { graph, prefix: instance ? `${flatId(instance)}:` : "", instance, children: new Map() };
    for (const node of graph.nodes) {
      if (node.role === "boundary") continue;
      const entry = { frame, node };
      if (graph.nodesById.get(node.id) !== node) {
        throw new FlowsiftError("refused", `Two nodes have the id ${quote(flatId(entry))}. Give one a fresh id first.`);
      }
      placed.push(entry);
      // The editor leaves out the contents of a muted or bypassed instance only in the root graph.
      if (node.subgraph && (instance || node.mode === "normal")) frame.children.set(node, expand(node.subgraph, entry));
    }
    open.delete(graph);
    return frame;
  };
  expand(root);
  return placed;
}
