import type { WorkflowFile } from "../contract/dialect";
import { maskerOf } from "../contract/masker";
import type { Severity } from "../contract/options";
import type { PlacedMessage } from "../contract/rule";
import { findSecrets } from "../contract/secrets";
import type { DialectName } from "../dialects/registry";
import { LineIndex, type Range } from "../syntax/lines";
import { toPlace, toPointer } from "../syntax/path";
import { newFindings } from "./baseline";
import { checkFile, spanOf, withFixes } from "./check";
import type { RawFinding } from "./run-rule";
import { fixIdOf } from "./fix-ids";

export interface Location {
  message: string;
  /** RFC 6901. */
  pointer: string;
  range: Range;
}

export interface Finding extends Location {
  rule: string;
  severity: Severity;
  /** Likeliest first. An `id` holds until the text changes. */
  fixes: readonly { readonly id: string; readonly title: string; readonly safe: boolean }[];
  related?: Location[];
}

export interface CheckResult {
  /** Undefined for a text that is not a workflow. */
  dialect: DialectName | undefined;
  findings: Finding[];
  /** Such as which checks were skipped. */
  notes?: string[];
}

export interface FileReport extends CheckResult {
  path: string;
}

/** Findings as plain data with positions, in file order. */
export function reportOn(
  file: WorkflowFile,
  raw: readonly RawFinding[] = newFindings(file, checkFile(file)),
): CheckResult {
  const masker = findSecrets(file).length > 0 ? maskerOf(file) : undefined;
  const lines = new LineIndex(file.document.text);
  const locationOf = (placed: PlacedMessage, span = spanOf(file, placed)): Location => {
    const pointer = toPointer(toPlace(placed.at).path);
    return {
      message: placed.message,
      pointer: masker?.mask(pointer) ?? pointer,
      range: lines.rangeOf(span),
    };
  };
  const findings = Array.from(withFixes(file, raw), ([finding, fixes]): Finding => {
    const span = spanOf(file, finding);
    const { message, pointer, range } = locationOf(finding, span);
    const summaries = fixes.map((fix) => ({
      id: fixIdOf(file, finding, span.start, fix),
      title: fix.title,
      safe: fix.safe,
    }));
    const plain = { rule: finding.rule.id, severity: finding.severity, message, pointer, range, fixes: summaries };
    return finding.related ? { ...plain, related: finding.related.map((each) => locationOf(each)) } : plain;
  });
  findings.sort((a, b) => a.range.start.line - b.range.start.line || a.range.start.column - b.range.start.column);
  const { notes = [] } = file.workflow;
  return { dialect: file.dialect.name as DialectName, findings, ...(notes.length > 0 && { notes: [...notes] }) };
}
