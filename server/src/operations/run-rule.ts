// Running one rule. What it finds is kept for as long as what it looks at stays the same.
import type { WorkflowFile } from "../contract/dialect";
import type { Severity } from "../contract/options";
import { wiringOf } from "../contract/rewording";
import type { FindingDraft, Fix, Rule } from "../contract/rule";
import type { GraphNode } from "../graph/model";
import { type JsonPath, toPlace } from "../syntax/path";
import type { MaybeJson } from "../syntax/value";
import { oncePer } from "../util/once";

/** A finding as the engine reports it. It has no offsets yet: a caller pays only for those that it shows. */
export interface RawFinding extends Omit<FindingDraft, "fixes"> {
  rule: Pick<Rule, "id" | "fades">;
  severity: Severity;
  /** It is given the version of the file that is at hand. Call it through `fixesOf`. */
  fixes?: (file: WorkflowFile) => readonly Fix[];
}

type Findings = readonly RawFinding[];

/** What a rule found in the version that it last checked. */
interface Kept {
  level: Severity;
  wiring: object;
  /** For each graph. A node that moves in its list is read anew, so it is enough to compare by position. */
  byNode: { nodes: readonly GraphNode[]; findings: readonly Findings[] }[];
  /** `texts` are those that the findings point into, since rewording moves what they mark. */
  ofWiring?: { findings: Findings; texts: (readonly [JsonPath, MaybeJson])[] };
}

const NONE: Findings = [];

/** Adds the rule's findings to `found`. */
export function runRule(file: WorkflowFile, rule: Rule, level: Severity, found: RawFinding[]): void {
  const isConfigured = file.options.rules?.[rule.id] !== undefined;
  const toFinding = (draft: FindingDraft, fixes: RawFinding["fixes"]): RawFinding => {
    const { at, span, message, severity = level, related } = draft;
    return { rule, severity: isConfigured ? level : severity, at, span, message, related, fixes };
  };
  const last = file.cache.findings.get(rule) as Kept | undefined;
  const kept: Kept = { level, wiring: wiringOf(file.workflow), byNode: [] };
  const known = last?.level === level ? last : undefined;
  const stillWired = known?.wiring === kept.wiring ? known : undefined;

  if (rule.checkNode || rule.checkWiredNode) {
    kept.byNode = file.workflow.graphs.map(({ nodes }, graphIndex) => {
      const earlier = (rule.checkWiredNode ? stillWired : known)?.byNode[graphIndex];
      const draftsOf = drafterIn(file, graphIndex, rule);
      const findings = nodes.map((node, index) => {
        if (earlier?.nodes[index] === node) return earlier.findings[index]!;
        const drafts = draftsOf(node);
        if (drafts.length === 0) return NONE;
        return drafts.map((draft, rank) => toFinding(draft, draft.fixes && nodeFixes(rule, graphIndex, node, rank)));
      });
      for (const each of findings) addTo(found, each);
      return { nodes, findings };
    });
  }
  if (rule.checkWiring) {
    kept.ofWiring = stillWired?.ofWiring;
    if (!kept.ofWiring?.texts.every(([path, text]) => file.document.valueAt(path) === text)) {
      const findings = wiringDrafts(file)(rule).map((draft, rank) => toFinding(draft, wiringFixes(rule, rank)));
      kept.ofWiring = { findings, texts: textsUnder(file, findings) };
    }
    addTo(found, kept.ofWiring.findings);
  }
  file.cache.findings.set(rule, kept);
  rule.checkGraph?.(file, (draft) => void found.push(toFinding(draft, draft.fixes)));
}

/** There may be more than `push` can take as arguments. */
function addTo(found: RawFinding[], findings: Findings): void {
  for (let index = 0; index < findings.length; index++) found.push(findings[index]!);
}

function textsUnder({ document }: WorkflowFile, findings: Findings): (readonly [JsonPath, MaybeJson])[] {
  const texts: (readonly [JsonPath, MaybeJson])[] = [];
  for (const finding of findings) {
    for (const { at } of finding.related ? [finding, ...finding.related] : [finding]) {
      const { path, part, start } = toPlace(at);
      if (start !== undefined && part !== "key") texts.push([path, document.valueAt(path)]);
    }
  }
  return texts;
}

/** Gives what a rule reports of a node. Its findings are asked about in turn, so it keeps the last. */
function drafterIn(file: WorkflowFile, graphIndex: number, rule: Rule): (node: GraphNode) => readonly FindingDraft[] {
  const scope = { file, graph: file.workflow.graphs[graphIndex]! };
  let last: GraphNode | undefined;
  let drafts: FindingDraft[] = [];
  const report = (draft: FindingDraft): void => void drafts.push(draft);
  return (node) => {
    if (node === last) return drafts;
    [last, drafts] = [undefined, drafts.length > 0 ? [] : drafts];
    rule.checkNode?.(scope, node, report);
    rule.checkWiredNode?.(scope, node, report);
    last = node;
    return drafts;
  };
}

const draftersOf = oncePer((file: WorkflowFile) =>
  oncePer((rule: Rule) => file.workflow.graphs.map((_, graphIndex) => drafterIn(file, graphIndex, rule))),
);

const wiringDrafts = oncePer((file: WorkflowFile) =>
  oncePer((rule: Rule): FindingDraft[] => {
    const drafts: FindingDraft[] = [];
    rule.checkWiring!(file, (draft) => void drafts.push(draft));
    return drafts;
  }),
);

// A draft's own fixes belong to the version that it was found in, so the rule runs again when they are wanted.

function nodeFixes(rule: Rule, graphIndex: number, node: GraphNode, rank: number): RawFinding["fixes"] {
  return (file) => draftersOf(file)(rule)[graphIndex]!(node)[rank]!.fixes?.() ?? [];
}

function wiringFixes(rule: Rule, rank: number): RawFinding["fixes"] {
  return (file) => wiringDrafts(file)(rule)[rank]!.fixes?.() ?? [];
}
