import { type Reference, referencesIn } from "../contract/mentions";
import { correction, type Rule, suggestionFixes } from "../contract/rule";
import { rewrite } from "../syntax/changes";
import { suggester } from "../text/names";
import { didYouMean, quote } from "../text/wording";
import { groupBy } from "../util/collections";

export const deadReference: Rule = {
  id: "dead-reference",
  severity: "error",
  docs: {
    summary: "A setting refers to a node or variable that does not exist.",
    why: "The run fails when it reaches the reference, or the node is handed the reference's own text.",
    fix: "Use the name that was meant, or take the reference out. The fix corrects every use of the dead name, so that two copies of a setting stay alike.",
    evidence:
      "RAGFlow's `agent/canvas.py`; Flowise's `server/src/utils/buildAgentflow.ts`; FlowDrop's specification, R4.c.",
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
  checkGraph(file, report) {
    const suggest = suggester();
    const dead = referencesIn(file).filter(({ known, name }) => !known.has(name));
    for (const uses of groupBy(dead, ({ kind, name }) => `${kind} ${name}`).values()) {
      const { name, known } = uses[0]!;
      const similar = suggest(name, known);
      const fixes = suggestionFixes(similar, (meant) =>
        correction(
          name,
          meant,
          uses.filter((use) => use.known.has(meant)).map(({ at, spell }) => rewrite(at, spell?.(meant) ?? meant)),
        ),
      );
      for (const use of uses) {
        const message = describe(use) + didYouMean(similar[0], "Correct the reference, or remove it.");
        report({
          at: use.at,
          severity: use.severity,
          message,
          fixes: () => (similar.every((meant) => use.known.has(meant)) ? fixes : []),
        });
      }
    }
  },
};

function describe({ kind, name, why }: Reference): string {
  const absence = kind === "node" ? "No node has that id." : "No such variable is defined.";
  return `The reference to ${quote(name)} is dead. ${why ?? absence}`;
}
