// Telling a file's new findings from those that it had when its baseline was written.
import type { WorkflowFile } from "../contract/dialect";
import type { BaselineEntry } from "../contract/options";
import { nodeIdsAt } from "../contract/owners";
import { groupBy } from "../util/collections";
import type { RawFinding } from "./run-rule";

type Key = Omit<BaselineEntry, "count">;

const textOf = ({ rule, node }: Key): string => JSON.stringify([rule, node]);

function keyOf(file: WorkflowFile, { rule, at }: RawFinding): Key {
  return { rule: rule.id, node: nodeIdsAt(file, at)[0] };
}

/** A failure of Flowsift's own is never something to accept. */
function groupByKey(file: WorkflowFile, findings: readonly RawFinding[]): Map<string, RawFinding[]> {
  return groupBy(findings, (finding) =>
    finding.rule.id === "internal-error" ? undefined : textOf(keyOf(file, finding)),
  );
}

/** In an order that does not depend on the file's. */
export function baselineOf(file: WorkflowFile, findings: readonly RawFinding[]): BaselineEntry[] {
  const groups = [...groupByKey(file, findings)].sort(([a], [b]) => (a < b ? -1 : 1));
  return groups.map(([, group]) => ({ ...keyOf(file, group[0]!), count: group.length }));
}

/** Where a node has more findings of a rule than it had, nothing tells which is the new one, so all are kept. */
export function newFindings(
  file: WorkflowFile,
  findings: readonly RawFinding[],
  baseline = file.options.baseline?.() ?? [],
): readonly RawFinding[] {
  const counts = new Map(baseline.map((entry) => [textOf(entry), entry.count]));
  if (counts.size === 0) return findings;
  const old = new Set(
    [...groupByKey(file, findings)].flatMap(([key, group]) => (group.length <= (counts.get(key) ?? 0) ? group : [])),
  );
  return findings.filter((finding) => !old.has(finding));
}

/** How many findings the baseline lists that the file no longer has. */
export function countGone(file: WorkflowFile, findings: readonly RawFinding[]): number {
  const baseline = file.options.baseline?.() ?? [];
  const groups = groupByKey(file, baseline.length > 0 ? findings : []);
  return baseline.reduce((sum, entry) => sum + Math.max(entry.count - (groups.get(textOf(entry))?.length ?? 0), 0), 0);
}
