// Faults that several formats have, and that each finds in its own way. A format adds its checks to one of these.
import type { Rule } from "./rule";

type RuleHeading = Pick<Rule, "id" | "severity" | "docs" | "example">;

export const MISSING_START: RuleHeading = {
  id: "missing-start",
  severity: "error",
  docs: {
    summary: "A workflow has no start node that the engine can use.",
    why: "Every run is refused. A Flowise Agentflow v2 needs a Start whose input type is set, and sequential agents need a Start too. Dify begins at a `start` node, a trigger or a data source.",
    fix: "Add a start node, and connect it to the first step.",
    evidence:
      "Runs on a Flowise 3.1.4 server; `server/src/utils/buildAgentGraph.ts`. Runs of Dify's engine, graphon 0.7.0.",
  },
  example: {
    dialect: "flowise",
    diff: `
 { "edges": [], "nodes": [{ "id": "startAgentflow_0", "type": "agentFlow", "data": { "name": "startAgentflow",
-  "inputs": {} } }] }
+  "inputs": { "startInputType": "chatInput" } } }] }`,
  },
};

export const EXTRA_START: RuleHeading = {
  id: "extra-start",
  severity: "error",
  docs: {
    summary: "A workflow has more places to start than its application allows.",
    why: "A Flowise Agentflow v2 begins at every node that no edge enters, and is refused if there are two. So one forgotten node stops the whole flow. Sequential agents are refused with two Start nodes. Dify refuses to import a `start` node beside a trigger, and runs only one of two `start` nodes.",
    fix: "Connect the node, or delete it.",
    evidence:
      "Runs on a Flowise 3.1.4 server; `server/src/utils/buildAgentGraph.ts`. Dify's `api/services/workflow_service.py`.",
  },
  example: {
    dialect: "flowise",
    diff: `
 { "nodes": [{ "id": "start_0", "type": "agentFlow", "data": { "name": "startAgentflow" } }, { "id": "reply_0" }],
-  "edges": [] }
+  "edges": [{ "source": "start_0", "target": "reply_0" }] }`,
  },
};

export const MISSING_END: RuleHeading = {
  id: "missing-end",
  severity: "error",
  docs: {
    summary: "A workflow has no node at which a run can end.",
    why: "In a chatflow, Flowise looks for a chain, an agent or an engine that edges enter and none leaves, and refuses every run without one. A flow that ends at a vector store is for upserts, and is accepted. Sequential agents need an End or a Loop. Dify refuses to import a pipeline without a `knowledge-index` node. A Dify app that reaches no `end` or `answer` runs and gives nothing, which is a warning.",
    fix: "Add the node that ends the workflow, and connect the others to it.",
    evidence:
      "Runs on a Flowise 3.1.4 server; `server/src/utils/buildAgentGraph.ts`. Runs of Dify's engine, graphon 0.7.0; its `rag_pipeline_dsl_service.py`.",
  },
  example: {
    dialect: "flowise",
    diff: `
 { "edges": [], "nodes": [{ "id": "answer_0", "data": { "name": "customFunction",
-  "outputs": { "output": "output" } } }] }
+  "outputs": { "output": "EndingNode" } } }] }`,
  },
};

export const BROKEN_CONTAINER: RuleHeading = {
  id: "broken-container",
  severity: "error",
  docs: {
    summary: "An iteration or a loop has no start, cannot go through its rounds, or its boundary is not respected.",
    why: "An edge can join only nodes with the same parent. RAGFlow enters a container at its `IterationItem` or `LoopItem` child, and leaves by the container's own edges. Its Python engine stops at a container that is empty or is the last node of another, and runs no round of a Loop that has no count or no condition. The Go engine's `Parallel` is an Iteration that needs no start. Dify enters at `start_node_id`, runs whatever edges lead to from there in each round, and knows the children by their `iteration_id` or `loop_id`.",
    fix: "Give the container one start node, and connect outer nodes to the container, not to its children.",
    evidence:
      "RAGFlow's `agent/canvas.py`, `agent/component/loopitem.py`, `internal/agent/dsl/normalize.go` and `web/src/pages/agent/hooks.tsx`. Runs of Dify's engine, graphon 0.7.0.",
  },
  example: {
    dialect: "ragflow",
    diff: `
 { "graph": { "nodes": [
   { "id": "Loop:Retry", "data": { "label": "Loop" } },
+  { "id": "LoopItem:Start", "parentId": "Loop:Retry", "data": { "label": "LoopItem" } },
   { "id": "Agent:Try", "parentId": "Loop:Retry", "data": { "label": "Agent" } }] } }`,
  },
};

export const UNDECLARED_OUTPUT: RuleHeading = {
  id: "undeclared-output",
  severity: "hint",
  docs: {
    summary: "A reference names an output that its node does not seem to have.",
    why: "RAGFlow fills in empty text and says nothing. Its files do not declare every output, so this is reported only for the entry node and for forms, and where the name looks like a typo. Dify treats the reference as a dead one. That is an error for `start` and `code` nodes, which declare all their outputs, and a warning for the kinds whose outputs are built in.",
    fix: "Use the output that was meant, or declare it on the node.",
    evidence: "RAGFlow's `agent/component/base.py` and `agent/canvas.py`. Runs of Dify's engine, graphon 0.7.0.",
  },
  example: {
    dialect: "ragflow",
    diff: `
 { "components": {
   "begin": { "obj": { "component_name": "Begin", "params": { "inputs": { "topic": {} } } } },
   "Message:Reply": { "obj": { "component_name": "Message", "params": {
-    "content": ["On {begin@subject}:"]
+    "content": ["On {begin@topic}:"]
   } } } } }`,
  },
};
