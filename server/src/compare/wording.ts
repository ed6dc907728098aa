// The sentences of a diff, for any notation: the caller says how to set text that comes from the files.
import { listOf, plural } from "../text/wording";
import type { JsonValue } from "../syntax/value";
import { commonEnds } from "./lines";
import type { ChangeKind, NodeChange, ValueChange, WireEnd, WorkflowDiff } from "./model";

const MAX_MOVED_NAMED = 5;

/** Of a longer line, the stretches that did not change are cut down to this much. */
const MAX_WHOLE_LINE = 300;
const KEPT_AROUND_CHANGE = 60;

const EXACT_NUMBERS = /\{"\$number":"(-?(?:\d+|Infinity)|NaN)"\}/g;

type Literal = (text: string) => string;

export interface Entry {
  change: ChangeKind;
  heading: string;
  details: { text: string; lines?: string[] }[];
}

export function entriesOf(diff: WorkflowDiff, literal: Literal): Entry[] {
  const entry = (change: ChangeKind, heading: string, values: ValueChange[], subgraph?: string): Entry => ({
    change,
    heading: subgraph === undefined ? heading : `${heading} in subgraph ${literal(JSON.stringify(subgraph))}`,
    details: values.map((value) => detailOf(value, change, literal)),
  });
  const end = ({ node = "?", port }: WireEnd): string => literal(port === undefined ? node : `${node}.${port}`);
  const { dialects, values, subgraphs, nodes, wires } = diff;
  return [
    ...(dialects ? [entry("changed", `format ${dialects.before} → ${dialects.after}`, [])] : []),
    ...(values.length > 0 ? [entry("changed", "workflow", values)] : []),
    ...subgraphs.map(({ change, id, title, values }) =>
      entry(change, `subgraph ${literal(id)}${titleOf(id, title, literal)}`, values),
    ),
    ...nodes.map((node) => entry(node.change, headingOf(node, literal), node.values, node.subgraph)),
    ...wires.map(({ change, source, target, values, subgraph }) =>
      entry(change, `wire ${end(source)} → ${end(target)}`, values, subgraph),
    ),
  ];
}

/** The closing lines: the moves, and a word when there is nothing else. */
export function summaryOf({ moved, different }: WorkflowDiff, literal: Literal): string[] {
  const names = moved.slice(0, MAX_MOVED_NAMED).map(({ id }) => literal(id));
  if (moved.length > names.length) names.push(`${moved.length - names.length} more`);
  if (moved.length > 0) return [`${plural(moved.length, "node")} moved: ${listOf(names, "and")}.`];
  return different ? [] : ["No differences."];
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
  if (lines) return { text: label, lines: shortened(lines) };
  const [old, current] = [before, after].map((each) => literal(jsonOf(each)));
  if (change !== "changed") return { text: `${label} ${change === "added" ? current : old}` };
  return { text: `${label} ${old} → ${current}${old === current ? " (changed)" : ""}` };
}

function jsonOf(value: JsonValue): string {
  return JSON.stringify(value).replace(EXACT_NUMBERS, "$1");
}

/** Drops the header of a hunk that starts the text, and what a long line shares with the one that replaces it. */
function shortened(unified: string[]): string[] {
  const lines = unified.slice(/^@@ -[01],\d+ \+[01],/.test(unified[0] ?? "") ? 1 : 0);
  for (let index = 1; index < lines.length; index++) {
    const [old, current] = [lines[index - 1]!, lines[index]!];
    if (!old.startsWith("-") || !current.startsWith("+") || old.length <= MAX_WHOLE_LINE) continue;
    const { head, tail } = commonEnds({ before: old.slice(1), after: current.slice(1) });
    const [start, end] = [Math.max(head - KEPT_AROUND_CHANGE, 0), Math.max(tail - KEPT_AROUND_CHANGE, 0)];
    const cut = (line: string): string =>
      `${line[0]}${start > 0 ? "…" : ""}${line.slice(start + 1, line.length - end)}${end > 0 ? "…" : ""}`;
    lines[index - 1] = cut(old);
    lines[index] = cut(current);
  }
  return lines;
}
