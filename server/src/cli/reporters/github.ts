import { relative, sep } from "node:path";
import type { Severity } from "../../contract/options";
import type { FileReport, Finding } from "../../operations/findings";
import { printable } from "../../text/wording";

const COMMANDS: Record<Severity, string> = { error: "error", warning: "warning", info: "notice", hint: "notice" };

/** One workflow command for each finding, which GitHub Actions shows as an annotation. */
export function formatGithub(reports: readonly FileReport[]): string {
  return reports
    .flatMap(({ path, findings }) => {
      const file = relative(".", path).replaceAll(sep, "/");
      return findings.map((finding) => annotationOf(finding, file));
    })
    .join("");
}

function annotationOf({ rule, severity, message, range: { start, end } }: Finding, file: string): string {
  // The runner drops columns from an annotation that spans lines.
  const columns = start.line === end.line ? { col: start.column, endColumn: end.column } : {};
  const properties = Object.entries({ file, line: start.line, endLine: end.line, ...columns, title: rule })
    .map(([name, value]) => `${name}=${escapeData(String(value)).replace(/[:,]/g, encodeURIComponent)}`)
    .join(",");
  return `::${COMMANDS[severity]} ${properties}::${escapeData(message)}\n`;
}

function escapeData(text: string): string {
  return printable(text.replace(/[%\r\n]/g, encodeURIComponent));
}
