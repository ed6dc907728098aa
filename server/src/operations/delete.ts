import { removal } from "../contract/refs";
import type { Scope } from "../contract/scope";
import type { Edited } from "../edits/print";
import type { GraphNode } from "../graph/model";
import { withBelongings } from "../graph/traversal";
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
  return { text, edits, removed: nodes.map(({ id }) => id), notes };
}
