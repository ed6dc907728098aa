import { nearestName } from "../../graph/names";
import { didYouMean, quote } from "../../graph/wording";
import { FlowsiftError } from "../../json/error";
import { describeScope, explainRule } from "../../operations/explain";
import { ALL_RULES, ruleById } from "../../rules/registry";
import { EXIT, print } from "../terminal";

export function runExplain(id: string | undefined): number {
  const ids = ALL_RULES.map((rule) => rule.id);
  if (id === undefined) {
    const width = Math.max(...ids.map(({ length }) => length));
    print(
      ALL_RULES.map((rule) => `${rule.id.padEnd(width)}  ${rule.docs.summary} (${describeScope(rule)})\n`).join(""),
    );
    return EXIT.fine;
  }
  const rule = ruleById(id);
  if (!rule)
    throw new FlowsiftError("refused", `There is no rule called ${quote(id)}.${didYouMean(nearestName(id, ids))}`);
  print(`# ${explainRule(rule)}`);
  return EXIT.fine;
}
