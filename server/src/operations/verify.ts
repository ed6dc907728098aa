// Telling which findings an edit brought about.
import type { WorkflowFile } from "../contract/dialect";
import type { Severity } from "../contract/options";
import { nodeIdsAt } from "../contract/owners";
import { levelOf } from "../contract/rule";
import { LineIndex } from "../syntax/lines";
import { describeType, listOf } from "../text/wording";
import { groupBy } from "../util/collections";
import { checkFile, rulesFor, spanOf } from "./check";
import type { RawFinding } from "./run-rule";

/** A file with what is wrong in it, as far as that matters to an edit. */
export interface Checked {
  file: WorkflowFile;
  findings: readonly RawFinding[];
}

/** Frontend fields come by the thousand, and say nothing about an edit unless the user makes errors of them. */
export function checked(file: WorkflowFile): Checked {
  return {
    file,
    findings: checkFile(
      file,
      rulesFor(file).filter((rule) => !rule.fades || levelOf(file, rule) === "error"),
    ),
  };
}

/** The ids of the nodes that a finding is about. */
export function nodesOfFinding(file: WorkflowFile, { at, related = [] }: RawFinding): string[] {
  return [at, ...related.map((each) => each.at)].flatMap((place) => nodeIdsAt(file, place));
}

/**
 * The findings of one severity that `after` has and `before` had not. Paths shift and wording changes with an edit, so
 * two findings are also the same if they are of one rule and about one node. `oldIds` undoes the edit's renames.
 */
export function addedFindings(
  before: Checked,
  after: Checked,
  severity: Severity,
  oldIds: ReadonlyMap<string, string> = new Map(),
): RawFinding[] {
  const matters = (finding: RawFinding): boolean =>
    finding.severity === severity && !(finding.rule.fades && severity !== "error");
  let added = after.findings.filter(matters);
  const spare = new Set(before.findings.filter(matters));
  const nodesOf = (file: WorkflowFile, finding: RawFinding): string[] => {
    const ids = nodesOfFinding(file, finding).map((id) => (file === after.file ? (oldIds.get(id) ?? id) : id));
    return ids.length > 0 ? ids : [""];
  };
  const exactKeys = (file: WorkflowFile, finding: RawFinding): string[] => [
    `${finding.rule.id} ${nodesOf(file, finding)[0]} ${finding.message}`,
  ];
  const looseKeys = (file: WorkflowFile, finding: RawFinding): string[] =>
    nodesOf(file, finding).map((id) => `${finding.rule.id} ${id}`);
  // An edge with two loose ends is about no node, until one of them is mended.
  const ownerlessKeys = (file: WorkflowFile, finding: RawFinding): string[] =>
    file === after.file || nodesOfFinding(file, finding).length === 0 ? [`${finding.rule.id} ${finding.message}`] : [];
  for (const keysOf of [exactKeys, looseKeys, ownerlessKeys]) {
    if (added.length === 0 || spare.size === 0) break;
    const entries = [...spare].flatMap((finding) => keysOf(before.file, finding).map((key) => ({ key, finding })));
    const byKey = groupBy(entries, ({ key }) => key);
    const takeMatch = (key: string): boolean => {
      const candidates = byKey.get(key) ?? [];
      for (let next = candidates.pop(); next; next = candidates.pop()) if (spare.delete(next.finding)) return true;
      return false;
    };
    added = added.filter((finding) => !keysOf(after.file, finding).some(takeMatch));
  }
  return added;
}

const MAX_NAMED = 20;

/** One note for each finding, with its line. */
export function describeFindings(file: WorkflowFile, findings: readonly RawFinding[]): string[] {
  const lines = new LineIndex(file.document.text);
  const notes = findings.slice(0, MAX_NAMED).map((finding) => {
    const { line } = lines.positionAt(spanOf(file, finding).start);
    return `Line ${line} now has ${describeType(finding.severity)}: ${finding.message} [${finding.rule.id}]`;
  });
  const rest = findings.slice(MAX_NAMED);
  const counts = Array.from(
    groupBy(rest, ({ rule }) => rule.id),
    ([id, { length }]) => `${length} ${id}`,
  );
  return rest.length > 0 ? [...notes, `There are more: ${listOf(counts, "and")}. A check lists them all.`] : notes;
}
