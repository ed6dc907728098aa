import type { FileReport } from "../../operations/findings";

/** One finding to a line: compact for a program, and still possible to read or grep. */
export function formatJson(reports: readonly FileReport[]): string {
  const files = reports.map(({ findings, ...head }) => {
    const lines = findings.map((finding) => `\n    ${JSON.stringify(finding)}`);
    return `\n  ${JSON.stringify(head).slice(0, -1)},"findings":[${lines.join(",")}${lines.length > 0 ? "\n  " : ""}]}`;
  });
  return `{"files":[${files.join(",")}\n]}\n`;
}
