import type { WorkflowFile } from "../../contract/dialect";
import { SEVERITIES, type Severity } from "../../contract/options";
import { listOf, plural, printable } from "../../text/wording";
import { LineIndex } from "../../syntax/lines";
import { toPlace } from "../../syntax/path";
import { fixesOf, forEachFinding, type RawFinding, spanOf } from "../../operations/check";
import { frontendField } from "../../rules/frontend-field";
import type { Colours } from "../terminal";
import { Excerpts } from "./excerpt";

const MAX_SHOWN = 1000;
const KEYS_NAMED = 6;
const RELATED_SHOWN = 10;

/** One file's findings for a person to read. */
export function formatText(
  path: string,
  file: WorkflowFile,
  findings: readonly RawFinding[],
  colours: Colours,
): string {
  if (findings.length === 0) return "";
  const { bold, dim, red, yellow, blue, green } = colours;
  const paint: Record<Severity, (text: string) => string> = { error: red, warning: yellow, info: blue, hint: dim };
  const lines = new LineIndex(file.json.text);
  const excerpts = new Excerpts(file, lines);
  const place = (offset: number): string => {
    const { line, column } = lines.positionAt(offset);
    return `${printable(path)}:${line}:${column}`;
  };

  const all = findings.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  const entries = all.slice(0, MAX_SHOWN).map((finding) => ({ finding, span: spanOf(file, finding) }));
  entries.sort((a, b) => a.span.start - b.span.start);
  const omitted = all.length - entries.length;
  const rest =
    omitted > 0 ? `${printable(path)}: ${plural(omitted, "more finding")}. --format json gives all.\n\n` : "";
  return entries
    .map(({ finding, span }) => {
      const { severity, message, rule, related = [] } = finding;
      const output = [`${bold(place(span.start))}: ${paint[severity](severity)}: ${message} ${dim(`[${rule.id}]`)}`];
      const excerpt = excerpts.at(span);
      if (excerpt) {
        const { before, marked, after } = excerpt;
        const carets = "^".repeat(Math.max(marked.length, 1));
        output.push(
          `  ${dim("|")} ${before}${marked}${after}`,
          `  ${dim("|")} ${" ".repeat(before.length)}${paint[severity](carets)}`,
        );
      }
      for (const each of related.slice(0, RELATED_SHOWN))
        output.push(`  ${dim("see")} ${place(spanOf(file, each).start)}: ${each.message}`);
      for (const { title, safe } of fixesOf(file, finding))
        output.push(`  ${green("fix")} ${title}${safe ? "" : dim(" (unsafe)")}`);
      return `${output.join("\n")}\n\n`;
    })
    .concat(rest)
    .join("");
}

/** The issues of a file, with its frontend fields as one. `tally` is told of every one. */
export function foldedFindings(file: WorkflowFile, tally: (severity: Severity, count: number) => void): RawFinding[] {
  const findings: RawFinding[] = [];
  const countsByKey = new Map<string, number>();
  let [first, total] = [undefined as RawFinding | undefined, 0];
  const count = (key: string): void => {
    total++;
    countsByKey.set(key, (countsByKey.get(key) ?? 0) + 1);
  };
  const visit = (finding: RawFinding): void => {
    if (finding.rule !== frontendField) return void findings.push(finding);
    first ??= finding;
    count(String(toPlace(finding.at).path.at(-1)));
  };
  forEachFinding(file, visit, undefined, { enough: 1, count });
  for (const { severity } of findings) tally(severity, 1);
  if (!first) return findings;
  tally(first.severity, total);
  const commonest = [...countsByKey].sort((a, b) => b[1] - a[1]).slice(0, KEYS_NAMED);
  const names = commonest.map(([key, amount]) => `${printable(key)} (${amount})`);
  const others = commonest.reduce((rest, [, amount]) => rest - amount, total);
  if (others > 0) names.push(plural(others, "other"));
  const message = `${plural(total, "frontend-only field")}: ${listOf(names, "and")}. Run \`flowsift convert --write\` to remove them.`;
  return [...findings, total === 1 ? first : { ...first, message, fixes: undefined }];
}
