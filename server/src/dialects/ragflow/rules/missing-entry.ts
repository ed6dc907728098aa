import type { Rule } from "../../../contract/rule";
import { quote } from "../../../text/wording";
import type { RagflowWorkflow } from "../model";
import { ENTRY_IDS, isEntryId } from "../operators";

export const missingEntry: Rule<RagflowWorkflow> = {
  id: "missing-entry",
  severity: "error",
  docs: {
    summary: "A RAGFlow workflow has no node to start at.",
    why: "The engine starts an agent at the id `begin`, and an ingestion pipeline at the id `File`. It does not look for the operator.",
    fix: "Add a Begin or File node, or rename the one that is there.",
    evidence: "RAGFlow's `agent/canvas.py` and `rag/flow/pipeline.py`.",
  },
  example: {
    dialect: "ragflow",
    diff: `
 { "components": {
-  "start": { "obj": { "component_name": "Begin", "params": {} }, "downstream": [] }
+  "begin": { "obj": { "component_name": "Begin", "params": {} }, "downstream": [] }
 } }`,
  },
  checkWiring({ workflow: { graph, components, layout } }, report) {
    if (graph.nodes.length === 0 || [...graph.nodesById.keys(), ...components.keys()].some(isEntryId)) return;
    const entry = graph.nodes.find(({ type = "" }) => ENTRY_IDS.has(type));
    if (entry) {
      const id = quote(ENTRY_IDS.get(entry.type!)!);
      report({
        at: entry.idAt,
        message: `RAGFlow starts at the id ${id}, which no node has. Rename this node to ${id}.`,
      });
    } else {
      const at = [...graph.path, layout.canvasPath ? "nodes" : "components"];
      report({ at, message: 'There is no node to start at. Add a Begin node with the id "begin".' });
    }
  },
};
