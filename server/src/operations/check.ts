import type { Dialect, WorkflowFile } from "../contract/dialect";
import { maskerOf } from "../contract/masker";
import { nodeIdsAt } from "../contract/owners";
import { type Fix, levelOf, type PlacedMessage, type Rule } from "../contract/rule";
import { firstSyntaxError } from "../contract/syntax";
import { NEUTRAL_RULES } from "../rules/registry";
import { codeOf, messageOf } from "../syntax/error";
import type { Span } from "../syntax/text-edits";
import { quote } from "../text/wording";
import { oncePer } from "../util/once";
import { type RawFinding, runRule } from "./run-rule";

/** Stands in for a rule that threw. */
const INTERNAL_ERROR = { id: "internal-error" };

const rulesOf = oncePer(({ rules, inapplicable }: Dialect): readonly Rule[] => [
  ...NEUTRAL_RULES.filter(({ id }) => !inapplicable.includes(id)),
  ...rules,
]);

export function rulesFor({ dialect }: Pick<WorkflowFile, "dialect">): readonly Rule[] {
  return rulesOf(dialect);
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
    const own = suppressions.length > 0 ? [] : findings;
    try {
      runRule(file, rule, level, own);
    } catch (error) {
      // Nesting under a repeated key comes to light only when the text is indexed.
      if (codeOf(error) === "too-deep") throw error;
      findings.push(internalError(`The rule ${rule.id} failed, so its findings may be missing`, error));
    }
    if (own === findings) continue;
    const exempt = new Set(suppressions.map(({ node }) => String(node)));
    for (const finding of own) if (!nodeIdsAt(file, finding.at).some((id) => exempt.has(id))) findings.push(finding);
  }
  return findings.length > 0 && maskerOf(file).knowsAny ? findings.map((each) => withoutSecrets(file, each)) : findings;
}

/** A rule may quote a name or a value that is a secret only by what stands elsewhere in the file. */
function withoutSecrets(file: WorkflowFile, finding: RawFinding): RawFinding {
  const hide = <T extends PlacedMessage>(placed: T): T => {
    const message = maskerOf(file).maskCopies(placed.message);
    return message === placed.message ? placed : { ...placed, message };
  };
  return hide(finding.related ? { ...finding, related: finding.related.map(hide) } : finding);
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
  const fixes = finding.fixes && !firstSyntaxError(file) ? finding.fixes(file) : [];
  return fixes.map((fix) => {
    const title = maskerOf(file).maskCopies(fix.title);
    return title === fix.title ? fix : { ...fix, title };
  });
}

/** The findings with their fixes worked out, for a report. A fix that fails becomes a finding, and spares the others. */
export function* withFixes(
  file: WorkflowFile,
  findings: readonly RawFinding[],
): Iterable<[RawFinding, readonly Fix[]]> {
  for (const finding of findings) {
    try {
      yield [finding, fixesOf(file, finding)];
    } catch (error) {
      yield [finding, []];
      yield [internalError(`The fixes for this ${finding.rule.id} could not be worked out`, error, finding.at), []];
    }
  }
}
