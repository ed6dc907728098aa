import type { WorkflowFile } from "../contract/dialect";
import type { Severity } from "../contract/options";
import { nodeIdsAt } from "../contract/owners";
import type { Fix, PlacedMessage, FindingDraft, Rule } from "../contract/rule";
import { firstSyntaxError } from "../contract/syntax";
import { quote } from "../text/wording";
import type { Span } from "../syntax/text-edits";
import { codeOf, messageOf } from "../syntax/error";
import { NEUTRAL_RULES } from "../rules/registry";

/** A problem as the engine reports it. It has no offsets yet: a caller pays only for those that it shows. */
export interface RawFinding extends FindingDraft {
  rule: Pick<Rule, "id" | "fades">;
  severity: Severity;
}

/** Stands in for a rule that threw. */
const INTERNAL_ERROR = { id: "internal-error" };

export function rulesFor({ dialect }: WorkflowFile): readonly Rule[] {
  return [...NEUTRAL_RULES, ...dialect.rules];
}

export function checkFile(file: WorkflowFile, rules: readonly Rule[] = rulesFor(file)): RawFinding[] {
  const findings: RawFinding[] = [];
  forEachFinding(file, (finding) => findings.push(finding), rules);
  return findings;
}

export function forEachFinding(file: WorkflowFile, visit: (finding: RawFinding) => void, rules = rulesFor(file)): void {
  const isBroken = firstSyntaxError(file) !== undefined;
  for (const rule of rules) {
    const configured = file.options.rules?.[rule.id];
    const level = configured ?? file.workflow.severities?.[rule.id] ?? rule.severity;
    if (level === "off" || (isBroken && !rule.survivesSyntaxErrors)) continue;
    const suppressions = file.options.suppress?.filter((each) => each.rule === rule.id) ?? [];
    if (suppressions.some(({ node }) => node === undefined)) continue;
    const exempt = new Set(suppressions.map(({ node }) => String(node)));
    const report = ({ at, span, message, severity = level, related, fixes }: FindingDraft): void => {
      if (exempt.size > 0 && nodeIdsAt(file, at).some((id) => exempt.has(id))) return;
      visit({ rule, severity: configured ? level : severity, at, span, message, related, fixes });
    };
    try {
      rule.check(file, report);
    } catch (error) {
      // Nesting under a repeated key comes to light only when the text is indexed.
      if (codeOf(error) === "too-deep") throw error;
      const message = `The rule ${rule.id} failed, so its findings may be missing: ${quote(messageOf(error))}. This is a bug in Flowsift.`;
      visit({ rule: INTERNAL_ERROR, severity: "warning", at: [], message });
    }
  }
}

export function spanOf({ json }: WorkflowFile, { at, span }: PlacedMessage): Span {
  return span ?? json.spanOf(at);
}

/** A file with syntax errors is never rewritten, so it has no fixes. */
export function fixesOf(file: WorkflowFile, finding: RawFinding): readonly Fix[] {
  if (!finding.fixes || firstSyntaxError(file)) return [];
  try {
    return finding.fixes();
  } catch {
    // The finding is still right, and still worth showing, without its fix.
    return [];
  }
}
