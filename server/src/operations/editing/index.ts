import type { WorkflowFile } from "../../contract/dialect";
import type { EditStep } from "../../contract/graph-edit";
import { nodeRef, removal } from "../../contract/refs";
import { scopesOf } from "../../contract/scope";
import { reopen } from "../../dialects/open";
import { type Applied, applySteps } from "../../edits/apply";
import { withBelongings } from "../../graph/traversal";
import { FlowsiftError, refuse } from "../../syntax/error";
import { editBetween } from "../../syntax/text-edits";
import { quoteList } from "../../text/wording";
import { inSequence, type Verified, verify } from "../edit";
import { notesOnFirst, scopesIn } from "../graph-names";
import { addNode, describeNeeds } from "./add-node";
import { readEdit, type WorkflowEdit } from "./model";
import { findNode } from "./names";
import { setValue } from "./set-value";
import { connect, disconnect } from "./wiring";

export type { WorkflowEdit } from "./model";

export interface EditResult extends Verified {
  /** The ids of the nodes that were added, in the order of their edits. */
  addedIds: string[];
}

/**
 * Makes the edits one after another, all or none, and checks the result. Each sees what those before it did.
 * `like` holds models for the nodes that are added.
 */
export function editWorkflow(original: WorkflowFile, edits: unknown, like?: WorkflowFile): EditResult {
  if (!Array.isArray(edits)) refuse("The edits must be a list.");
  let applied = begun(original);
  const [renames, addedIds]: [EditStep[], string[]] = [[], []];
  for (const [index, written] of (edits as unknown[]).entries()) {
    try {
      applied = inSequence(original, applied, makeEdit(applied.file, readEdit(written), { like, renames, addedIds }));
    } catch (error) {
      if (!(error instanceof FlowsiftError) || edits.length === 1) throw error;
      throw new FlowsiftError(error.code, `Edit ${index + 1} of ${edits.length}: ${error.message} No edit was made.`);
    }
  }
  const { added, notes } = verify(original, { ...applied, notes: [] }, renames);
  const needs = scopesOf(applied.file).flatMap((scope) =>
    addedIds.flatMap((id) =>
      scope.graph.nodesById.has(id) ? describeNeeds({ scope, node: scope.graph.nodesById.get(id)! }) : [],
    ),
  );
  return { ...applied, added, addedIds, notes: [...applied.notes, ...needs, ...notes] };
}

/** An empty file, whose format must have been named, starts as that format's empty workflow. */
function begun(file: WorkflowFile): Applied {
  const { text } = file.document;
  if (!/^(?:\{\s*\})?$/.test(text.trim())) return applySteps(file, []);
  const { blank = { nodes: [], edges: [] } } = file.dialect.writer;
  const written = file.document.textFor(typeof blank === "function" ? blank(file.options) : blank);
  return { text: written, edits: [editBetween(text, written)], file: reopen(file, written), notes: [] };
}

function makeEdit(
  file: WorkflowFile,
  edit: WorkflowEdit,
  { like, renames, addedIds }: { like?: WorkflowFile; renames: EditStep[]; addedIds: string[] },
): Applied {
  const scopes = scopesIn(file, edit.subgraph);
  switch (edit.op) {
    case "set":
      return setValue(findNode(scopes, edit.node), edit);
    case "connect":
      return connect(scopes, edit);
    case "disconnect":
      return disconnect(scopes, edit);
    case "add": {
      const added = addNode(scopes[0] ?? refuse("This file has no graph to add a node to."), edit, like);
      addedIds.push(added.id);
      return { ...added, notes: [...notesOnFirst(scopes, "This file has several graphs."), ...added.notes] };
    }
    case "delete": {
      const { scope, node } = findNode(scopes, edit.node);
      const nodes = withBelongings(scope.graph, [node]);
      const applied = applySteps(
        file,
        nodes.map((each) => removal(scope, each)),
      );
      return {
        ...applied,
        notes: [
          `Deleted ${quoteList(
            nodes.map(({ id }) => id),
            "and",
            20,
          )}.`,
          ...applied.notes,
        ],
      };
    }
    case "rename": {
      const { scope, node } = findNode(scopes, edit.node);
      const step = { op: "rename", node: nodeRef(scope, node), id: edit.id } as const;
      renames.push(step);
      return applySteps(file, [step]);
    }
  }
}
