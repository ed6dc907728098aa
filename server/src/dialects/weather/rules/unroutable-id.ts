import { quote } from "../../../graph/wording";
import type { Rule } from "../../rule";
import { DOT_IN_ID } from "../editing";

export const unroutableId: Rule = {
  id: "unroutable-id",
  severity: "warning",
  docs: {
    summary: "A node or port that an edge uses has a dot in its id.",
    why: `${DOT_IN_ID} This is inferred from the engine's source.`,
    fix: "Rename it. `flowsift rename` changes a node's id everywhere.",
  },
  example: {
    dialect: "weather",
    diff: `
-{ "nodes": [{ "id": "feed.1" }, { "id": "model" }],
-  "edges": [{ "source": "feed.1", "target": "model" }] }
+{ "nodes": [{ "id": "feed_1" }, { "id": "model" }],
+  "edges": [{ "source": "feed_1", "target": "model" }] }`,
  },
  check({ workflow }, report) {
    const reported = new Set<object>();
    for (const { source, target } of workflow.graphs[0]!.edges) {
      for (const { node, port, handlePath } of [source, target]) {
        const culprit = node?.id.includes(".") ? node : port?.id.includes(".") ? port : undefined;
        if (!culprit || reported.has(culprit)) continue;
        reported.add(culprit);
        const at = "idAt" in culprit ? culprit.idAt : (culprit.idPath ?? handlePath!);
        report({ at, message: `${quote(culprit.id)} has a dot in it. ${DOT_IN_ID} Rename it.` });
      }
    }
  },
};
