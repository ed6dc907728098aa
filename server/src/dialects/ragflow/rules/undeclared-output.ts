import { manualFix, type Rule } from "../../../contract/rule";
import { UNDECLARED_OUTPUT } from "../../../contract/shared-rules";
import { rewrite } from "../../../syntax/changes";
import { isTypo } from "../../../text/names";
import { didYouMean, quote } from "../../../text/wording";
import { groupBy } from "../../../util/collections";
import type { RagflowWorkflow, Step } from "../model";
import { references } from "../references";
import { asksUser, outputsOf } from "../variables";

const FILE_OUTPUTS = new Set(["name", "file", "blob"]);

export const undeclaredOutput: Rule<RagflowWorkflow> = {
  ...UNDECLARED_OUTPUT,
  checkWiring(file, report) {
    const byNode = groupBy(references(file), ({ name, output }) => output && file.workflow.steps.get(name));
    for (const [step, uses] of byNode) {
      const declared = outputsOf(step);
      const outputs = uses.map(({ output }) => output!);
      for (const [name, places] of groupBy(outputs, (output) => output.name)) {
        // The engine's own outputs, such as `_ERROR`, are never declared.
        if (name.startsWith("_") || declared.includes(name)) continue;
        const meant = declared.find((each) => isTypo(name, each));
        if (meant === undefined && mayHave(step, name)) continue;
        const advice = didYouMean(meant, "Declare it, or correct the reference.");
        const message = `${quote(step.node.id)} declares no output ${quote(name)}, so this may come out empty.${advice}`;
        const fixes = (meant === undefined ? [] : [meant]).map((each) =>
          manualFix(`Change to ${quote(each)}`, () => places.map(({ at }) => rewrite(at, each))),
        );
        for (const { at } of places) report({ at, message, fixes: () => fixes });
      }
    }
  },
};

function mayHave({ operator, form, params }: Step, output: string): boolean {
  if (operator === "File") return FILE_OUTPUTS.has(output);
  return !asksUser(operator) || output === "tips" || (form ?? params)?.values.mode === "Webhook";
}
