import { type Rule, safeFix } from "../../../contract/rule";
import { replace } from "../../../syntax/changes";
import { counterOf, highestIn } from "../counters";
import type { ComfyWorkflow } from "../model";

const EFFECTS = {
  node: "Tools that add nodes can reuse an id",
  link: "New links will reuse ids and replace existing ones",
};

export const staleCounter: Rule<ComfyWorkflow> = {
  id: "stale-counter",
  severity: "warning",
  docs: {
    summary: "A ComfyUI id counter is below an id that is in use.",
    why:
      "New nodes and links are numbered on from `last_node_id` and `last_link_id`, or from `state`. The editor " +
      "corrects the node counter on load but not the link counter, so the next link drawn can replace another.",
    fix: "Raise the counter to the highest id in the file.",
    evidence: "A run of ComfyUI's graph engine, `@comfyorg/litegraph` 0.17.2.",
  },
  example: {
    dialect: "comfyui",
    diff: `
 { "version": 0.4,
-  "last_node_id": 3,
+  "last_node_id": 9,
   "nodes": [{ "id": 9, "type": "SaveImage" }] }`,
  },
  checkWiring({ workflow: { graphs } }, report) {
    for (const counted of ["node", "link"] as const) {
      const highest = graphs.map((graph) => highestIn(graph, counted));
      const overall = highest.reduce((a, b) => Math.max(a, b));
      graphs.forEach((graph, index) => {
        const { path, value } = counterOf(graph, counted);
        if (value === undefined || value >= highest[index]!) return;
        report({
          at: path,
          message: `"${path.at(-1)}" is ${value}, but ${counted} ${highest[index]} exists. ${EFFECTS[counted]}.`,
          fixes: () => [safeFix(`Raise "${path.at(-1)}" to ${overall}`, [replace(path, overall)])],
        });
      });
    }
  },
};
