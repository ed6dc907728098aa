import { manualFix, type Rule } from "../dialects/rule";
import { similarNames } from "../graph/names";
import { didYouMean, quote } from "../graph/wording";
import { rewrite } from "../json/changes";

export const unknownInput: Rule = {
  id: "unknown-input",
  severity: "warning",
  docs: {
    summary: "A node has an input that its type does not declare.",
    why: "The value is ignored, so a misspelt name silently leaves the real input at its default (FlowDrop R6.c).",
    fix: "Use the name that was meant, or remove the input.",
  },
  check({ workflow }, report) {
    for (const graph of workflow.graphs) {
      for (const { settings, inputs, definition } of graph.nodes) {
        for (const { name, nameAt, path, undeclared } of settings) {
          if (!undeclared || !definition) continue;
          const unused = definition.inputs.filter((spec) => !settings.some((setting) => setting.name === spec.id));
          const similar = similarNames(
            name,
            unused.map(({ id }) => id),
          );
          const at = nameAt ?? { path, part: "key" };
          const edges = (): typeof graph.edges =>
            graph.edges.filter(({ target }) => target.port?.id === name && inputs.includes(target.port));
          report({
            at,
            message: `${quote(definition.name)} has no input ${quote(name)}.${didYouMean(similar[0], "Its value is ignored: correct the name, or remove it.")}`,
            fixes: () =>
              similar.map((meant) =>
                manualFix(`Change to ${quote(meant)}`, [
                  rewrite(at, meant),
                  // Where the input is also a port, edges name it too.
                  ...edges().flatMap(({ target: { handlePath } }) =>
                    nameAt && handlePath ? rewrite({ path: handlePath }, meant) : [],
                  ),
                ]),
              ),
          });
        }
      }
    }
  },
};
