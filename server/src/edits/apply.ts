import type { WorkflowFile } from "../contract/dialect";
import { type EditStep, type GraphEdit, isChange, isGraphEdit } from "../contract/graph-edit";
import type { Writing } from "../contract/graph-writer";
import type { Reference } from "../contract/mentions";
import type { Scope } from "../contract/scope";
import { withDocument } from "../dialects/open";
import type { GraphNode } from "../graph/model";
import type { Change } from "../syntax/changes";
import { codeOf } from "../syntax/error";
import { groupBy } from "../util/collections";
import { makeRandom, type Random } from "../util/random";
import { graphRefOf, type Op, OPERATIONS } from "./operations";
import { changeFile, type Edited, followedBy } from "./print";
import { graphIn } from "./resolve";

export interface Applied extends Edited {
  /** The file as it is afterwards. */
  file: WorkflowFile;
  notes: string[];
}

/**
 * Makes a batch of edits, all or none. The file is rewritten once for each kind of edit, however many there are.
 * Plain changes are made with the first kind, since their paths hold only until then. Nothing here checks the result:
 * callers go through `editFile`.
 */
export function applySteps(
  original: WorkflowFile,
  steps: readonly EditStep[],
  random: Random = makeRandom(0),
): Applied {
  const byOp = groupBy(steps.filter(isGraphEdit), ({ op }) => op);
  const notes = new Set<string>();
  let plain = steps.filter(isChange);
  let [file, edited]: [WorkflowFile, Edited] = [original, { text: original.document.text, edits: [] }];
  const kinds = (Object.keys(OPERATIONS) as Op[]).filter((op) => byOp.has(op));
  const make = (changes: readonly Change[]): void => {
    const changed = changeFile(file, changes);
    if (changed.text === file.document.text) return;
    edited = followedBy(original.document.text, edited, changed);
    file = withDocument(file, changed.document);
  };
  for (const edits of kinds.length > 0 ? kinds.map((op) => byOp.get(op)!) : [[]]) {
    make([...plain, ...changesFor({ file, random, note: (note) => void notes.add(note) }, edits)]);
    plain = [];
  }
  if (file !== original) make(file.dialect.writer.follow?.(original, file) ?? []);
  return { ...edited, file, notes: [...notes] };
}

/** What one edit would change, or nothing if it would be refused. It is quick, since nothing is printed or checked. */
export function tryEdit(file: WorkflowFile, edit: GraphEdit): Change[] | undefined {
  try {
    return changesFor({ file, random: makeRandom(0), note: () => undefined }, [edit]);
  } catch (error) {
    if (codeOf(error) === "refused") return undefined;
    throw error;
  }
}

/** The edits must all be of one kind. */
function changesFor(context: Omit<Writing, "graph">, edits: readonly GraphEdit[]): Change[] {
  return [...groupBy(edits, (edit) => graphIn(context.file, graphRefOf(edit)))].flatMap(([graph, own]) => {
    const operation = OPERATIONS[own[0]!.op] as (writing: Writing, edits: readonly GraphEdit[]) => Change[];
    return operation({ ...context, graph }, own);
  });
}

/** Makes whole again the nodes that are cut off from others, to which `dead` still refer. `steps` are made with that. */
export function completeNodes(
  scope: Scope,
  nodes: readonly GraphNode[],
  dead: readonly Reference[],
  steps: readonly EditStep[],
  random: Random,
): Applied {
  const notes = new Set<string>();
  const changes =
    scope.file.dialect.writer.complete?.({ ...scope, random, note: (note) => void notes.add(note) }, nodes, dead) ?? [];
  const applied = applySteps(scope.file, [...changes, ...steps], random);
  return { ...applied, notes: [...notes, ...applied.notes] };
}
