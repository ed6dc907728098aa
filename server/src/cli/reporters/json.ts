import type { FileReport } from "../../operations/findings";

/** Unindented: it is for programs, and indentation would double a large report. */
export function formatJson(files: readonly FileReport[]): string {
  return `${JSON.stringify({ files })}\n`;
}
