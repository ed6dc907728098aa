import { manualFix, type Rule } from "../../../contract/rule";
import { Copy, replace } from "../../../syntax/changes";
import type { RagflowWorkflow } from "../model";
import { SYSTEM_VARIABLES } from "../variables";

export const importsEmpty: Rule<RagflowWorkflow> = {
  id: "imports-empty",
  severity: "info",
  docs: {
    summary: "RAGFlow's editor would import this file as an empty canvas.",
    why: "Import looks only for `graph` at the top level, and says nothing when it finds none. A bare graph, as exported up to v0.23, has no such key. A template is not reported: it keeps its graph under `dsl`, which is right for the server's template folder.",
    fix: "Wrap the graph in `graph`.",
    evidence: "A run of RAGFlow's `web/src/pages/agent/utils/dsl-bridge.ts`.",
  },
  example: {
    dialect: "ragflow",
    diff: `
-{ "nodes": [{ "id": "begin", "data": { "label": "Begin" } }], "edges": [] }
+{ "graph": { "nodes": [{ "id": "begin", "data": { "label": "Begin" } }], "edges": [] } }`,
  },
  checkGraph({ workflow: { layout, isLegacy } }, report) {
    if (isLegacy || layout.wrapping !== "bare") return;
    const dsl = { graph: new Copy([]), globals: SYSTEM_VARIABLES, variables: {} };
    report({
      at: { path: ["nodes"], part: "key" },
      message: 'This is a bare graph, which RAGFlow after v0.26.0 imports as an empty canvas. Put it under "graph".',
      fixes: () => [manualFix('Wrap the graph in "graph" for import', [replace([], dsl)])],
    });
  },
};
