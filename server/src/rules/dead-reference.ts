import { type Reference, referencesIn } from "../contract/mentions";
import { correction, manualFix, type Rule, suggestionFixes, unsafeFix } from "../contract/rule";
import { rewrite } from "../syntax/changes";
import { isTypo, suggester } from "../text/names";
import { didYouMean, quote } from "../text/wording";
import { groupBy } from "../util/collections";

export const deadReference: Rule = {
  id: "dead-reference",
  severity: "error",
  docs: {
    summary: "A setting refers to a node or variable that does not exist.",
    why: "The run fails when it reaches the reference, or the node is handed the reference's own text.",
    fix: "Use the name that was meant, or take the reference out. In a Langflow prompt, the field for a new variable can be made. The fix corrects every use of the dead name, so that two copies of a setting stay alike.",
    evidence:
      "RAGFlow's `agent/canvas.py`; Flowise's `server/src/utils/buildAgentflow.ts`; FlowDrop's specification, R4.c; Langflow's `lfx/base/prompts/api_utils.py`; n8n's `workflow-data-proxy.ts`; runs of Dify's engine, graphon 0.7.0.",
  },
  example: {
    dialect: "ragflow",
    diff: `
 { "components": {
   "Agent:Writer": { "obj": { "component_name": "Agent", "params": {} } },
   "Message:Reply": { "obj": { "component_name": "Message", "params": {
-    "content": ["{Agent:Writter@content}"] } } } } }
+    "content": ["{Agent:Writer@content}"] } } } } }`,
  },
  checkWiring(file, report) {
    const suggest = suggester();
    const dead = referencesIn(file).filter(({ known, name }) => !known.has(name));
    for (const uses of groupBy(dead, ({ kind, owner, name }) => `${kind} ${owner}\0${name}`).values()) {
      const { name, known, declaration } = uses[0]!;
      const similar = suggest(name, known);
      const fixes = suggestionFixes(similar, (meant) =>
        correction(
          name,
          meant,
          uses.filter((use) => use.known.has(meant)).map(({ at, spell }) => rewrite(at, spell?.(meant) ?? meant)),
        ),
      );
      // A name that is a slip for another is not to be declared unasked.
      const isSlip = similar.some((meant) => isTypo(name, meant));
      const declaring = declaration ? [(isSlip ? manualFix : unsafeFix)(declaration.title, declaration.steps)] : [];
      const cure = declaration
        ? `${declaration.title}, or remove the reference.`
        : "Correct the reference, or remove it.";
      for (const use of uses) {
        const message = describe(use) + didYouMean(declaration && !isSlip ? undefined : similar[0], cure);
        report({
          at: use.at,
          severity: use.severity,
          message,
          fixes: () => {
            const correcting = similar.every((meant) => use.known.has(meant)) ? fixes : [];
            return isSlip ? [...correcting, ...declaring] : [...declaring, ...correcting];
          },
        });
      }
    }
  },
};

function describe({ kind, name, why }: Reference): string {
  const absence = kind === "node" ? "No node has that id." : "No such variable is defined.";
  return `The reference to ${quote(name)} is dead. ${why ?? absence}`;
}
