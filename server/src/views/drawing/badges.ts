import { SEVERITIES } from "../../contract/options";
import type { Point } from "../../graph/model";
import type { RawFinding } from "../../operations/run-rule";
import type { Box, Remark } from "./boxes";
import { element, textElement } from "./markup";
import { widthOf } from "./measure";

export type Tally = Record<"error" | "warning" | "info", number>;

/** Colour alone would not tell them apart for everyone. */
const SIGNS = [
  ["error", "×"],
  ["warning", "!"],
  ["info", "i"],
  ["faded", "~"],
] as const;

const CHANGE_SIGNS = { added: "+", removed: "−", changed: "~" };

const MAX_LISTED = 6;
const MAX_CHANGE_LINES = 30;

/** A Full file has frontend fields everywhere, and they must not drown the findings that matter. */
export function isFaded({ rule, severity }: RawFinding): boolean {
  return rule.fades === true && severity !== "error";
}

/** Frontend fields are not counted. */
export function tally(findings: readonly RawFinding[]): Tally {
  const counts = { error: 0, warning: 0, info: 0 };
  for (const finding of findings) if (finding.severity !== "hint" && !isFaded(finding)) counts[finding.severity]++;
  return counts;
}

export function worstFirst(findings: readonly RawFinding[]): RawFinding[] {
  return findings.toSorted(
    (a, b) =>
      Number(isFaded(a)) - Number(isFaded(b)) || SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity),
  );
}

/** A count for each severity, in a row that ends at `end`. */
export function drawBadges(findings: readonly RawFinding[], end: Point): string {
  const counts = { ...tally(findings), faded: findings.filter(isFaded).length };
  let right = end.x;
  return SIGNS.map(([severity, sign]) => {
    if (counts[severity] === 0) return "";
    const text = `${sign} ${counts[severity]}`;
    const width = widthOf(text, 11) + 13;
    const x = right - width;
    right = x - 4;
    const pill = element("rect", { x, y: end.y - 9, width, height: 18, rx: 9 });
    const count = textElement("text", { x: x + width / 2, y: end.y + 4 }, text);
    return element("g", { class: `badge ${severity}` }, pill + count);
  }).join("");
}

/** What became of a node or a wire, from `start` on. It is a sign alone where there is no room for the word. */
export function drawChange(remark: Remark | undefined, start: Point, hasRoom: boolean): string {
  if (!remark) return "";
  const text = CHANGE_SIGNS[remark.change] + (hasRoom ? ` ${remark.change}` : "");
  const width = hasRoom ? widthOf(text, 11) + 18 : 18;
  const pill = element("rect", { x: start.x, y: start.y - 9, width, height: 18, rx: 9 });
  const label = textElement("text", { x: start.x + width / 2, y: start.y + 4 }, text);
  return element("g", { class: `badge ${remark.change}` }, pill + label);
}

export function firstLines(lines: readonly string[], count: number): readonly string[] {
  return lines.length > count ? [...lines.slice(0, count), `and ${lines.length - count} more lines`] : lines;
}

/** What hovering shows, and what a screen reader says: the heading, then the worst findings, or else what changed. */
export function drawTooltip(heading: string, { findings, remark }: Pick<Box, "findings" | "remark">): string {
  if (remark) return textElement("title", {}, firstLines(remark.lines, MAX_CHANGE_LINES).join("\n"));
  const lines = worstFirst(findings)
    .slice(0, MAX_LISTED)
    .map(({ severity, message }) => `${severity}: ${message}`);
  if (findings.length > MAX_LISTED) lines.push(`and ${findings.length - MAX_LISTED} more`);
  return textElement("title", {}, [heading, ...lines].join("\n"));
}
