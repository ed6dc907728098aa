// What is written on a node, and how much room that takes.
import { type GraphNode, knowsPortsOn, type Port, portsOn, type Setting, type Side } from "../../graph/model";
import type { Size } from "./geometry";
import { fit, widthOf, wrap } from "./measure";
import { setOn } from "./structure";
import type { Words } from "./words";

export const FONT = { title: 14, type: 10.5, row: 11.5, overview: 12 };
/** Below these, the titles of the overview are under 10 pixels, and the rows of the details too small to read. */
export const LEAST_SCALE = { overview: 10 / FONT.overview, details: 0.75 };
/** How much wider bold text is. */
export const BOLD = 1.06;
const TITLE_MEASURE = FONT.title * BOLD;
export const PADDING = 12;
export const ROW_HEIGHT = 20;
export const ROWS_MARGIN = 5;
export const WIDTH = { least: 120, most: 216 };

/** Wired ports are always shown. Of the rest, a card shows this many. */
const MAX_IDLE_PORTS = 6;
const MAX_ROWS_WITH_SETTINGS = 4;
const MIN_SETTINGS = 2;

/** Ends the name of a value that is known only by its place in a list. */
const POSITION = /\[\d{1,9}\]$/;

export interface Socket {
  handle: string;
  text: string;
  /** `unknown`: an edge names it, and the node has no such port. */
  state: "wired" | "idle" | "unknown";
}

export interface Row {
  input?: Socket;
  output?: Socket;
  /** On the left, in a row without an input. */
  text?: string;
  value?: string;
}

export interface Card extends Size {
  /** The title before it was cut to fit. */
  name: string;
  title: string;
  type: string;
  headerHeight: number;
  rows: Row[];
}

/**
 * `handles` are those that edges name, which may be more than the ports that the file declares. The settings that
 * are `changed` are marked, and shown before any other.
 */
export function cardOf(
  node: GraphNode,
  type: string | undefined,
  handles: Record<Side, ReadonlySet<string>>,
  words: Words,
  changed: ReadonlySet<string> = new Set(),
): Card {
  const title = words.label(node.title) || words.label(type) || words.label(node.id);
  const subtitle = [words.label(type), words.label(node.id)].find((text) => text !== "" && text !== title) ?? "";
  const rows = node.role === "note" ? noteRows(node, words) : stepRows(node, handles, words, changed);
  return sized(title, /^-?\d+$/.test(subtitle) ? `#${subtitle}` : subtitle, rows);
}

export function plainCard(title: string, remark = ""): Card {
  return sized(title, remark, []);
}

function noteRows(node: GraphNode, words: Words): Row[] {
  const texts = setOn(node).flatMap((each) => (typeof each.value === "string" ? words.valueLabel(each) : []));
  const [longest] = texts.sort((a, b) => b.length - a.length);
  return longest ? wrap(longest, FONT.row, WIDTH.most - 2 * PADDING, 4).map((text) => ({ text })) : [];
}

function stepRows(
  node: GraphNode,
  handles: Record<Side, ReadonlySet<string>>,
  words: Words,
  changed: ReadonlySet<string>,
): Row[] {
  const settings = new Map(setOn(node).map((setting) => [setting.name, setting]));
  const [inputs, hiddenInputs] = socketsOn(node, "target", handles.target, words);
  const [outputs, hiddenOutputs] = socketsOn(node, "source", handles.source, words);
  const rows = inputs.map(([input, id]): Row => {
    const setting = settings.get(id);
    settings.delete(id);
    if (changed.has(id)) input.text = `~ ${input.text}`;
    return { input, value: setting && input.state === "idle" ? words.valueLabel(setting) : undefined };
  });

  // Outputs share the rows of the last inputs where those have no value to show.
  const free = rows.length - 1 - rows.findLastIndex((row) => row.value !== undefined);
  const first = rows.length - free;
  outputs.forEach(([output], index) => ((rows[first + index] ??= {}).output = output));

  const others = [...settings.values()];
  const room = node.role === "container" ? 0 : Math.max(MAX_ROWS_WITH_SETTINGS - rows.length, MIN_SETTINGS);
  // A row that says "+1 more" might as well hold that one.
  const chosen = new Set(
    others
      .toSorted((a, b) => Number(changed.has(b.name)) - Number(changed.has(a.name)) || interestOf(b) - interestOf(a))
      .slice(0, others.length === room + 1 && room > 0 ? room + 1 : room),
  );
  for (const setting of others.filter((each) => chosen.has(each))) {
    rows.push({
      text: (changed.has(setting.name) ? "~ " : "") + words.label(POSITION.exec(setting.name)?.[0] ?? setting.name),
      value: words.valueLabel(setting),
    });
  }
  const hidden = new Set([...hiddenInputs, ...others.filter((each) => !chosen.has(each)).map(({ name }) => name)]).size;
  const more = node.role === "container" ? 0 : hidden + hiddenOutputs.length;
  return more > 0 ? [...rows, { text: `+${more} more` }] : rows;
}

/** Prose says more about a node than a name or a list does, and those more than a number, a switch or a default. */
function interestOf({ value, spec }: Setting): number {
  if (value === spec?.default) return 0;
  if (typeof value === "string") return value.includes(" ") ? 5 : 4;
  return typeof value === "object" ? 3 : typeof value === "number" ? 2 : 1;
}

/** The sockets to draw, each with its port's id, and the ids of the ports that are left out. */
function socketsOn(
  node: GraphNode,
  side: Side,
  named: ReadonlySet<string>,
  words: Words,
): [[Socket, string][], string[]] {
  // A port that the file neither writes down nor uses is only noise.
  const ports = portsOn(node, side).filter(({ path, handle }) => path ?? named.has(handle));
  const hidden = new Set<Port>(ports.filter(({ handle }) => !named.has(handle)).slice(MAX_IDLE_PORTS));
  const sockets: [Socket, string][] = [];
  const undeclared = new Set(named);
  for (const port of ports) {
    const { id, handle, title } = port;
    const state = named.has(handle) ? "wired" : "idle";
    undeclared.delete(handle);
    if (!hidden.has(port)) sockets.push([{ handle, text: id === node.id ? "" : words.label(title || id), state }, id]);
  }
  const state = knowsPortsOn(node, side) ? "unknown" : "wired";
  for (const handle of undeclared) sockets.push([{ handle, text: words.label(handle), state }, handle]);
  return [sockets, [...hidden].map(({ id }) => id)];
}

function sized(title: string, type: string, rows: Row[]): Card {
  const needed = rows.reduce(
    (most, row) => Math.max(most, widthOf(leftOf(row), FONT.row) + PADDING + widthOf(rightOf(row), FONT.row)),
    Math.max(widthOf(title, TITLE_MEASURE), widthOf(type, FONT.type)),
  );
  // Two widths only, so that columns line up and a card does not grow with every letter typed.
  const width = needed + 2 * PADDING <= WIDTH.least ? WIDTH.least : WIDTH.most;
  const room = width - 2 * PADDING;
  const headerHeight = type === "" ? 32 : 44;
  for (const row of rows) fitRow(row, room);
  return {
    name: title,
    title: fit(title, TITLE_MEASURE, room),
    type: fit(type, FONT.type, room),
    headerHeight,
    rows,
    width,
    height: headerHeight + (rows.length > 0 ? rows.length * ROW_HEIGHT + 2 * ROWS_MARGIN : 0),
  };
}

export const leftOf = (row: Row): string => row.input?.text ?? row.text ?? "";
export const rightOf = (row: Row): string => row.output?.text ?? row.value ?? "";

/** Each side may take half of the row, and whatever the other leaves. */
function fitRow(row: Row, room: number): void {
  const taken = rightOf(row) === "" ? 0 : Math.min(widthOf(rightOf(row), FONT.row), room / 2) + PADDING;
  const left = fit(leftOf(row), FONT.row, room - taken);
  const right = fit(rightOf(row), FONT.row, room - (left === "" ? 0 : widthOf(left, FONT.row) + PADDING));
  if (row.input) row.input.text = left;
  else row.text = left;
  if (row.output) row.output.text = right;
  else row.value = right;
}
