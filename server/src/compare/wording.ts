// The sentences of a diff, for any notation: the caller says how to set text that comes from the files.
import type { JsonValue } from "../syntax/value";
import { listOf, plural } from "../text/wording";
import type { ChangeKind, NodeChange, ValueChange, ValueChanges, WireEnd, WorkflowDiff } from "./model";
import { markWords } from "./words";

const MAX_NAMED = 5;
const MAX_RENAMES_LISTED = 2;

const EXACT_NUMBERS = /\{"\$number":"(-?(?:\d+|Infinity)|NaN)"\}/g;

export type Literal = (text: string) => string;

export interface Entry {
  change: ChangeKind;
  heading: string;
  /** Present when its details stand alone: the heading without what tells one such node from another. */
  kind?: string;
  /** Of a node. */
  id?: string;
  details: { text: string; lines?: string[] }[];
}

/** What a reviewer looks for first comes first. `unabridged` gives in full what is otherwise summed up. */
export function entriesOf(diff: WorkflowDiff, literal: Literal, unabridged = false): Entry[] {
  const entry = (
    change: ChangeKind,
    heading: string,
    { values, omittedValues }: ValueChanges,
    subgraph?: string,
  ): Entry => ({
    change,
    heading: subgraph === undefined ? heading : `${heading} in subgraph ${literal(JSON.stringify(subgraph))}`,
    details: [
      ...values.map((value) =>
        value.stock && !unabridged ? stockOf(value, literal) : detailOf(value, change, literal),
      ),
      ...(omittedValues ? [{ text: `${plural(omittedValues, "more change")} not shown` }] : []),
    ],
  });
  const end = ({ node = "?", port }: WireEnd): string => literal(port === undefined ? node : `${node}.${port}`);
  const { dialects, values, subgraphs, nodes, wires, layout } = diff;
  const summedUp = new Set(unabridged ? [] : regeneratedIn(nodes));
  const renames = fewOf([...summedUp], summedUp.size, ({ oldId, id }) => `${literal(oldId!)} → ${literal(id)}`);
  return [
    ...(dialects ? [entry("changed", `format ${dialects.before} → ${dialects.after}`, { values: [] })] : []),
    ...wires.map(({ change, source, target, subgraph, ...changes }) =>
      entry(change, `wire ${end(source)} → ${end(target)}`, changes, subgraph),
    ),
    ...nodes
      .filter((node) => !summedUp.has(node))
      .map((node) => ({
        ...entry(node.change, headingOf(node, literal), node, node.subgraph),
        id: literal(node.id),
        kind:
          node.change === "changed" && !node.oldId && !node.oldType
            ? `node (${literal(node.type ?? "no type")})`
            : undefined,
      })),
    ...subgraphs.map(({ change, id, title, ...changes }) =>
      entry(change, `subgraph ${literal(id)}${titleOf(id, title, literal)}`, changes),
    ),
    ...(values.length > 0 ? [{ ...entry("changed", "workflow", diff), kind: "workflow" }] : []),
    ...(summedUp.size > 0 ? [entry("changed", `ids of ${summedUp.size} nodes: ${renames}`, { values: [] })] : []),
    ...(layout?.values.length ? [entry("changed", "layout", layout)] : []),
  ];
}

/** The nodes that only have new ids, where there are so many that an editor must have made them, as on an import. */
export function regeneratedIn(nodes: readonly NodeChange[]): NodeChange[] {
  const renamed = nodes.filter(({ oldId, oldType, values }) => oldId !== undefined && !oldType && values.length === 0);
  return renamed.length > MAX_RENAMES_LISTED ? renamed : [];
}

/** The first of `count` items. */
function fewOf<T>(items: readonly T[], count: number, nameOf: (item: T) => string): string {
  const names = items.slice(0, MAX_NAMED).map(nameOf);
  return listOf(count > names.length ? [...names, `${count - names.length} more`] : names, "and");
}

/** The closing lines: the entries left out, the layout, and a word when there is nothing else. */
export function summaryOf({ moved, layout, different, omitted = {} }: WorkflowDiff, literal: Literal): string[] {
  const missing = (["subgraph", "node", "wire"] as const).flatMap((noun) => {
    const count = omitted[`${noun}s`];
    return count ? plural(count, `more ${noun}`) : [];
  });
  const lines = missing.length > 0 ? [`Not shown: ${listOf(missing, "and")}.`] : [];
  const movedCount = moved.length + (omitted.moved ?? 0);
  const fields = layout?.fields ?? [];
  const sentences = [
    ...(movedCount > 0
      ? [`${plural(movedCount, "node")} moved: ${fewOf(moved, movedCount, ({ id }) => literal(id))}.`]
      : []),
    ...(fields.length > 0 ? [`Layout changed: ${fewOf(fields, fields.length, literal)}.`] : []),
  ];
  if (sentences.length > 0) return [...lines, sentences.join(" ")];
  return different ? lines : ["No differences."];
}

function titleOf(id: string, title: string | undefined, literal: Literal): string {
  return title && title !== id ? ` ${literal(JSON.stringify(title))}` : "";
}

function headingOf({ id, oldId, type, oldType, title }: NodeChange, literal: Literal): string {
  return [
    `node ${literal(id)}${titleOf(id, title, literal)}`,
    type === undefined ? "" : ` (${literal(type)})`,
    oldId === undefined ? "" : `, renamed from ${literal(oldId)}`,
    oldType === undefined ? "" : `, retyped from ${literal(oldType)}`,
  ].join("");
}

function detailOf(value: ValueChange, owner: ChangeKind, literal: Literal): Entry["details"][number] {
  const { change, before = null, after = null, lines } = value;
  const name = value.name === "" ? "content" : literal(value.name);
  if (change === "reordered") return { text: `${name}: order changed` };
  if (change === "left-behind") return { text: `${name}: ${literal(jsonOf(after))} was left behind by a removed wire` };
  const label = change === "changed" || change === owner ? `${name}:` : `${name} ${change}:`;
  if (lines) return { text: label, lines: markWords(withoutFirstHeader(lines)) };
  const [old, current] = [before, after].map((each) => literal(jsonOf(each)));
  if (change !== "changed") return { text: `${label} ${change === "added" ? current : old}` };
  return { text: `${label} ${old} → ${current}${old === current ? " (changed)" : ""}` };
}

/** Only the file says that it is stock, so the words claim no more. */
function stockOf({ name, lines = [] }: ValueChange, literal: Literal): Entry["details"][number] {
  const [, count = "1"] = /,(\d+) @@$/.exec(lines[0] ?? "") ?? [];
  return { text: `${literal(name)}: ${plural(Number(count), "line")}, not marked as edited` };
}

export function jsonOf(value: JsonValue): string {
  return JSON.stringify(value).replace(EXACT_NUMBERS, "$1");
}

/** Drops the header of a hunk that starts the text. */
function withoutFirstHeader(lines: string[]): string[] {
  return lines.slice(/^@@ -[01],\d+ \+[01],/.test(lines[0] ?? "") ? 1 : 0);
}
