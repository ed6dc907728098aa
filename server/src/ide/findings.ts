import type { WorkflowFile } from "../dialects/dialect";
import { SEVERITIES } from "../dialects/options";
import type { Span } from "../json/edits";
import { forEachIssue, type Issue, rulesFor, spanOf } from "../operations/check";

/** More than this would slow the editor down and help nobody. A notice of the rest takes one of the places. */
const MAX_SHOWN = 1000;

export interface ShownIssue {
  issue: Issue;
  span: Span;
}

export interface Shown {
  issues: readonly ShownIssue[];
  /** How many more there are. */
  omitted: number;
}

/** The gravest issues of a file. Only these are given offsets, and the others are let go. */
export function issuesToShow(file: WorkflowFile, hiddenRules: readonly string[] = []): Shown {
  const ranked = Array.from({ length: SEVERITIES.length * 2 }, (): Issue[] => []);
  let total = 0;
  const collect = (issue: Issue): void => {
    const issues = ranked[rankOf(issue)]!;
    if (issues.length < MAX_SHOWN) issues.push(issue);
    total++;
  };
  const rules = rulesFor(file).filter(({ id }) => !hiddenRules.includes(id));
  forEachIssue(file, collect, rules, { enough: MAX_SHOWN, count: () => void total++ });
  const room = total > MAX_SHOWN ? MAX_SHOWN - 1 : total;
  const chosen = ranked.flatMap((issues) => issues.slice(0, room)).slice(0, room);
  return { issues: chosen.map((issue) => ({ issue, span: spanOf(file, issue) })), omitted: total - room };
}

/** Faded fields come by the thousand, and must not crowd out other findings of their severity. */
function rankOf({ severity, rule }: Issue): number {
  return SEVERITIES.indexOf(severity) * 2 + (rule.fades ? 1 : 0);
}
