import { asWritten } from "../../contract/ids";
import type { GraphNode } from "../../graph/model";
import { quote } from "../../text/wording";
import type { Socket } from "./links";

/** An id as the file would write it: `7`, or `"a"`. */
export function showId(id: string): string {
  return quote(asWritten(id));
}

/** `node 3 ("KSampler")`. */
export function describeNode({ id, type }: Pick<GraphNode, "id" | "type">): string {
  return `node ${showId(id)}${type === undefined ? "" : ` (${quote(type)})`}`;
}

export function describeSocket({ node, slot }: Socket): string {
  if (node.role === "boundary")
    return `the subgraph's ${node.inputs.length > 0 ? "output" : "input"} ${quote(slot.id)}`;
  return `${slot.edgeIdsKey === "link" ? "input" : "output"} ${quote(slot.id)} of node ${showId(node.id)}`;
}
