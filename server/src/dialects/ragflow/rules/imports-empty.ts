import { manualFix, type Rule } from "../../../contract/rule";
import { Copy, replace } from "../../../syntax/changes";
import type { RagflowWorkflow } from "../model";
import { SYSTEM_VARIABLES } from "../variables";

export const importsEmpty: Rule<RagflowWorkflow> = {
  id: "imports-empty",
  severity: "info",
  docs: {
    summary: "RAGFlow's editor would import this file as an empty canvas.",
    why: "Import looks only for `graph` at the top level, and says nothing when it finds none. A template keeps it under `dsl`, which is right for the server's template folder. A bare graph, as exported up to v0.23, has no `graph` key.",
    fix: "To import the file, unwrap the template or wrap the graph. Unwrapping drops the title, description and avatar, so it is never automatic.",
    evidence: "A run of RAGFlow's `web/src/pages/agent/utils/dsl-bridge.ts`.",
  },
  example: {
    dialect: "ragflow",
    diff: `
-{ "title": "Greeter", "dsl":
 { "graph": { "nodes": [{ "id": "begin", "data": { "label": "Begin" } }], "edges": [] },
   "globals": { "sys.query": "" } }
-}`,
  },
  checkGraph({ workflow: { layout, isLegacy } }, report) {
    if (isLegacy || !layout.canvasPath) return;
    if (layout.wrapping === "template") {
      report({
        at: { path: layout.path, part: "key" },
        message:
          "This is a template. The server loads it, but the editor would import it as an empty canvas unless it is unwrapped.",
        fixes: () => [
          manualFix('Unwrap the template for import, which loses its title and all else outside "dsl"', [
            replace([], new Copy(layout.path)),
          ]),
        ],
      });
    } else if (layout.wrapping === "bare") {
      const dsl = { graph: new Copy([]), globals: SYSTEM_VARIABLES, variables: {} };
      report({
        at: { path: ["nodes"], part: "key" },
        message: 'This is a bare graph, which RAGFlow after v0.26.0 imports as an empty canvas. Put it under "graph".',
        fixes: () => [manualFix('Wrap the graph in "graph" for import', [replace([], dsl)])],
      });
    }
  },
};
