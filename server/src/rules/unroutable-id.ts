import type { Rule } from "../contract/rule";
import { allEdges } from "../contract/scope";
import { quote } from "../text/wording";

export const unroutableId: Rule = {
  id: "unroutable-id",
  severity: "warning",
  docs: {
    summary: "The id of a connected node holds something that the application splits ids at.",
    why: "The node's edges then lead nowhere. That is a dot in Weather, also in a port's id (inferred from the engine's source); `-` or a dot in Flowise; and `-input` or `-output` in FlowDrop.",
    fix: "Rename it. `flowsift rename` changes a node's id everywhere.",
    evidence:
      "TradingFlow's engine, `infra/mq/node_signal_consumer.py`; Flowise's `server/src/utils/buildAgentflow.ts`; FlowDrop's specification, EDGE-1.",
  },
  example: {
    dialect: "weather",
    diff: `
-{ "nodes": [{ "id": "feed.1" }, { "id": "model" }],
-  "edges": [{ "source": "feed.1", "target": "model" }] }
+{ "nodes": [{ "id": "feed_1" }, { "id": "model" }],
+  "edges": [{ "source": "feed_1", "target": "model" }] }`,
  },
  checkWiring(file, report) {
    const { dialect } = file;
    if (!dialect.whyUnroutable) return;
    const seen = new Set<object>();
    for (const { source, target } of allEdges(file)) {
      for (const { node, port, handlePath } of [source, target]) {
        for (const holder of [node, port]) {
          const why = holder && dialect.whyUnroutable(holder.id, holder === node ? "node" : "port");
          if (!why || seen.has(holder)) continue;
          seen.add(holder);
          const at = "idAt" in holder ? holder.idAt : (holder.idPath ?? handlePath!);
          report({ at, message: `${quote(holder.id)} cannot be used as an id. ${why} Rename it.` });
        }
      }
    }
  },
};
