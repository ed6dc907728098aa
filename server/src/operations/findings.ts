import type { WorkflowFile } from "../dialects/dialect";
import type { DialectName, Severity } from "../dialects/options";
import type { Located } from "../dialects/rule";
import { maskKeys } from "../graph/key-shapes";
import { LineIndex, type Range } from "../json/lines";
import { toPlace, toPointer } from "../json/path";
import { fixesOf, type Issue, spanOf } from "./check";

export interface Location {
  message: string;
  /** RFC 6901. */
  pointer: string;
  range: Range;
}

export interface Finding extends Location {
  rule: string;
  severity: Severity;
  /** Likeliest first. */
  fixes: { title: string; safe: boolean }[];
  related?: Location[];
}

export interface CheckResult {
  /** Undefined for JSON that is not a workflow. */
  dialect: DialectName | undefined;
  findings: Finding[];
  /** Such as which checks were skipped. */
  notes?: string[];
}

export interface FileReport extends CheckResult {
  path: string;
}

/** Issues as plain data with positions, in file order. */
export function toFindings(file: WorkflowFile, issues: readonly Issue[]): Finding[] {
  if (issues.length === 0) return [];
  const lines = new LineIndex(file.json.text);
  const holdsSecrets = issues.some(({ rule }) => rule.id === "exposed-secret");
  const pointerOf = ({ at }: Located): string => {
    const pointer = toPointer(toPlace(at).path);
    return holdsSecrets ? pointer.split("/").map(maskKeys).join("/") : pointer;
  };
  const findings = issues.map((issue) => {
    const finding: Finding = {
      rule: issue.rule.id,
      severity: issue.severity,
      message: issue.message,
      pointer: pointerOf(issue),
      range: lines.rangeOf(spanOf(file, issue)),
      fixes: fixesOf(file, issue).map(({ title, safe }) => ({ title, safe })),
    };
    if (issue.related) {
      finding.related = issue.related.map((each) => ({
        message: each.message,
        pointer: pointerOf(each),
        range: lines.rangeOf(spanOf(file, each)),
      }));
    }
    return finding;
  });
  return findings.sort(({ range: { start: a } }, { range: { start: b } }) => a.line - b.line || a.column - b.column);
}

export function toCheckResult(file: WorkflowFile, issues: readonly Issue[]): CheckResult {
  const { notes = [] } = file.workflow;
  const result = { dialect: file.dialect.name, findings: toFindings(file, issues) };
  return notes.length > 0 ? { ...result, notes: [...notes] } : result;
}
