import { removal } from "../contract/refs";
import type { Scope } from "../contract/scope";
import type { Edited } from "../edits/print";
import type { GraphNode } from "../graph/model";
import { withBelongings } from "../graph/traversal";
import { quoteList } from "../text/wording";
import { editFile } from "./edit";
import { requireDistinct } from "./select";

export interface Deletion extends Edited {
  /** The ids of the nodes that went, belongings included. */
  removed: string[];
  /** What it leaves broken, with the lines in the new text, and what else it changed. */
  notes: string[];
}

/** Deletes nodes with their edges, their belongings and every record of them. */
export function deleteNodes(scope: Scope, chosen: readonly GraphNode[]): Deletion {
  requireDistinct(scope, chosen);
  const nodes = withBelongings(scope.graph, chosen);
  const { text, edits, notes } = editFile(
    scope.file,
    nodes.map((node) => removal(scope, node)),
  );
  return {
    text,
    edits,
    removed: nodes.map(({ id }) => id),
    notes: [...notes, ...describeUnfed(scope, nodes)],
  };
}

/** Where some checks were skipped, no finding may tell that a required input has lost its edge. */
function describeUnfed({ file, graph }: Scope, nodes: readonly GraphNode[]): string[] {
  const going = new Set(nodes);
  const unfed = graph.edges.flatMap(({ source, target: { node, port } }) =>
    going.has(source.node!) && node && port && !node.definition?.inputs.length && !going.has(node)
      ? `${node.id}.${port.id}`
      : [],
  );
  if (unfed.length === 0 || !file.workflow.notes?.length) return [];
  return [`Now unconnected, and not checked for being required: ${quoteList(unfed, "and")}.`];
}
