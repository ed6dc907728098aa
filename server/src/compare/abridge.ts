// Bounds the size of a diff, and records what that leaves out.
import { isObject, type JsonValue, setMember } from "../syntax/value";
import { plural } from "../text/wording";
import { cutLines, cutText, elideSharedStretches, endsOf } from "./cutting";
import type { DiffFormat, ValueChange, ValueChanges, WorkflowDiff } from "./model";

/** Lengths are in characters. */
interface Limits {
  /** Of one value, or one line of a text. */
  valueLength: number;
  /** A longer line loses what it shares with the line that replaces it. */
  wholeLineLength: number;
  valuesPerEntry: number;
  /** Of all the changed values together, and again of all the entries that hold them. */
  totalLength: number;
}

const FOR_PEOPLE: Limits = { valueLength: 10_000, wholeLineLength: 300, valuesPerEntry: 200, totalLength: 1_000_000 };
const FOR_PROGRAMS: Limits = {
  valueLength: 200_000,
  wholeLineLength: 200_000,
  valuesPerEntry: 2000,
  totalLength: 4_000_000,
};

/** No format shows more of one entry. */
export const MAX_VALUES_SHOWN = FOR_PROGRAMS.valuesPerEntry;

const MAX_NAME_LENGTH = 1000;
/** A string this short is kept whole even when its value has no room left. */
const SHORT_STRING_LENGTH = 60;
/** One text may take this much of the total, so that it cannot crowd out every other change. */
const SHARE_OF_ONE_TEXT = 0.25;

/** What a format shows of a diff. It is `abridged` if that is not everything. */
export function abridge(diff: WorkflowDiff, format: DiffFormat): WorkflowDiff {
  return new Abridger(format).diff(diff);
}

class Budget {
  constructor(private left: number) {}

  /** As many of the first items as fit, each in the form that `shorten` gives it. */
  take<T>(items: readonly T[], shorten: (item: T) => T): T[] {
    const taken: T[] = [];
    for (const item of items) {
      if (this.left <= 0) break;
      const shown = shorten(item);
      this.left -= JSON.stringify(shown, null, 2).length;
      taken.push(shown);
    }
    return taken;
  }
}

class Abridger {
  private readonly limits: Limits;
  private readonly valueBudget: Budget;
  private cuts = 0;

  constructor(private readonly format: DiffFormat) {
    this.limits = format === "json" ? FOR_PROGRAMS : FOR_PEOPLE;
    this.valueBudget = new Budget(this.limits.totalLength);
  }

  diff(diff: WorkflowDiff): WorkflowDiff {
    const budget = new Budget(this.limits.totalLength);
    // What a node is matters more than its settings, so entries are still listed once there is no room for values.
    const entries = <T extends ValueChanges>(list: T[]): T[] =>
      budget
        .take(list, (entry) => ({ ...this.names(entry), values: [] }))
        .map((shown, index) => ({
          ...shown,
          ...this.values(list[index]!),
        }));
    const shown: WorkflowDiff = {
      ...diff,
      ...this.values(diff),
      subgraphs: entries(diff.subgraphs),
      nodes: entries(diff.nodes),
      wires: entries(diff.wires),
      moved: new Budget(this.limits.totalLength).take(diff.moved, (node) => this.names(node)),
      ...(diff.layout && { layout: { ...diff.layout, ...this.values(diff.layout) } }),
      ...(diff.lines && { lines: this.lines(diff.lines) }),
    };
    for (const list of ["subgraphs", "nodes", "wires", "moved"] as const) {
      const count = diff[list].length - shown[list].length;
      if (count > 0) shown.omitted = { ...shown.omitted, [list]: count };
    }
    return this.cuts > 0 || shown.omitted ? { ...shown, abridged: true } : shown;
  }

  private values({ values, omittedValues = 0 }: ValueChanges): ValueChanges {
    const shown = this.valueBudget.take(endsOf(values, this.limits.valuesPerEntry), (change) => this.change(change));
    const omitted = omittedValues + values.length - shown.length;
    if (omitted === 0) return { values: shown };
    this.cuts++;
    return { values: shown, omittedValues: omitted };
  }

  private change(change: ValueChange): ValueChange {
    const earlierCuts = this.cuts;
    const shown = { ...change, name: this.text(change.name), pointer: this.text(change.pointer) };
    if (change.lines) shown.lines = this.lines(change.lines);
    for (const age of ["before", "after"] as const) {
      const value = change[age];
      // People are shown the lines instead.
      if (change.lines && this.format !== "json") delete shown[age];
      else if (value !== undefined) shown[age] = this.value(value);
    }
    return this.cuts > earlierCuts ? { ...shown, abridged: true } : shown;
  }

  /** The start of a value, of the same type, which ends by saying how much is missing. */
  private value(whole: JsonValue): JsonValue {
    let left = this.limits.valueLength;
    const shorten = (value: JsonValue, depth: number): JsonValue => {
      // JSON is printed with indentation, which can outweigh the content.
      left -= 2 * depth;
      if (typeof value !== "object" || value === null) {
        const shown = typeof value === "string" ? this.text(value, Math.max(left, SHORT_STRING_LENGTH)) : value;
        left -= String(shown).length;
        return shown;
      }
      if (Array.isArray(value)) {
        const items: JsonValue[] = [];
        while (left > 0 && items.length < value.length) items.push(shorten(value[items.length]!, depth + 1));
        return items.length < value.length ? [...items, `… ${this.more(value.length - items.length, "item")}`] : items;
      }
      const members: Record<string, JsonValue> = {};
      const keys = Object.keys(value);
      let count = 0;
      for (; left > 0 && count < keys.length; count++) {
        const key = keys[count]!;
        setMember(members, shorten(key, 0) as string, shorten(value[key]!, depth + 1));
      }
      return count < keys.length ? { ...members, "…": this.more(keys.length - count, "member") } : members;
    };
    return shorten(whole, 0);
  }

  private lines(lines: readonly string[]): string[] {
    const { wholeLineLength, valueLength, totalLength } = this.limits;
    const elided = elideSharedStretches(lines, wholeLineLength);
    const shown = cutLines(elided, valueLength, totalLength * SHARE_OF_ONE_TEXT);
    // A reader misses nothing where an unchanged stretch is elided, but a program must know that the line is not whole.
    const complete = this.format === "json" ? lines : elided;
    if (shown.length !== complete.length || shown.some((line, index) => line !== complete[index])) this.cuts++;
    return shown;
  }

  /** An entry with its ids, titles and ports cut. */
  private names<T extends object>(entry: T): T {
    const shorten = (value: JsonValue): unknown =>
      typeof value === "string" ? this.text(value) : isObject(value) ? this.names(value) : value;
    return Object.fromEntries(Object.entries(entry).map(([key, value]) => [key, shorten(value as JsonValue)])) as T;
  }

  private text(text: string, maxLength = MAX_NAME_LENGTH): string {
    if (text.length > maxLength) this.cuts++;
    return cutText(text, maxLength);
  }

  private more(count: number, noun: string): string {
    this.cuts++;
    return plural(count, `more ${noun}`);
  }
}
