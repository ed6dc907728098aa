import type { WorkflowFile } from "../contract/dialect";
import type { DialectName, Severity } from "../contract/options";
import type { Fix, PlacedMessage } from "../contract/rule";
import { findKeys, maskKeys } from "../secrets/key-shapes";
import { LineIndex, type Range } from "../syntax/lines";
import { pointerMaker, toPlace } from "../syntax/path";
import { fixesOf, forEachFinding, spanOf } from "./check";

export interface Location {
  message: string;
  /** RFC 6901. */
  pointer: string;
  range: Range;
}

type FixSummaries = readonly { readonly title: string; readonly safe: boolean }[];

export interface Finding extends Location {
  rule: string;
  severity: Severity;
  /** Likeliest first. */
  fixes: FixSummaries;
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

/** Every finding of a file as plain data with positions, in file order. */
export function reportOn(file: WorkflowFile): CheckResult {
  // Nearly every report needs the index, which also spares the search for repeated keys.
  void file.json.tape;
  const findings: Finding[] = [];
  const holdsKeys = file.json.search(findKeys).length > 0;
  const makePointer = pointerMaker();
  const summarise = fixSummariser();
  let lines: LineIndex | undefined;
  const pointerOf = ({ at }: PlacedMessage): string => {
    const pointer = makePointer(toPlace(at).path);
    return holdsKeys ? maskKeys(pointer) : pointer;
  };
  const rangeOf = (placed: PlacedMessage): Range =>
    (lines ??= new LineIndex(file.json.text)).rangeOf(spanOf(file, placed));

  forEachFinding(file, (raw) => {
    const finding: Finding = {
      rule: raw.rule.id,
      severity: raw.severity,
      message: raw.message,
      pointer: pointerOf(raw),
      range: rangeOf(raw),
      fixes: summarise(fixesOf(file, raw)),
    };
    if (raw.related) {
      finding.related = raw.related.map((each) => ({
        message: each.message,
        pointer: pointerOf(each),
        range: rangeOf(each),
      }));
    }
    findings.push(finding);
  });
  findings.sort((a, b) => a.range.start.line - b.range.start.line || a.range.start.column - b.range.start.column);
  const { notes = [] } = file.workflow;
  return { dialect: file.dialect.name, findings, ...(notes.length > 0 && { notes: [...notes] }) };
}

/** Thousands of findings have the same one safe fix, and share its summary. */
function fixSummariser(): (fixes: readonly Fix[]) => FixSummaries {
  const shared = new Map<string, FixSummaries>();
  const summarise = (fixes: readonly Fix[]): FixSummaries => fixes.map(({ title, safe }) => ({ title, safe }));
  return (fixes) => {
    const title = fixes.length === 1 && fixes[0]!.safe ? fixes[0]!.title : undefined;
    if (title === undefined) return summarise(fixes);
    return shared.get(title) ?? shared.set(title, summarise(fixes)).get(title)!;
  };
}
