import type { WorkflowFile } from "../contract/dialect";
import { SEVERITIES } from "../contract/options";
import { newFindings } from "../operations/baseline";
import { checkFile, rulesFor, spanOf } from "../operations/check";
import { foldFields, isFrontendField } from "../operations/fold-fields";
import type { RawFinding } from "../operations/run-rule";
import { isWithin, toPlace } from "../syntax/path";
import type { Span } from "../syntax/text-edits";
import { touches } from "./selection";

/** More than this would slow the editor down and help nobody. A notice of the rest takes one of the places. */
const MAX_SHOWN = 1000;

/** A selection of the whole file must not yield a menu of a thousand entries. */
const MAX_AT_SPAN = 50;

export interface ShownFinding {
  finding: RawFinding;
  span: Span;
}

export interface Shown {
  findings: readonly ShownFinding[];
  /** The one of them that stands for all frontend fields. Each field is then only a hint. */
  folded?: ShownFinding;
  /** How many more there are, apart from the fields that `folded` counts. */
  omitted: number;
  isComplete: boolean;
}

/** The gravest findings of a file. Only these are given offsets, and the others are let go. */
export function findingsToShow(file: WorkflowFile, hiddenRules: readonly string[] = []): Shown {
  const ranked = Array.from({ length: SEVERITIES.length * 2 }, (): RawFinding[] => []);
  let total = 0;
  const collect = (finding: RawFinding): void => {
    const findings = ranked[rankOf(finding)]!;
    if (findings.length < MAX_SHOWN) findings.push(finding);
    total++;
  };
  const fields: RawFinding[] = [];
  const foldsFields = file.dialect.fields.source === "application";
  const rules = rulesFor(file).filter(({ id }) => !hiddenRules.includes(id));
  for (const finding of newFindings(file, checkFile(file, rules))) {
    if (foldsFields && isFrontendField(finding)) fields.push(finding);
    else collect(finding);
  }
  const folded = entryFor(fields);
  if (folded) collect(folded);
  else fields.forEach(collect);

  const room = total > MAX_SHOWN ? MAX_SHOWN - 1 : total;
  const chosen = ranked.flatMap((findings) => findings.slice(0, room)).slice(0, room);
  const hints = folded ? fields.slice(0, Math.max(MAX_SHOWN - total, 0)).map(asHint) : [];
  const findings = [...chosen, ...hints].map((finding) => ({ finding, span: spanOf(file, finding) }));
  return {
    findings,
    folded: findings.find(({ finding }) => finding === folded),
    omitted: total - room,
    isComplete: total === room && (!folded || hints.length === fields.length),
  };
}

/** It has the severity of the fields, which the user may have chosen. Hints, or a single field, need none. */
function entryFor(fields: readonly RawFinding[]): RawFinding | undefined {
  if (fields.length < 2 || fields[0]!.severity === "hint") return undefined;
  const folded = foldFields(fields, "Convert the file to Essential form to remove them.")!;
  return { ...folded, rule: { id: folded.rule.id }, at: { path: toPlace(folded.at).path, part: "key" } };
}

function asHint(finding: RawFinding): RawFinding {
  return { ...finding, severity: "hint" };
}

/** Faded fields come by the thousand, and must not crowd out other findings of their severity. */
function rankOf({ severity, rule }: RawFinding): number {
  return SEVERITIES.indexOf(severity) * 2 + (rule.fades ? 1 : 0);
}

export function shownAt({ findings }: Shown, span: Span): ShownFinding[] {
  return findings.filter((each) => touches(each.span, span)).slice(0, MAX_AT_SPAN);
}

/** Checks the file again for every finding at `span`, those that the editor does not show included. */
export function findingsAt(file: WorkflowFile, { folded }: Shown, span: Span): ShownFinding[] {
  const [first, last] = [file.document.pathAt(span.start), file.document.pathAt(span.end)];
  const parting = first.findIndex((step, depth) => step !== last[depth]);
  const around = parting < 0 ? first : first.slice(0, parting);
  const found = folded && touches(folded.span, span) ? [folded] : [];
  for (const finding of newFindings(file, checkFile(file))) {
    const { path } = toPlace(finding.at);
    if (found.length === MAX_AT_SPAN || !(isWithin(path, around) || isWithin(around, path))) continue;
    const own = spanOf(file, finding);
    if (touches(own, span))
      found.push({ finding: folded && isFrontendField(finding) ? asHint(finding) : finding, span: own });
  }
  return found;
}
