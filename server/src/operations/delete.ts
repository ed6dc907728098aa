import type { WorkflowFile } from "../contract/dialect";
import { removalWithEdges, type Scope } from "../contract/editing";
import type { Reference } from "../contract/mentions";
import { reopen } from "../dialects/open";
import type { GraphNode } from "../graph/model";
import { withBelongings } from "../graph/traversal";
import { quote } from "../text/wording";
import { FlowsiftError } from "../syntax/error";
import { LineIndex } from "../syntax/lines";
import { toPointer } from "../syntax/path";
import { type Edited, editFile } from "./edit";
import { requireEditable } from "./select";

export interface Deletion extends Edited {
  /** The ids of the nodes that went, belongings included. */
  removed: string[];
  /** The references to them that remain, with their lines in the new text. */
  notes: string[];
}

/** Deletes nodes with their edges, their belongings and every record of them. */
export function deleteNodes(scope: Scope, chosen: readonly GraphNode[]): Deletion {
  requireEditable(scope, chosen);
  const nodes = withBelongings(scope.graph, chosen);
  const reason = scope.file.dialect.editing?.refuseDelete?.(scope, nodes);
  if (reason !== undefined) throw new FlowsiftError("refused", reason);
  const edited = editFile(scope.file, removalWithEdges(scope, nodes));
  const removed = nodes.map(({ id }) => id);
  const dead = describeDeadReferences(reopen(scope.file, edited.text), new Set(removed));
  return { ...edited, removed, notes: [...dead, ...(scope.file.dialect.editing?.deletionNotes?.(scope, nodes) ?? [])] };
}

/** The references to nodes that the file no longer has. */
export function deadReferences(file: WorkflowFile, gone: ReadonlySet<string>): Reference[] {
  const references = file.dialect.references?.(file) ?? [];
  return references.filter(({ kind, name, known }) => kind === "node" && gone.has(name) && !known.has(name));
}

export function describeDeadReferences(file: WorkflowFile, gone: ReadonlySet<string>): string[] {
  const lines = new LineIndex(file.json.text);
  return deadReferences(file, gone).map(({ name, at }) => {
    const { line } = lines.positionAt(file.json.spanOf(at).start);
    return `Line ${line}: the reference to ${quote(name)} is now dead (${quote(toPointer(at.path))}).`;
  });
}
