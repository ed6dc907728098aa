import type { Reduction, WorkflowFile } from "../contract/dialect";
import { lossOf } from "../contract/fields";
import { reopen } from "../dialects/open";
import { groupBy } from "../util/collections";
import { plural, quoteList } from "../text/wording";
import { type Change, remove } from "../syntax/changes";
import { FlowsiftError } from "../syntax/error";
import { LineIndex, type Position } from "../syntax/lines";
import { PathMap, toPlace, toPointer } from "../syntax/path";
import { bareNodeType } from "../rules/bare-node-type";
import { checkFile, fixesOf } from "./check";
import { type Edited, editFile, followedBy, requireSound } from "./edit";

export type Form = "essential" | "full";

export interface Note {
  /** Something done that the user might not expect, or something left for them to decide. */
  kind: "changed" | "left";
  message: string;
  /** How many places it applies to. `pointer` and `position` give the first, in the original text. */
  count: number;
  pointer: string;
  position: Position;
}

export interface Conversion extends Edited {
  fieldsRemoved: number;
  /** In UTF-8. Negative when the text grew. */
  bytesRemoved: number;
  summary: string;
  notes: Note[];
}

type Remark = Pick<Reduction, "at"> & Pick<Note, "kind" | "message">;

export function convertFile(file: WorkflowFile, to: Form = "essential"): Conversion {
  requireSound(file);
  return to === "full" ? toFull(file) : toEssential(file);
}

export function describeNote({ message, count, position }: Note): string {
  return `Line ${position.line}${count > 1 ? ` and ${plural(count - 1, "more place")}` : ""}: ${message}`;
}

function toFull(file: WorkflowFile): Conversion {
  if (!file.dialect.toFull) {
    throw new FlowsiftError(
      "refused",
      `Only Weather has a Full form to convert to, and this is ${file.dialect.title}.`,
    );
  }
  const edited = editFile(file, file.dialect.toFull(file));
  const bytesRemoved = bytesSaved(file.json.text, edited);
  const summary = edited.edits.length > 0 ? `Added ${plural(-bytesRemoved, "byte")}.` : "Already in Full form.";
  return { ...edited, fieldsRemoved: 0, bytesRemoved, summary, notes: [] };
}

function toEssential(file: WorkflowFile): Conversion {
  const { changes, remarks } = planEssential(file);
  let edited = editFile(file, changes);
  let fieldsRemoved = countRemovals(changes);
  // A renamed key can give a field the standing to be reduced, and converting twice must change nothing.
  if (changes.some(({ kind }) => kind === "rename")) {
    const renamed = reopen(file, edited.text);
    const more = planEssential(renamed).changes;
    edited = followedBy(file.json.text, edited, editFile(renamed, more));
    fieldsRemoved += countRemovals(more);
  }
  const bytesRemoved = bytesSaved(file.json.text, edited);
  const size = `${plural(Math.abs(bytesRemoved), "byte")} ${bytesRemoved < 0 ? "larger" : "smaller"}`;
  const summary =
    edited.edits.length > 0 ? `Removed ${plural(fieldsRemoved, "field")}; ${size}.` : "Nothing to remove.";
  return { ...edited, fieldsRemoved, bytesRemoved, summary, notes: toNotes(file, remarks) };
}

function planEssential(file: WorkflowFile): { changes: Change[]; remarks: Remark[] } {
  const changes: Change[] = [];
  const reductions = [...nodeTypeReductions(file), ...(file.dialect.reductions?.(file) ?? [])];
  file.dialect.fields.forEachRemovable(file, (field, context) => {
    const { path } = context;
    const loss = lossOf(field, context);
    if (loss === undefined) changes.push(remove(path));
    else reductions.push({ at: path, changes: [remove(path)], loss });
  });

  const remarks: Remark[] = [];
  const withheld: Reduction[] = [];
  for (const reduction of reductions) {
    const { at, changes: own, note, loss } = reduction;
    if (loss !== undefined && !file.options.unsafe) {
      withheld.push(reduction);
      continue;
    }
    for (const change of own) changes.push(change);
    if (note !== undefined) remarks.push({ at, kind: own.length > 0 ? "changed" : "left", message: note });
  }
  if (withheld.length === 0 && !remarks.some(({ kind }) => kind === "left")) return { changes, remarks };
  // Nothing is left to decide about what goes anyway.
  const removed = new PathMap(changes.filter(({ kind }) => kind === "remove").map(({ path }) => [path, true] as const));
  const stays = ({ at }: Pick<Reduction, "at">): boolean => !removed.enclosing(toPlace(at).path);
  const standing = remarks.filter((remark) => remark.kind !== "left" || stays(remark));
  return { changes, remarks: [...standing, ...remarkOnWithheld(withheld.filter(stays))] };
}

/** Fields that are kept for the same reason share one message. */
function remarkOnWithheld(withheld: readonly Reduction[]): Remark[] {
  return [...groupBy(withheld, ({ loss }) => loss)].flatMap(([loss, group]) => {
    const names = new Set(group.map(({ at }) => toPlace(at).path.findLast((step) => typeof step === "string") ?? ""));
    const message = `Kept ${quoteList([...names], "and", 3)}. ${loss} Only an unsafe conversion changes this.`;
    return group.map(({ at }): Remark => ({ at, kind: "left", message }));
  });
}

/** The safe `node_type` fixes are made, and the others reported. */
function nodeTypeReductions(file: WorkflowFile): Reduction[] {
  return checkFile(file, [bareNodeType]).map((finding) => {
    const fix = fixesOf(file, finding).find(({ safe }) => safe);
    const note = fix ? `A bare "node_type" was fixed: ${fix.title}.` : finding.message;
    return { at: finding.at, changes: fix?.changes ?? [], note };
  });
}

function countRemovals(changes: readonly Change[]): number {
  return changes.reduce((count, { kind }) => count + Number(kind === "remove"), 0);
}

function bytesSaved(before: string, { text, edits }: Edited): number {
  const encoder = new TextEncoder();
  return edits.length === 0 ? 0 : encoder.encode(before).length - encoder.encode(text).length;
}

function toNotes({ json }: WorkflowFile, remarks: readonly Remark[]): Note[] {
  if (remarks.length === 0) return [];
  const lines = new LineIndex(json.text);
  return Array.from(groupBy(remarks, ({ message }) => message).values(), (group) => {
    const { at, kind, message } = group[0]!;
    const position = lines.positionAt(json.spanOf(at).start);
    return { kind, message, count: group.length, pointer: toPointer(toPlace(at).path), position };
  });
}
