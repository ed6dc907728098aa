import type { Change, Copy } from "../changes";
import type { PathStep } from "../path";
import { applyEdits, disjoint, type Span, type TextEdit } from "../text-edits";
import { indentBefore } from "./characters";
import { type Addition, insertBefore, insertLast } from "./insertion";
import type { ParsedJson } from "./parsed-json";
import { removeChildren } from "./removal";
import { type Writer, writeValue } from "./stringify";
import { escapeString } from "./strings";
import { BEYOND_ASCII, escaperOf, isMultiline, styleOf } from "./style";
import { type Entry, NONE } from "./tape";

type AnchoredAddition = Addition & { before: Entry };

/** New text follows the style of `model`. */
export function printChanges(json: ParsedJson, changes: readonly Change[], model: ParsedJson = json): TextEdit[] {
  if (changes.length === 0) return [];
  const writer: Writer = { style: styleOf(model), copy: (copy, indent) => writeCopy(json, writer, copy, indent) };
  const edits = print(json, writer, changes);
  const escape = edits.some(({ text }) => BEYOND_ASCII.test(text)) && escaperOf(model);
  return escape ? edits.map((edit) => ({ ...edit, text: escape(edit.text) })) : edits;
}

function print(json: ParsedJson, writer: Writer, changes: readonly Change[]): TextEdit[] {
  const batch = new Batch(json, writer);
  for (let index = 0; index < changes.length; index++) batch.add(changes[index]!);
  return disjoint(batch.finish());
}

/** Collects changes by container: its children share commas, so what happens to them is settled at once. */
class Batch {
  private readonly rewrites: TextEdit[] = [];
  private readonly removed = new Set<Entry>();
  private readonly shrinking = new Set<Entry>();
  private readonly additions = new Map<Entry, AnchoredAddition[]>();

  constructor(
    private readonly json: ParsedJson,
    private readonly writer: Writer,
  ) {}

  add(change: Change): void {
    const { json } = this;
    const { path } = change;
    const parent = path.length === 0 ? NONE : json.entryAt(path, path.length - 1);
    const entry = json.entryAt(path);
    if (entry === NONE) {
      const isNewMember = change.kind === "set" && parent !== NONE && json.isObjectEntry(parent);
      if (isNewMember) this.insert(parent, { key: String(path.at(-1)), value: change.value }, change.before);
    } else if (change.kind === "replace" || change.kind === "set") {
      this.rewrite(json.valueSpan(entry), writeValue(this.writer, change.value, layoutOf(json, entry)));
    } else if (change.kind === "append") {
      const isArray = json.isContainerEntry(entry) && !json.isObjectEntry(entry);
      if (isArray) this.insert(entry, { value: change.value }, change.before);
    } else if (change.kind === "splice") {
      const { inKey, start, end, text } = change;
      this.rewrite(json.spanOf({ path, part: inKey ? "key" : "value", start, end }), escapeString(text));
    } else if (parent !== NONE) {
      if (json.duplicateKeys.length > 0) this.removeShadowed(parent, entry);
      if (change.kind === "remove") this.remove(parent, entry);
      if (change.kind === "rename") this.rewrite(json.keySpan(entry)!, JSON.stringify(change.key));
    }
  }

  finish(): TextEdit[] {
    const { json, writer, removed } = this;
    const edits: TextEdit[] = [];
    const appending = new Set<Entry>();
    for (const [container, additions] of this.additions) {
      for (const [anchor, group] of this.byAnchor(container, additions)) {
        if (anchor === NONE) appending.add(container);
        if (anchor === NONE) edits.push(...insertLast(json, writer, container, group, removed));
        else edits.push(insertBefore(json, writer, anchor, group));
      }
    }
    this.shrinking.forEach((container) => removeChildren(json, container, removed, appending.has(container), edits));
    return edits.concat(this.rewrites);
  }

  private rewrite({ start, end }: Span, text: string): void {
    this.rewrites.push({ start, end, text });
  }

  private remove(parent: Entry, entry: Entry): void {
    this.shrinking.add(parent);
    this.removed.add(entry);
  }

  /** An earlier duplicate of a key that goes would otherwise come to life. */
  private removeShadowed(parent: Entry, entry: Entry): void {
    const { json } = this;
    for (const sibling of json.isObjectEntry(parent) ? json.childrenOf(parent) : []) {
      if (sibling !== entry && json.keyOf(sibling) === json.keyOf(entry)) this.remove(parent, sibling);
    }
  }

  private insert(container: Entry, addition: Addition, before: PathStep | undefined): void {
    const additions = this.additions.get(container) ?? [];
    if (addition.key !== undefined && additions.some(({ key }) => key === addition.key)) return;
    additions.push({ ...addition, before: before === undefined ? NONE : this.json.childEntry(container, before) });
    this.additions.set(container, additions);
  }

  /** Groups additions by the child that they go before, which must be one that stays. NONE is the end. */
  private byAnchor(container: Entry, additions: readonly AnchoredAddition[]): Map<Entry, Addition[]> {
    const groups = new Map<Entry, Addition[]>();
    for (const addition of additions) {
      const isAnchor = (child: Entry): boolean => child >= addition.before && !this.removed.has(child);
      const anchor = addition.before === NONE ? NONE : (this.json.childrenOf(container).find(isAnchor) ?? NONE);
      if (!groups.get(anchor)?.push(addition)) groups.set(anchor, [addition]);
    }
    return groups;
  }
}

/** The indentation for a value that takes an entry's place, or none when it belongs on one line. */
function layoutOf(json: ParsedJson, entry: Entry): string | undefined {
  const hasChildren = json.tape.after(entry) > entry + 1;
  if (entry === 0) return isMultiline(json) ? "" : undefined;
  if (hasChildren && !/[\r\n]/.test(json.sourceOf(entry))) return undefined;
  return indentBefore(json.text, json.tape.memberStart(entry));
}

function writeCopy(json: ParsedJson, writer: Writer, { path, changes }: Copy, indent: string | undefined): string {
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
