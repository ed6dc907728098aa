import type { Change, Copy } from "./changes";
import { indentBefore } from "./characters";
import type { JsonDocument } from "./document";
import { applyEdits, type TextEdit } from "./edits";
import { type Addition, insertBefore, insertLast } from "./insertion";
import type { PathStep } from "./path";
import { removeChildren } from "./removal";
import { type Writer, writeValue } from "./stringify";
import { escapeString } from "./strings";
import { isMultiline, styleOf } from "./style";
import { type Entry, NONE } from "./tape";

/** What happens to one container's list of children. They share commas, so it is settled at once. */
interface Plan {
  removed: Set<Entry>;
  additions: (Addition & { before: Entry })[];
}

/** Turns a batch of changes into sorted, disjoint text edits. The document must be free of syntax errors. */
export function printChanges(json: JsonDocument, changes: readonly Change[]): TextEdit[] {
  if (changes.length === 0) return [];
  const writer: Writer = { style: styleOf(json), copy: (copy, indent) => writeCopy(json, writer, copy, indent) };
  return print(json, writer, changes);
}

export function applyChanges(json: JsonDocument, changes: readonly Change[]): string {
  return applyEdits(json.text, printChanges(json, changes));
}

function print(json: JsonDocument, writer: Writer, changes: readonly Change[]): TextEdit[] {
  const edits: TextEdit[] = [];
  const plans = new Map<Entry, Plan>();
  const planFor = (container: Entry): Plan => {
    let plan = plans.get(container);
    if (!plan) plans.set(container, (plan = { removed: new Set(), additions: [] }));
    return plan;
  };
  const add = (container: Entry, addition: Addition, before: PathStep | undefined): void => {
    const { additions } = planFor(container);
    if (addition.key !== undefined && additions.some(({ key }) => key === addition.key)) return;
    additions.push({ ...addition, before: before === undefined ? NONE : json.childEntry(container, before) });
  };
  const dropShadowed = (parent: Entry, entry: Entry): void => {
    if (json.duplicateKeys.length === 0 || !json.isObjectEntry(parent)) return;
    for (const sibling of json.childrenOf(parent)) {
      if (sibling !== entry && json.keyOf(sibling) === json.keyOf(entry)) planFor(parent).removed.add(sibling);
    }
  };

  for (const change of changes) {
    const step = change.path.at(-1);
    const parent = step === undefined ? NONE : json.entryAt(change.path, change.path.length - 1);
    const entry = step === undefined ? 0 : parent === NONE ? NONE : json.childEntry(parent, step);
    if (entry === NONE) {
      const isNewMember = change.kind === "set" && parent !== NONE && json.isObjectEntry(parent);
      if (isNewMember) add(parent, { key: String(step), value: change.value }, change.before);
    } else if (change.kind === "replace" || change.kind === "set") {
      edits.push({ ...json.valueSpan(entry), text: writeValue(writer, change.value, layoutOf(json, entry)) });
    } else if (change.kind === "append") {
      const isArray = json.isContainerEntry(entry) && !json.isObjectEntry(entry);
      if (isArray) add(entry, { value: change.value }, change.before);
    } else if (change.kind === "splice") {
      const { path, inKey, start, end } = change;
      edits.push({
        ...json.spanOf({ path, part: inKey ? "key" : "value", start, end }),
        text: escapeString(change.text),
      });
    } else if (parent !== NONE) {
      // An earlier duplicate would otherwise come to life.
      dropShadowed(parent, entry);
      if (change.kind === "remove") planFor(parent).removed.add(entry);
      if (change.kind === "rename") edits.push({ ...json.keySpan(entry)!, text: JSON.stringify(change.key) });
    }
  }
  const structural: TextEdit[] = [];
  for (const [container, plan] of plans) printPlan(json, writer, container, plan, structural);
  return disjoint(structural.concat(edits));
}

function printPlan(json: JsonDocument, writer: Writer, container: Entry, plan: Plan, edits: TextEdit[]): void {
  const { removed, additions } = plan;
  const byAnchor = new Map<Entry, Addition[]>();
  for (const addition of additions) {
    const isAnchor = (child: Entry): boolean => child >= addition.before && !removed.has(child);
    const anchor = addition.before === NONE ? NONE : (json.childrenOf(container).find(isAnchor) ?? NONE);
    if (!byAnchor.get(anchor)?.push(addition)) byAnchor.set(anchor, [addition]);
  }
  if (removed.size > 0) removeChildren(json, container, removed, byAnchor.has(NONE), edits);
  for (const [anchor, group] of byAnchor) {
    if (anchor === NONE) edits.push(...insertLast(json, writer, container, group, removed));
    else edits.push(insertBefore(json, writer, anchor, group));
  }
}

/** Sorts edits and drops those inside another. The sort is stable, so of two equal ones the first wins. */
function disjoint(edits: TextEdit[]): TextEdit[] {
  const isInsertion = (edit: TextEdit): number => Number(edit.start === edit.end);
  edits.sort((a, b) => a.start - b.start || isInsertion(b) - isInsertion(a) || b.end - a.end);
  const kept: TextEdit[] = [];
  for (const edit of edits) {
    const last = kept[kept.length - 1];
    if (!last || edit.start > last.end) kept.push(edit);
    else if (edit.start === last.end) kept[kept.length - 1] = { ...last, end: edit.end, text: last.text + edit.text };
  }
  return kept;
}

/** The indentation for a value that takes an entry's place, or none when it belongs on one line. */
function layoutOf(json: JsonDocument, entry: Entry): string | undefined {
  const hasChildren = json.tape.after(entry) > entry + 1;
  if (entry === 0) return isMultiline(json) ? "" : undefined;
  if (hasChildren && !/[\r\n]/.test(json.sourceOf(entry))) return undefined;
  return indentBefore(json.text, json.tape.memberStart(entry));
}

function writeCopy(json: JsonDocument, writer: Writer, { path, changes }: Copy, indent: string | undefined): string {
  const entry = json.entryAt(path);
  if (entry === NONE) return "null";
  const span = json.valueSpan(entry);
  const edits = print(json, writer, changes).filter((edit) => edit.start >= span.start && edit.end <= span.end);
  const text = applyEdits(json.text, edits, span);
  const from = entry === 0 ? "" : indentBefore(json.text, json.tape.memberStart(entry));
  // A string cannot hold a raw line break, so every one is layout.
  return from === undefined || indent === undefined || from === indent
    ? text
    : text.replaceAll(writer.style.lineBreak + from, writer.style.lineBreak + indent);
}
