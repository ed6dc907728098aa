import { lastAtOrBefore } from "../bisect";
import { type JsonPath, type PathStep, type Place, toPlace } from "../path";
import type { Span } from "../text-edits";
import { isOpener, OPEN_BRACE, QUOTE } from "./characters";
import { decodeString } from "./parse-tolerant";
import { advanceInString, spellsPlainly, stringEnd } from "./strings";
import { type Entry, NONE, type Tape } from "./tape";

/** Containers with more entries inside them than this keep an index of their children. */
const INDEXED_SIZE = 256;

/** A keyless container longer than this is marked by its opening bracket alone. */
const MARKED_WHOLE_LENGTH = 600;

/** The children of the large containers that have been looked into. */
export class ChildIndex {
  constructor(
    readonly lists = new Map<Entry, Entry[]>(),
    readonly members = new Map<Entry, Map<string, Entry>>(),
  ) {}

  /** What it has of the containers before `first`, and from `end` on. */
  outside(first: Entry, end: Entry): ChildIndex {
    const isOutside = ([entry]: [Entry, unknown]): boolean => entry < first || entry >= end;
    return new ChildIndex(new Map([...this.lists].filter(isOutside)), new Map([...this.members].filter(isOutside)));
  }
}

/** The way between paths and offsets in a text. */
export abstract class IndexedText {
  abstract readonly text: string;
  abstract readonly tape: Tape;
  abstract readonly errors: readonly Span[];
  abstract readonly duplicateKeys: readonly unknown[];
  private readonly trail: Entry[] = [0];
  private readonly trailSteps: PathStep[] = [];
  private trailLength = 0;

  constructor(readonly children = new ChildIndex()) {}

  sourceAt(path: JsonPath): string | undefined {
    const entry = this.entryAt(path);
    return entry === NONE ? undefined : this.sourceOf(entry);
  }

  sourceOf(entry: Entry): string {
    return this.text.slice(this.tape.start(entry), this.tape.end(entry));
  }

  spanOf(at: JsonPath | Place): Span {
    const { tape, text } = this;
    if (tape.length === 0) return { start: 0, end: 0 };
    const { path, part, start, end } = toPlace(at);
    const depth = this.descend(path, path.length);
    const entry = this.trail[depth]!;
    if (depth < path.length) return this.headOf(entry);
    if (part === "member") return { start: tape.memberStart(entry), end: tape.end(entry) };
    const span = (part === "key" ? this.keySpan(entry) : undefined) ?? this.valueSpan(entry);
    if (start === undefined || text.charCodeAt(span.start) !== QUOTE) return part ? span : this.headOf(entry);
    const from = Math.min(advanceInString(text, span.start + 1, start), span.end);
    return { start: from, end: Math.min(advanceInString(text, from, (end ?? start) - start), span.end) };
  }

  /** The entry at a path, or NONE. Of duplicate keys it is the last, as for `JSON.parse`. */
  entryAt(path: JsonPath, length = path.length): Entry {
    return this.tape.length > 0 && this.descend(path, length) === length ? this.trail[length]! : NONE;
  }

  /** A key is looked for from the child `from` onwards first. */
  childEntry(parent: Entry, step: PathStep, from = parent + 1): Entry {
    const { tape, text } = this;
    if (!this.isObjectEntry(parent)) return typeof step === "number" ? (this.childrenOf(parent)[step] ?? NONE) : NONE;
    const key = typeof step === "string" ? step : String(step);
    const end = tape.after(parent);
    if (end - parent <= INDEXED_SIZE && this.duplicateKeys.length === 0) {
      let child = from;
      while (child < end && !spellsPlainly(text, tape.keyStart(child), key)) child = tape.after(child);
      if (child < end) return child;
      if (from > parent + 1) return this.childEntry(parent, key);
    }
    return this.membersOf(parent).get(key) ?? NONE;
  }

  childrenOf(entry: Entry): readonly Entry[] {
    let children = this.children.lists.get(entry);
    if (!children) {
      children = this.tape.children(entry);
      if (this.tape.after(entry) - entry > INDEXED_SIZE) this.children.lists.set(entry, children);
    }
    return children;
  }

  /** The innermost member or item that holds `offset`, with the entries from the root down to it. */
  locate(offset: number): { path: JsonPath; entries: Entry[] } {
    const { tape } = this;
    const path: PathStep[] = [];
    const entries = tape.length === 0 ? [] : [0];
    for (let entry = entries[0]; entry !== undefined;) {
      const children = this.childrenOf(entry);
      const index = lastAtOrBefore(children, (child) => tape.memberStart(child) <= offset);
      const child = children[index];
      if (child === undefined || offset >= tape.end(child)) break;
      path.push(this.isObjectEntry(entry) ? this.keyOf(child) : index);
      entries.push((entry = child));
    }
    return { path, entries };
  }

  keyOf(entry: Entry): string {
    const start = this.tape.keyStart(entry);
    const source = this.text.slice(start + 1, stringEnd(this.text, start) - 1);
    return source.includes("\\") || this.errors.length > 0 ? decodeString(this.text, start) : source;
  }

  keySpan(entry: Entry): Span | undefined {
    const start = this.tape.keyStart(entry);
    return start === NONE ? undefined : { start, end: stringEnd(this.text, start) };
  }

  valueSpan(entry: Entry): Span {
    return { start: this.tape.start(entry), end: this.tape.end(entry) };
  }

  isObjectEntry(entry: Entry): boolean {
    return this.text.charCodeAt(this.tape.start(entry)) === OPEN_BRACE;
  }

  isContainerEntry(entry: Entry): boolean {
    return isOpener(this.text.charCodeAt(this.tape.start(entry)));
  }

  /** Follows a path onto `trail`, and gives how many steps exist. Paths come in file order, so most share the last one's start. */
  private descend(path: JsonPath, length: number): number {
    const { trail, trailSteps } = this;
    let depth = 0;
    while (depth < length && depth < this.trailLength && trailSteps[depth] === path[depth]) depth++;
    if (depth === length) return depth;
    const resumed = depth < this.trailLength ? depth : NONE;
    for (; depth < length; depth++) {
      const child = this.childEntry(trail[depth]!, path[depth]!, depth === resumed ? trail[depth + 1] : undefined);
      if (child === NONE) break;
      trailSteps[depth] = path[depth]!;
      trail[depth + 1] = child;
    }
    return (this.trailLength = depth);
  }

  private membersOf(entry: Entry): Map<string, Entry> {
    let members = this.children.members.get(entry);
    if (!members) {
      members = new Map(this.childrenOf(entry).map((child) => [this.keyOf(child), child]));
      if (this.children.lists.has(entry)) this.children.members.set(entry, members);
    }
    return members;
  }

  /** Enough of a value to point at, without underlining a screenful. */
  private headOf(entry: Entry): Span {
    const span = this.valueSpan(entry);
    if (!this.isContainerEntry(entry)) return span;
    const isShort = entry !== 0 && span.end - span.start <= MARKED_WHOLE_LENGTH;
    return this.keySpan(entry) ?? (isShort ? span : { start: span.start, end: span.start + 1 });
  }
}
