import colours from "picocolors";
import { codeBlock, codeSpan } from "../text/markdown";
import { printable } from "../text/wording";
import { abridge } from "./abridge";
import type { DiffFormat, WorkflowDiff } from "./model";
import { entriesOf, type Entry, summaryOf } from "./wording";

const SIGNS = { added: "+", removed: "-", changed: "~" };
const VERBS = { added: "Added", removed: "Removed", changed: "Changed" };

/** The report, with a final line break, and of a bounded size unless `unabridged`. Only `text` has colour. */
export function formatDiff(
  diff: WorkflowDiff,
  format: DiffFormat,
  { colour = false, unabridged = false } = {},
): string {
  return renderDiff(unabridged ? diff : abridge(diff, format), format, { colour, unabridged });
}

export interface Look {
  colour: boolean;
  unabridged?: boolean;
}

/** Shows the diff as it is given, whatever its size. */
export function renderDiff(diff: WorkflowDiff, format: DiffFormat, look: Look): string {
  if (format === "json") return `${asJson(diff).join("\n")}\n`;
  const literal = format === "markdown" ? codeSpan : printable;
  const body = {
    entries: entriesOf(diff, literal, look.unabridged),
    summary: summaryOf(diff, literal),
    lines: diff.lines,
  };
  return `${(format === "markdown" ? markdownOf(body) : textOf(body, look.colour)).join("\n")}\n`;
}

/** What is said of one file. With `lines`, it was compared as text. */
interface Body {
  entries: readonly Entry[];
  summary: readonly string[];
  lines?: string[];
}

/** Gives a function that makes a line safe for a terminal, and colours it by its first character. */
function linePainter(colour: boolean): (line: string) => string {
  const { green, red, yellow, cyan } = colours.createColors(colour);
  const paints: Record<string, typeof green | undefined> = { "+": green, "-": red, "~": yellow, "@": cyan };
  return (line) => {
    const shown = line.replace(/[^\t]+/g, printable);
    return paints[line.charAt(0)]?.(shown) ?? shown;
  };
}

/** `JSON.stringify` leaves some control characters as they are. */
export function asJson(report: object): string[] {
  return JSON.stringify(report, null, 2).split("\n").map(printable);
}

export function textOf({ entries, summary, lines: whole }: Body, colour: boolean): string[] {
  const paint = linePainter(colour);
  if (whole?.length) return whole.map(paint);
  const body = entries.flatMap(({ change, heading, details }) => [
    paint(`${SIGNS[change]} ${heading}`),
    ...details.flatMap(({ text, lines = [] }) => [`    ${text}`, ...lines.map((line) => `      ${paint(line)}`)]),
  ]);
  return [...body, ...summary];
}

export function markdownOf({ entries, summary, lines: whole }: Body): string[] {
  const block = (lines: string[]): string[] => codeBlock(lines.join("\n"), "diff").split("\n");
  if (whole?.length) return block(whole);
  const body = entries.flatMap(({ change, heading, details }) => [
    `- **${VERBS[change]}** ${heading}`,
    ...details.flatMap(({ text, lines }) => [
      `  - ${text}`,
      ...(lines ? block(lines) : []).map((line) => `    ${line}`),
    ]),
  ]);
  return body.length > 0 && summary.length > 0 ? [...body, "", ...summary] : [...body, ...summary];
}
