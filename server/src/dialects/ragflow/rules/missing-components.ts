import { type Fix, manualFix, type Rule } from "../../../contract/rule";
import { set } from "../../../syntax/changes";
import { isEmpty } from "../../../syntax/value";
import { buildComponent } from "../build";
import { spreadsErrors } from "../drift/spreads-errors";
import { isRun, type RagflowFile, type RagflowWorkflow } from "../model";
import { RUN_LISTS } from "../run-state";
import { flowOf } from "../run/flow";

export const missingComponents: Rule<RagflowWorkflow> = {
  id: "missing-components",
  severity: "info",
  docs: {
    summary: "A RAGFlow file holds only the canvas, so the engine cannot run it as it is.",
    why: "The engine runs `components`. The editor's exports up to v0.26.0 leave them out, and importing builds them again. A file that goes to the server through its API gets no such help.",
    fix: "Import the file in the editor and save it, or build the components: `flowsift export --context prompt` prints the file with them.",
    evidence: "RAGFlow's `agent/canvas.py` and `web/src/pages/agent/utils/dsl-bridge.ts`.",
  },
  example: {
    dialect: "ragflow",
    diff: `
 { "graph": { "nodes": [{ "id": "begin", "data": { "label": "Begin" } }], "edges": [] },
+  "components": { "begin": { "obj": { "component_name": "Begin", "params": {} }, "downstream": [] } },
   "globals": { "sys.query": "" } }`,
  },
  checkGraph(file, report) {
    const { layout, graph, isLegacy } = file.workflow;
    if (layout.hasComponents || graph.nodes.length === 0) return;
    const cure = isLegacy
      ? "Import it in the version of RAGFlow that wrote it."
      : "Import it in the editor, or build them with `flowsift export --context prompt`.";
    report({
      at: { path: layout.wrapping === "bare" ? ["nodes"] : graph.path, part: "key" },
      message: `The file has a canvas but no "components", so RAGFlow cannot run it if it is sent through the API. ${cure}`,
      fixes: () => building(file),
    });
  },
};

function building(file: RagflowFile): Fix[] {
  const { workflow } = file;
  const { layout, graph, steps } = workflow;
  // An error on the canvas would only be repeated in the components.
  const isSound = flowOf(workflow)?.hasStrayLinks === false && !spreadsErrors(file, graph.path);
  if (!isSound || layout.wrapping === "bare" || !isEmpty(layout.dsl.components)) return [];
  const build = (): Fix["steps"] => {
    const entries = [...steps.values()]
      .filter(isRun)
      .map((step) => [step.node.id, buildComponent(workflow, step)] as const);
    const lists = RUN_LISTS.filter((key) => !(key in layout.dsl)).map((key) => set([...layout.path, key], []));
    return [set([...layout.path, "components"], Object.fromEntries(entries)), ...lists];
  };
  return [manualFix("Build the components from the canvas", build)];
}
