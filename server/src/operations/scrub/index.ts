// Makes a file fit to publish.
import type { WorkflowFile } from "../../contract/dialect";
import { maskerOf } from "../../contract/masker";
import { findSecrets, spanOfSecret } from "../../contract/secrets";
import { reopen } from "../../dialects/open";
import { changeFile, type Edited, followedBy, requireSound } from "../../edits/print";
import { LineIndex, type Position } from "../../syntax/lines";
import { PathMap, toPointer } from "../../syntax/path";
import { applyEdits } from "../../syntax/text-edits";
import { listOf, plural } from "../../text/wording";
import { groupBy } from "../../util/collections";
import { addedFindings, checked, describeFindings } from "../verify";
import { type Item, itemsIn, type PrivateKind } from "./plan";

/** Something private, by its place in the original text and never by its value. */
export interface PrivatePlace {
  kind: PrivateKind;
  /** "an API key". */
  what: string;
  /** RFC 6901. */
  pointer: string;
  position: Position;
}

export interface Scrubbed extends Edited {
  removed: PrivatePlace[];
  /** Secrets that are part of a key or a node's id, so that only a person can take them out. */
  left: PrivatePlace[];
  summary: string;
  /** What to look at before publishing, and any error that the result has gained. */
  notes: string[];
}

export function scrubFile(file: WorkflowFile): Scrubbed {
  requireSound(file);
  const items = itemsIn(file);
  const [going, staying] = [items.filter(canGo), items.filter((item) => !canGo(item))];
  const edited = without(file, going);
  const result = reopen(file, edited.text);
  const errors = going.length > 0 ? addedFindings(checked(file), checked(result), "error") : [];
  const [removed, left] = [placesOf(file, going), placesOf(file, staying)];
  const notes = [
    ...doubtsAbout(file, going),
    ...describeFindings(result, errors).map((note) => maskerOf(file).mask(note)),
  ];
  return { ...edited, removed, left, summary: summaryOf(removed, left), notes };
}

function canGo({ changes, isInComment }: Item): boolean {
  return changes !== undefined || isInComment === true;
}

/** Cutting a comment moves no value, so the changes still hold afterwards. */
function without(file: WorkflowFile, items: readonly Item[]): Edited {
  const original = file.document.text;
  const cuts = items.flatMap(({ span, isInComment }) => (isInComment ? { ...span!, text: "" } : []));
  const first = { edits: cuts.sort((a, b) => a.start - b.start), text: applyEdits(original, cuts) };
  const changes = items.flatMap((item) => item.changes ?? []);
  const { text, edits } = changeFile(cuts.length > 0 ? reopen(file, first.text) : file, changes);
  return followedBy(original, first, { text, edits });
}

function placesOf(file: WorkflowFile, items: readonly Item[]): PrivatePlace[] {
  const { document } = file;
  const lines = new LineIndex(document.text);
  return items
    .map((item) => ({ item, offset: (item.span ?? document.spanOf(item.at)).start }))
    .sort((a, b) => a.offset - b.offset)
    .map(({ item: { kind, what, at }, offset }) => ({
      kind,
      what,
      pointer: maskerOf(file).mask(toPointer(at.path)),
      position: lines.positionAt(offset),
    }));
}

function doubtsAbout(file: WorkflowFile, going: readonly Item[]): string[] {
  const gone = new PathMap(
    going.flatMap(({ at, span }) => (span || at.start !== undefined ? [] : [[at.path, true] as const])),
  );
  const lines = new LineIndex(file.document.text);
  const doubtful = findSecrets(file).filter(({ isDoubtful, at }) => isDoubtful && !gone.enclosing(at.path));
  const numbers = new Set(doubtful.map((secret) => lines.positionAt(spanOfSecret(file.document, secret).start).line));
  return Array.from(numbers, (line) => `Line ${line} has a value that may be a secret. It was kept, so look at it.`);
}

const NOUNS: Record<PrivateKind, readonly [one: string, several?: string]> = {
  secret: ["secret"],
  conversation: ["conversation"],
  "run-state": ["piece of run state", "pieces of run state"],
  id: ["id"],
  path: ["path"],
};

/** "2 secrets and 1 path". */
export function countOf(places: readonly PrivatePlace[]): string {
  const byKind = groupBy(places, ({ kind }) => kind);
  return listOf(
    Array.from(byKind, ([kind, { length }]) => plural(length, ...NOUNS[kind])),
    "and",
  );
}

function summaryOf(removed: readonly PrivatePlace[], left: readonly PrivatePlace[]): string {
  const sentences = [
    removed.length > 0 && `Took out ${countOf(removed)}.`,
    removed.some(({ kind }) => kind === "secret") && "Replace any secret that was ever committed or sent.",
    left.length > 0 && `${countOf(left)} could not be taken out.`,
  ];
  return sentences.filter(Boolean).join(" ") || "Nothing to scrub.";
}

/** One line for each place, and then the notes. */
export function describeScrub({ removed, left, notes }: Scrubbed): string[] {
  const lineOf = ({ position, what, pointer }: PrivatePlace): string =>
    `Line ${position.line}: ${what}, at ${pointer || "the top"}`;
  const kept = left.map((place) => `${lineOf(place)}. It is part of a key or an id, so change it by hand.`);
  return [...removed.map(lineOf), ...kept, ...notes];
}
