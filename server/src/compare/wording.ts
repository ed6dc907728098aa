// The sentences of a diff, for any notation: the caller says how to set text that comes from the files.
import type { JsonValue } from "../syntax/value";
import { listOf, plural } from "../text/wording";
import type { ChangeKind, NodeChange, ValueChange, ValueChanges, WireEnd, WorkflowDiff } from "./model";

const MAX_MOVED_NAMED = 5;

const EXACT_NUMBERS = /\{"\$number":"(-?(?:\d+|Infinity)|NaN)"\}/g;

type Literal = (text: string) => string;

export interface Entry {
  change: ChangeKind;
  heading: string;
  details: { text: string; lines?: string[] }[];
}

export function entriesOf(diff: WorkflowDiff, literal: Literal): Entry[] {
  const entry = (
    change: ChangeKind,
    heading: string,
    { values, omittedValues }: ValueChanges,
    subgraph?: string,
  ): Entry => ({
    change,
    heading: subgraph === undefined ? heading : `${heading} in subgraph ${literal(JSON.stringify(subgraph))}`,
    details: [
      ...values.map((value) => detailOf(value, change, literal)),
      ...(omittedValues ? [{ text: `${plural(omittedValues, "more change")} not shown` }] : []),
    ],
  });
  const end = ({ node = "?", port }: WireEnd): string => literal(port === undefined ? node : `${node}.${port}`);
  const { dialects, values, subgraphs, nodes, wires } = diff;
  return [
    ...(dialects ? [entry("changed", `format ${dialects.before} → ${dialects.after}`, { values: [] })] : []),
    ...(values.length > 0 ? [entry("changed", "workflow", diff)] : []),
    ...subgraphs.map(({ change, id, title, ...changes }) =>
      entry(change, `subgraph ${literal(id)}${titleOf(id, title, literal)}`, changes),
    ),
    ...nodes.map((node) => entry(node.change, headingOf(node, literal), node, node.subgraph)),
    ...wires.map(({ change, source, target, subgraph, ...changes }) =>
      entry(change, `wire ${end(source)} → ${end(target)}`, changes, subgraph),
    ),
  ];
}

/** The closing lines: the entries left out, the moves, and a word when there is nothing else. */
export function summaryOf({ moved, different, omitted = {} }: WorkflowDiff, literal: Literal): string[] {
  const missing = (["subgraph", "node", "wire"] as const).flatMap((noun) => {
    const count = omitted[`${noun}s`];
    return count ? plural(count, `more ${noun}`) : [];
  });
  const lines = missing.length > 0 ? [`Not shown: ${listOf(missing, "and")}.`] : [];
  const movedCount = moved.length + (omitted.moved ?? 0);
  const names = moved.slice(0, MAX_MOVED_NAMED).map(({ id }) => literal(id));
  if (movedCount > names.length) names.push(`${movedCount - names.length} more`);
  if (movedCount > 0) return [...lines, `${plural(movedCount, "node")} moved: ${listOf(names, "and")}.`];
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
  const label = change === "changed" || change === owner ? `${name}:` : `${name} ${change}:`;
  if (lines) return { text: label, lines: withoutFirstHeader(lines) };
  const [old, current] = [before, after].map((each) => literal(jsonOf(each)));
  if (change !== "changed") return { text: `${label} ${change === "added" ? current : old}` };
  return { text: `${label} ${old} → ${current}${old === current ? " (changed)" : ""}` };
}

function jsonOf(value: JsonValue): string {
  return JSON.stringify(value).replace(EXACT_NUMBERS, "$1");
}

/** Drops the header of a hunk that starts the text. */
function withoutFirstHeader(lines: string[]): string[] {
  return lines.slice(/^@@ -[01],\d+ \+[01],/.test(lines[0] ?? "") ? 1 : 0);
}
