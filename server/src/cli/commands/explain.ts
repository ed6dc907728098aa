import { describeScope, explainRule } from "../../operations/explain";
import { ALL_RULES, describeUnknownRule, ruleById } from "../../rules/registry";
import { FlowsiftError } from "../../syntax/error";
import { EXIT, print } from "../terminal";

export function runExplain(id: string | undefined): number {
  const rule = id === undefined ? undefined : ruleById(id);
  if (id !== undefined && !rule) throw new FlowsiftError("refused", describeUnknownRule(id));
  print(rule ? `# ${explainRule(rule)}` : listRules());
  return EXIT.fine;
}

function listRules(): string {
  const width = Math.max(...ALL_RULES.map(({ id }) => id.length));
  return ALL_RULES.map((rule) => `${rule.id.padEnd(width)}  ${rule.docs.summary} (${describeScope(rule)})\n`).join("");
}
