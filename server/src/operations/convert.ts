import type { Reduction, WorkflowFile } from "../contract/dialect";
import { isChange } from "../contract/graph-edit";
import { reopen } from "../dialects/open";
import { changeFile, type Edited, followedBy, requireSound } from "../edits/print";
import { bareNodeType } from "../rules/bare-node-type";
import { type Change, remove } from "../syntax/changes";
import { FlowsiftError } from "../syntax/error";
import { LineIndex, type Position } from "../syntax/lines";
import { PathMap, toPlace, toPointer } from "../syntax/path";
import { plural, quoteList } from "../text/wording";
import { groupBy } from "../util/collections";
import { checkFile, fixesOf } from "./check";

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

/** What conversion to Essential would do. */
export interface Forecast extends Pick<Conversion, "fieldsRemoved" | "notes"> {
  changesText: boolean;
}

type Remark = Pick<Reduction, "at"> & Pick<Note, "kind" | "message">;

interface Plan {
  changes: Change[];
  remarks: Remark[];
}

/** A reduction that is not made, with sentences on why. */
type Withheld = Pick<Reduction, "at"> & { reason: string };

const NEEDS_UNSAFE = "Only an unsafe conversion changes this.";
const NEEDS_COMMAND = "Changing this is not safe, so it is left to a quick-fix or the Convert command.";

export function convertFile(file: WorkflowFile, to: Form = "essential"): Conversion {
  requireSound(file);
  return to === "full" ? toFull(file) : toEssential(file, false);
}

/** The part of conversion to Essential that is safe, whatever the options ask for. Editors run it on save. */
export function convertSafely(file: WorkflowFile): Conversion {
  requireSound(file);
  return toEssential(file, true);
}

/** Conversion's own answer, without the cost of writing the new text where that can be avoided. */
export function forecastConversion(file: WorkflowFile): Forecast {
  requireSound(file);
  const { changes, remarks } = planEssential(file, false);
  const fieldsRemoved = needsSecondPass(changes) ? toEssential(file, false).fieldsRemoved : countRemovals(changes);
  return { changesText: changes.length > 0, fieldsRemoved, notes: toNotes(file, remarks) };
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
  const { text, edits } = changeFile(file, file.dialect.toFull(file));
  const edited = { text, edits };
  const bytesRemoved = bytesSaved(file.document.text, edited);
  const summary = edited.edits.length > 0 ? `Added ${plural(-bytesRemoved, "byte")}.` : "Already in Full form.";
  return { ...edited, fieldsRemoved: 0, bytesRemoved, summary, notes: [] };
}

function toEssential(file: WorkflowFile, safeOnly: boolean): Conversion {
  const { changes, remarks } = planEssential(file, safeOnly);
  const { text, edits } = changeFile(file, changes);
  let edited = { text, edits };
  let fieldsRemoved = countRemovals(changes);
  if (needsSecondPass(changes)) {
    const renamed = reopen(file, edited.text);
    const more = planEssential(renamed, safeOnly).changes;
    edited = followedBy(file.document.text, edited, changeFile(renamed, more));
    fieldsRemoved += countRemovals(more);
  }
  const bytesRemoved = bytesSaved(file.document.text, edited);
  const size = `${plural(Math.abs(bytesRemoved), "byte")} ${bytesRemoved < 0 ? "larger" : "smaller"}`;
  const summary =
    edited.edits.length > 0 ? `Removed ${plural(fieldsRemoved, "field")}; ${size}.` : "Nothing to remove.";
  return { ...edited, fieldsRemoved, bytesRemoved, summary, notes: toNotes(file, remarks) };
}

/** A renamed key can give a field the standing to be reduced, and converting twice must change nothing. */
function needsSecondPass(changes: readonly Change[]): boolean {
  return changes.some(({ kind }) => kind === "rename");
}

function planEssential(file: WorkflowFile, safeOnly: boolean): Plan {
  const changes: Change[] = [];
  // The only safe reductions. A format's own either lose something or follow a choice of the user's.
  const safe = new Set(nodeTypeReductions(file));
  const reductions = [...safe, ...(file.dialect.reductions?.(file) ?? [])];
  for (const { path, loss } of file.dialect.fields.removableIn(file)) {
    if (loss === undefined) changes.push(remove(path));
    else reductions.push({ at: path, changes: [remove(path)], loss });
  }

  const remarks: Remark[] = [];
  const withheld: Withheld[] = [];
  for (const reduction of reductions) {
    const { at, changes: own, note, loss } = reduction;
    if (loss !== undefined && !file.options.unsafe) {
      withheld.push({ at, reason: `${loss} ${NEEDS_UNSAFE}` });
    } else if (safeOnly && own.length > 0 && !safe.has(reduction)) {
      withheld.push({ at, reason: loss === undefined ? NEEDS_COMMAND : `${loss} ${NEEDS_COMMAND}` });
    } else {
      for (const change of own) changes.push(change);
      if (note !== undefined) remarks.push({ at, kind: own.length > 0 ? "changed" : "left", message: note });
    }
  }
  if (withheld.length === 0 && !remarks.some(({ kind }) => kind === "left")) return { changes, remarks };
  // Nothing is left to decide about what goes anyway.
  const removed = new PathMap(changes.filter(({ kind }) => kind === "remove").map(({ path }) => [path, true] as const));
  const stays = ({ at }: Pick<Reduction, "at">): boolean => !removed.enclosing(toPlace(at).path);
  const standing = remarks.filter((remark) => remark.kind !== "left" || stays(remark));
  return { changes, remarks: [...standing, ...remarkOnWithheld(withheld.filter(stays))] };
}

/** Fields that are kept for the same reason share one message. */
function remarkOnWithheld(withheld: readonly Withheld[]): Remark[] {
  return [...groupBy(withheld, ({ reason }) => reason)].flatMap(([reason, group]) => {
    const names = new Set(group.map(({ at }) => toPlace(at).path.findLast((step) => typeof step === "string") ?? ""));
    const message = `Kept ${quoteList([...names], "and", 3)}. ${reason}`;
    return group.map(({ at }): Remark => ({ at, kind: "left", message }));
  });
}

/** The safe `node_type` fixes are made, and the others reported. Those come first, since they stay errors. */
function nodeTypeReductions(file: WorkflowFile): Reduction[] {
  const reductions = checkFile(file, [bareNodeType]).map((finding) => {
    const fix = fixesOf(file, finding).find(({ safe }) => safe);
    const note = fix ? `A bare "node_type" was fixed: ${fix.title}.` : finding.message;
    return { at: finding.at, changes: fix?.steps.filter(isChange) ?? [], note };
  });
  return reductions.sort((a, b) => Math.sign(a.changes.length) - Math.sign(b.changes.length));
}

function countRemovals(changes: readonly Change[]): number {
  return changes.reduce((count, { kind }) => count + Number(kind === "remove"), 0);
}

function bytesSaved(before: string, { text, edits }: Edited): number {
  const encoder = new TextEncoder();
  return edits.length === 0 ? 0 : encoder.encode(before).length - encoder.encode(text).length;
}

function toNotes({ document }: WorkflowFile, remarks: readonly Remark[]): Note[] {
  if (remarks.length === 0) return [];
  const lines = new LineIndex(document.text);
  return Array.from(groupBy(remarks, ({ message }) => message).values(), (group) => {
    const { at, kind, message } = group[0]!;
    const position = lines.positionAt(document.spanOf(at).start);
    return { kind, message, count: group.length, pointer: toPointer(toPlace(at).path), position };
  });
}
