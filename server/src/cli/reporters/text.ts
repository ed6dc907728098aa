import type { WorkflowFile } from "../../contract/dialect";
import { SEVERITIES, type Severity } from "../../contract/options";
import { spanOf, withFixes } from "../../operations/check";
import type { RawFinding } from "../../operations/run-rule";
import { LineIndex } from "../../syntax/lines";
import { plural, printable } from "../../text/wording";
import type { Colours } from "../terminal";
import { Excerpts } from "./excerpt";

const MAX_SHOWN = 1000;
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
  const lines = new LineIndex(file.document.text);
  const excerpts = new Excerpts(file, lines);
  const place = (offset: number): string => {
    const { line, column } = lines.positionAt(offset);
    return `${printable(path)}:${line}:${column}`;
  };

  const all = findings.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  const entries = Array.from(withFixes(file, all.slice(0, MAX_SHOWN)), ([finding, fixes]) => ({
    finding,
    fixes,
    span: spanOf(file, finding),
  }));
  entries.sort((a, b) => a.span.start - b.span.start);
  const omitted = all.length - MAX_SHOWN;
  const rest =
    omitted > 0 ? `${printable(path)}: ${plural(omitted, "more finding")}. --format json gives all.\n\n` : "";
  return entries
    .map(({ finding, fixes, span }) => {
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
      for (const { title, safe } of fixes) output.push(`  ${green("fix")} ${title}${safe ? "" : dim(" (unsafe)")}`);
      return `${output.join("\n")}\n\n`;
    })
    .concat(rest)
    .join("");
}
