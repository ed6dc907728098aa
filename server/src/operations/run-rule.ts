// Running one rule. What it finds is kept for as long as what it looks at stays the same.
import type { WorkflowFile } from "../contract/dialect";
import type { Severity } from "../contract/options";
import type { FindingDraft, Fix, Rule } from "../contract/rule";
import { type Scope, scopesOf } from "../contract/scope";
import type { GraphNode } from "../graph/model";
import { toPlace } from "../syntax/path";
import type { MaybeJson } from "../syntax/value";
import { oncePer } from "../util/once";
import { wiringOf } from "./same-wiring";

/** A finding as the engine reports it. It has no offsets yet: a caller pays only for those that it shows. */
export interface RawFinding extends Omit<FindingDraft, "fixes"> {
  rule: Pick<Rule, "id" | "fades">;
  severity: Severity;
  /** It is given the version of the file that is at hand. Call it through `fixesOf`. */
  fixes?: (file: WorkflowFile) => readonly Fix[];
}

interface Kept {
  level: Severity;
  findings: RawFinding[];
  /** Those of the wiring: the text that each points into, since rewording moves it. */
  texts?: MaybeJson[];
  /** Those of a node: the wiring that they hold for, if that matters. */
  wiring?: object;
}

export function runRule(file: WorkflowFile, rule: Rule, level: Severity, report: (finding: RawFinding) => void): void {
  const isConfigured = file.options.rules?.[rule.id] !== undefined;
  const toFinding = (draft: FindingDraft, fixes: RawFinding["fixes"]): RawFinding => {
    const { at, span, message, severity = level, related } = draft;
    return { rule, severity: isConfigured ? level : severity, at, span, message, related, fixes };
  };
  const toKept = (drafts: FindingDraft[], node?: GraphNode): RawFinding[] =>
    drafts.map((draft, index) => toFinding(draft, fixesFor(rule, node, index)));
  const known = file.cache.findingsOf<Kept>(rule);

  const wiring = rule.checkWiredNode && wiringOf(file);
  for (const scope of rule.checkNode || wiring ? scopesOf(file) : []) {
    for (const node of scope.graph.nodes) {
      let kept = known.get(node);
      if (kept?.level !== level || kept.wiring !== wiring)
        known.set(node, (kept = { level, wiring, findings: toKept(nodeDrafts(scope, rule, node), node) }));
      for (const finding of kept.findings) report(finding);
    }
  }
  if (rule.checkWiring) {
    const current = wiringOf(file);
    let kept = known.get(current);
    if (kept?.level !== level || textsUnder(file, kept.findings).some((text, index) => text !== kept!.texts![index])) {
      const findings = toKept(wiringDrafts(file)(rule));
      known.set(current, (kept = { level, findings, texts: textsUnder(file, findings) }));
    }
    kept.findings.forEach(report);
  }
  rule.checkGraph?.(file, (draft) => report(toFinding(draft, draft.fixes)));
}

function textsUnder({ document }: WorkflowFile, findings: readonly RawFinding[]): MaybeJson[] {
  const places = findings.flatMap(({ at, related = [] }) => [at, ...related.map((each) => each.at)]).map(toPlace);
  return places.flatMap(({ path, part, start }) =>
    start === undefined || part === "key" ? [] : [document.valueAt(path)],
  );
}

function nodeDrafts(scope: Scope, rule: Rule, node: GraphNode): FindingDraft[] {
  const drafts: FindingDraft[] = [];
  const report = (draft: FindingDraft): void => void drafts.push(draft);
  rule.checkNode?.(scope, node, report);
  rule.checkWiredNode?.(scope, node, report);
  return drafts;
}

const wiringDrafts = oncePer((file: WorkflowFile) =>
  oncePer((rule: Rule): FindingDraft[] => {
    const drafts: FindingDraft[] = [];
    rule.checkWiring!(file, (draft) => void drafts.push(draft));
    return drafts;
  }),
);

/** A draft's own fixes belong to the version that it was found in, so the rule runs again when they are wanted. */
function fixesFor(rule: Rule, node: GraphNode | undefined, index: number): RawFinding["fixes"] {
  return (file) => (node ? drafterFor(file)(rule, node) : wiringDrafts(file)(rule))[index]!.fixes?.() ?? [];
}

/** Gives the drafts of a node in this version of a file. A node's findings are asked about in turn, so it keeps the last. */
const drafterFor = oncePer((file: WorkflowFile) => {
  const scopes = new Map(scopesOf(file).flatMap((scope) => scope.graph.nodes.map((node) => [node, scope])));
  let last: { rule: Rule; node: GraphNode; drafts: FindingDraft[] } | undefined;
  return (rule: Rule, node: GraphNode): FindingDraft[] => {
    if (last?.rule !== rule || last.node !== node)
      last = { rule, node, drafts: nodeDrafts(scopes.get(node)!, rule, node) };
    return last.drafts;
  };
});
