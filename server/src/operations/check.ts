import type { WorkflowFile } from "../contract/dialect";
import type { Severity } from "../contract/options";
import { nodeIdsAt } from "../contract/owners";
import { type FindingDraft, type Fix, levelOf, type PlacedMessage, type Report, type Rule } from "../contract/rule";
import { scopesOf } from "../contract/scope";
import { firstSyntaxError } from "../contract/syntax";
import { NEUTRAL_RULES } from "../rules/registry";
import { codeOf, messageOf } from "../syntax/error";
import type { Span } from "../syntax/text-edits";
import { quote } from "../text/wording";

/** A finding as the engine reports it. It has no offsets yet: a caller pays only for those that it shows. */
export interface RawFinding extends FindingDraft {
  rule: Pick<Rule, "id" | "fades">;
  severity: Severity;
}

/** Stands in for a rule that threw. */
const INTERNAL_ERROR = { id: "internal-error" };

export function rulesFor({ dialect }: WorkflowFile): readonly Rule[] {
  return [...NEUTRAL_RULES, ...dialect.rules];
}

/** The findings of each rule in turn, under the user's settings. */
export function checkFile(file: WorkflowFile, rules: readonly Rule[] = rulesFor(file)): RawFinding[] {
  const findings: RawFinding[] = [];
  const isBroken = firstSyntaxError(file) !== undefined;
  for (const rule of rules) {
    const level = levelOf(file, rule);
    if (level === "off" || (isBroken && !rule.survivesSyntaxErrors)) continue;
    const suppressions = file.options.suppress?.filter((each) => each.rule === rule.id) ?? [];
    if (suppressions.some(({ node }) => node === undefined)) continue;
    const exempt = new Set(suppressions.map(({ node }) => String(node)));
    const isConfigured = file.options.rules?.[rule.id] !== undefined;
    const report = ({ at, span, message, severity = level, related, fixes }: FindingDraft): void => {
      if (exempt.size > 0 && nodeIdsAt(file, at).some((id) => exempt.has(id))) return;
      findings.push({ rule, severity: isConfigured ? level : severity, at, span, message, related, fixes });
    };
    try {
      runRule(file, rule, report);
    } catch (error) {
      // Nesting under a repeated key comes to light only when the text is indexed.
      if (codeOf(error) === "too-deep") throw error;
      findings.push(internalError(`The rule ${rule.id} failed, so its findings may be missing`, error));
    }
  }
  return findings;
}

function runRule(file: WorkflowFile, rule: Rule, report: Report): void {
  for (const scope of rule.checkNode ? scopesOf(file) : []) {
    for (const node of scope.graph.nodes) {
      const check = (): FindingDraft[] => {
        const found: FindingDraft[] = [];
        rule.checkNode?.(scope, node, (finding) => void found.push(finding));
        return found;
      };
      file.cache.findingsOf(rule, node, check).forEach(report);
    }
  }
  rule.checkGraph?.(file, report);
}

function internalError(what: string, error: unknown, at: RawFinding["at"] = []): RawFinding {
  return {
    rule: INTERNAL_ERROR,
    severity: "warning",
    at,
    message: `${what}: ${quote(messageOf(error))}. This is a bug in Flowsift.`,
  };
}

export function spanOf({ document }: WorkflowFile, { at, span }: PlacedMessage): Span {
  return span ?? document.spanOf(at);
}

/** A file with syntax errors is never rewritten, so it has no fixes. */
export function fixesOf(file: WorkflowFile, finding: RawFinding): readonly Fix[] {
  return finding.fixes && !firstSyntaxError(file) ? finding.fixes() : [];
}

/** The findings with their fixes worked out, for a report. A fix that fails becomes a finding, and spares the others. */
export function withFixes(file: WorkflowFile, findings: readonly RawFinding[]): [RawFinding, readonly Fix[]][] {
  return findings.flatMap((finding): [RawFinding, readonly Fix[]][] => {
    try {
      return [[finding, fixesOf(file, finding)]];
    } catch (error) {
      const failure = internalError(`The fixes for this ${finding.rule.id} could not be worked out`, error, finding.at);
      return [
        [finding, []],
        [failure, []],
      ];
    }
  });
}
