// Running one rule. What it finds in a node is kept for as long as the node stays the same.
import type { WorkflowFile } from "../contract/dialect";
import type { Severity } from "../contract/options";
import type { FindingDraft, Fix, Rule } from "../contract/rule";
import { type Scope, scopesOf } from "../contract/scope";
import type { GraphNode } from "../graph/model";
import { oncePer } from "../util/once";

/** A finding as the engine reports it. It has no offsets yet: a caller pays only for those that it shows. */
export interface RawFinding extends Omit<FindingDraft, "fixes"> {
  rule: Pick<Rule, "id" | "fades">;
  severity: Severity;
  /** It is given the version of the file that is at hand. Call it through `fixesOf`. */
  fixes?: (file: WorkflowFile) => readonly Fix[];
}

export function runRule(file: WorkflowFile, rule: Rule, level: Severity, report: (finding: RawFinding) => void): void {
  const isConfigured = file.options.rules?.[rule.id] !== undefined;
  const toFinding = (draft: FindingDraft, fixes: RawFinding["fixes"]): RawFinding => {
    const { at, span, message, severity = level, related } = draft;
    return { rule, severity: isConfigured ? level : severity, at, span, message, related, fixes };
  };
  for (const scope of rule.checkNode ? scopesOf(file) : []) {
    const known = file.cache.findingsOf<{ level: Severity; findings: RawFinding[] }>(rule);
    for (const node of scope.graph.nodes) {
      let kept = known.get(node);
      if (kept?.level !== level) {
        const findings = draftsOf(scope, rule, node).map((draft, index) =>
          toFinding(draft, fixesFor(rule, node, index)),
        );
        known.set(node, (kept = { level, findings }));
      }
      for (const finding of kept.findings) report(finding);
    }
  }
  rule.checkGraph?.(file, (draft) => report(toFinding(draft, draft.fixes)));
}

function draftsOf(scope: Scope, rule: Rule, node: GraphNode): FindingDraft[] {
  const drafts: FindingDraft[] = [];
  rule.checkNode?.(scope, node, (draft) => void drafts.push(draft));
  return drafts;
}

/** A draft's own fixes belong to the version that it was found in, so the node is checked again when they are wanted. */
function fixesFor(rule: Rule, node: GraphNode, index: number): RawFinding["fixes"] {
  return (file) => drafterFor(file)(rule, node)[index]!.fixes?.() ?? [];
}

/** Gives the drafts of a node in this version of a file. A node's findings are asked about in turn, so it keeps the last. */
const drafterFor = oncePer((file: WorkflowFile) => {
  const scopes = new Map(scopesOf(file).flatMap((scope) => scope.graph.nodes.map((node) => [node, scope])));
  let last: { rule: Rule; node: GraphNode; drafts: FindingDraft[] } | undefined;
  return (rule: Rule, node: GraphNode): FindingDraft[] => {
    if (last?.rule !== rule || last.node !== node)
      last = { rule, node, drafts: draftsOf(scopes.get(node)!, rule, node) };
    return last.drafts;
  };
});
