import colours from "picocolors";
import { codeBlock, codeSpan } from "../text/markdown";
import { printable } from "../text/wording";
import { abridge } from "./abridge";
import type { DiffFormat, WorkflowDiff } from "./model";
import { entriesOf, summaryOf } from "./wording";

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
  unabridged: boolean;
}

/** Shows the diff as it is given, whatever its size. */
export function renderDiff(diff: WorkflowDiff, format: DiffFormat, look: Look): string {
  const lines = format === "json" ? asJson(diff) : format === "markdown" ? asMarkdown(diff, look) : asText(diff, look);
  return `${lines.join("\n")}\n`;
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
function asJson(diff: WorkflowDiff): string[] {
  return JSON.stringify(diff, null, 2).split("\n").map(printable);
}

function asText(diff: WorkflowDiff, { colour, unabridged }: Look): string[] {
  const paint = linePainter(colour);
  if (diff.lines?.length) return diff.lines.map(paint);
  const body = entriesOf(diff, printable, unabridged).flatMap(({ change, heading, details }) => [
    paint(`${SIGNS[change]} ${heading}`),
    ...details.flatMap(({ text, lines = [] }) => [`    ${text}`, ...lines.map((line) => `      ${paint(line)}`)]),
  ]);
  return [...body, ...summaryOf(diff, printable)];
}

function asMarkdown(diff: WorkflowDiff, { unabridged }: Look): string[] {
  const block = (lines: string[]): string[] => codeBlock(lines.join("\n"), "diff").split("\n");
  if (diff.lines?.length) return block(diff.lines);
  const body = entriesOf(diff, codeSpan, unabridged).flatMap(({ change, heading, details }) => [
    `- **${VERBS[change]}** ${heading}`,
    ...details.flatMap(({ text, lines }) => [
      `  - ${text}`,
      ...(lines ? block(lines) : []).map((line) => `    ${line}`),
    ]),
  ]);
  const summary = summaryOf(diff, codeSpan);
  return body.length > 0 && summary.length > 0 ? [...body, "", ...summary] : [...body, ...summary];
}
