import { disconnection, reattachment } from "../../../contract/refs";
import { manualFix, type Rule, unsafeFix } from "../../../contract/rule";
import { scopesOf } from "../../../contract/scope";
import { isEmpty } from "../../../syntax/value";
import { quote } from "../../../text/wording";
import { groupBy } from "../../../util/collections";
import { isAnchor, mirrorsIn, mirrorText } from "../mirrors";

export const unusedEdge: Rule = {
  id: "unused-edge",
  severity: "warning",
  docs: {
    summary: "An edge of a Flowise chatflow is drawn, but the input that it enters does not name its source.",
    why: "The server takes a connected value from `{{id.data.instance}}` in the node's `inputs`. The edge alone only sets the order of the nodes.",
    fix: "Write the connection into the input, or remove the edge.",
    evidence: "Flowise's `server/src/utils/index.ts`.",
  },
  example: {
    dialect: "flowise",
    diff: `
 { "nodes": [{ "id": "chat_0" }, { "id": "chain_0", "data": {
     "inputAnchors": [{ "id": "chain_0-input-model-Model", "name": "model" }],
-    "inputs": { "model": "" } } }],
+    "inputs": { "model": "{{chat_0.data.instance}}" } } }],
   "edges": [{ "source": "chat_0", "target": "chain_0", "targetHandle": "chain_0-input-model-Model" }] }`,
  },
  checkWiring(file, report) {
    for (const scope of scopesOf(file)) {
      for (const [node, edges] of groupBy(scope.graph.edges, ({ target }) => target.node)) {
        const recorded = new Set(mirrorsIn(node).map(({ input, sourceId }) => `${input} ${sourceId}`));
        for (const edge of edges) {
          const { path, source, target } = edge;
          const [sourceId, port] = [source.node?.id, target.port];
          if (sourceId === undefined || !port || !isAnchor(port) || recorded.has(`${port.id} ${sourceId}`)) continue;
          report({
            at: path,
            message: `Nothing passes along this edge, because the input ${quote(port.id)} of ${quote(node.id)} lacks ${quote(mirrorText(sourceId))}. Add that, or remove the edge.`,
            fixes() {
              const writing = reattachment(scope, edge, "target", node);
              const held = node.settings.find(({ name }) => name === port.id)?.value;
              const isFree = isEmpty(held) || Array.isArray(held);
              return [
                ...(isFree ? [unsafeFix("Write the connection into the input", [writing])] : []),
                ...(edge.isNeeded || port.spec?.required
                  ? []
                  : [manualFix("Remove this edge", [disconnection(scope, edge)])]),
              ];
            },
          });
        }
      }
    }
  },
};
