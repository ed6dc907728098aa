import type { WorkflowFile } from "../contract/dialect";
import { SEVERITIES } from "../contract/options";
import type { Span } from "../syntax/text-edits";
import { forEachFinding, type RawFinding, rulesFor, spanOf } from "../operations/check";

/** More than this would slow the editor down and help nobody. A notice of the rest takes one of the places. */
const MAX_SHOWN = 1000;

export interface ShownFinding {
  finding: RawFinding;
  span: Span;
}

export interface Shown {
  findings: readonly ShownFinding[];
  /** How many more there are. */
  omitted: number;
}

/** The gravest issues of a file. Only these are given offsets, and the others are let go. */
export function findingsToShow(file: WorkflowFile, hiddenRules: readonly string[] = []): Shown {
  const ranked = Array.from({ length: SEVERITIES.length * 2 }, (): RawFinding[] => []);
  let total = 0;
  const collect = (finding: RawFinding): void => {
    const findings = ranked[rankOf(finding)]!;
    if (findings.length < MAX_SHOWN) findings.push(finding);
    total++;
  };
  const rules = rulesFor(file).filter(({ id }) => !hiddenRules.includes(id));
  forEachFinding(file, collect, rules);
  const room = total > MAX_SHOWN ? MAX_SHOWN - 1 : total;
  const chosen = ranked.flatMap((findings) => findings.slice(0, room)).slice(0, room);
  return { findings: chosen.map((finding) => ({ finding, span: spanOf(file, finding) })), omitted: total - room };
}

/** Faded fields come by the thousand, and must not crowd out other findings of their severity. */
function rankOf({ severity, rule }: RawFinding): number {
  return SEVERITIES.indexOf(severity) * 2 + (rule.fades ? 1 : 0);
}
