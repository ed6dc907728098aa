import { referencesIn } from "../contract/mentions";
import { nodeIdsAt } from "../contract/owners";
import type { Rule } from "../contract/rule";
import { scopesOf } from "../contract/scope";
import { quote } from "../text/wording";

export const unreadyReference: Rule = {
  id: "unready-reference",
  severity: "warning",
  docs: {
    summary: "A setting asks for the result of a node that will not have run.",
    why: "The node exists, but it comes later, lies on another branch or is never reached. Flowise and Dify then pass on the reference's own text. RAGFlow reads an empty value, or drops the node that asks from the run. Where only some runs or some versions lack the result, this may be information.",
    fix: "Connect the two so that the one runs before the other, or refer to a node that does.",
    evidence:
      "Runs on a Flowise 3.1.4 server; runs of the scheduler in RAGFlow's `agent/canvas.py`, and of Dify's engine, graphon 0.7.0.",
  },
  example: {
    dialect: "ragflow",
    diff: `
 { "components": {
-  "begin": { "obj": { "component_name": "Begin", "params": {} }, "downstream": ["Message:Reply"] },
+  "begin": { "obj": { "component_name": "Begin", "params": {} }, "downstream": ["Agent:Writer"] },
   "Agent:Writer": { "obj": { "component_name": "Agent", "params": {} }, "downstream": ["Message:Reply"] },
   "Message:Reply": { "obj": { "component_name": "Message", "params": { "content": ["{Agent:Writer@content}"] } } } } }`,
  },
  checkWiring(file, report) {
    const runs = new Map(scopesOf(file).map((scope) => [scope.graph, file.dialect.runOf?.(scope)]));
    for (const { graph, kind, name, at, asksForNoResult } of referencesIn(file)) {
      const run = runs.get(graph);
      const source = kind === "node" && !asksForNoResult ? graph.nodesById.get(name) : undefined;
      const reader = run && source && graph.nodesById.get(nodeIdsAt(file, at)[0] ?? "");
      const verdict = reader && run.whyUnready(source, reader);
      if (!verdict) continue;
      const { why, ...rest } = verdict;
      const lacks = rest.severity === "info" || rest.severity === "hint" ? "may have" : "has";
      report({ ...rest, at, message: `${quote(name)} ${lacks} no result when ${quote(reader.id)} runs. ${why}` });
    }
  },
};
