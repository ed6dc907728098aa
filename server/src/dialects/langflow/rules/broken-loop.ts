import type { FindingDraft, Rule } from "../../../contract/rule";
import { scopesOf } from "../../../contract/scope";
import type { Graph, GraphNode } from "../../../graph/model";
import { reachedFrom } from "../../../graph/order";
import { edgesAt } from "../../../graph/wiring";
import { quote } from "../../../text/wording";
import { isLoop } from "../component";
import type { LangflowWorkflow } from "../read";
import { fedBy, MAX_SEARCHES, neighbours, severityIn } from "../run";

export const brokenLoop: Rule<LangflowWorkflow> = {
  id: "broken-loop",
  severity: "error",
  docs: {
    summary: "The edges of a Langflow Loop do not lead from its `item` output back to `item`.",
    why: "With no edge back, the body runs once or not at all, and `done` never has its results. The editor refuses to build a flow in which the edge back comes from outside the body.",
    fix: "Connect `item` to the first node of the body, and the last node back to `item`.",
    evidence:
      "Langflow 1.6.4, `lfx/components/logic/loop.py`; 1.10.2, `lfx/base/flow_controls/loop_utils.py`; `validateEdge` in `frontend/src/utils/reactflowUtils.ts`.",
  },
  example: {
    dialect: "langflow",
    diff: `
 { "nodes": [{ "id": "Parser-b2" }, { "id": "LoopComponent-a1", "data": { "type": "LoopComponent",
     "node": { "outputs": [{ "name": "item", "allows_loop": true }] } } }],
   "edges": [
+    { "source": "Parser-b2", "target": "LoopComponent-a1", "data": { "targetHandle": { "name": "item" } } },
     { "source": "LoopComponent-a1", "target": "Parser-b2", "data": { "sourceHandle": { "name": "item" } } }] }`,
  },
  checkWiring(file, report) {
    for (const { graph } of scopesOf(file)) {
      // An edge that has gone astray may be the one that was meant to close the loop.
      if (graph.edges.some(({ source, target }) => !source.node || !target.node)) continue;
      const loops = graph.nodes.filter(({ type, inputs }) => isLoop(type) && inputs.some(({ id }) => id === "item"));
      for (const [index, loop] of loops.entries()) {
        const finding = examine(graph, loop, index < MAX_SEARCHES);
        if (finding) report({ ...finding, severity: severityIn(file, loop) });
      }
    }
  },
};

function examine(graph: Graph, loop: GraphNode, maySearch: boolean): FindingDraft | undefined {
  const [outgoing, incoming] = [edgesAt(graph, loop, "source"), edgesAt(graph, loop, "target")];
  if (outgoing.some(({ source }) => !source.port) || incoming.some(({ target }) => !target.port)) return undefined;
  const returning = incoming.filter(({ target }) => target.handle === "item");
  if (returning.length === 0) {
    if (outgoing.length === 0) return undefined;
    return {
      at: loop.inputs.find(({ id }) => id === "item")!.path!,
      message: `No edge leads back to "item" of ${quote(loop.id)}, so it does not loop. Connect the last node of its body there.`,
    };
  }
  if (!maySearch) return undefined;
  const after = neighbours(graph, "source");
  const body = reachedFrom(fedBy(graph, loop, "item"), (node) => (node === loop ? [] : after(node)));
  const stray = returning.find(({ source }) => !body.has(source.node!));
  return (
    stray && {
      at: stray.path,
      message: `This edge leads back to ${quote(loop.id)}, but no edges lead from its "item" to ${quote(stray.source.nodeId!)}. Complete the loop.`,
      related: [{ at: loop.idAt, message: "This is the Loop." }],
    }
  );
}
