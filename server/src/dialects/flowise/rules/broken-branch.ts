import { reattachment } from "../../../contract/refs";
import { manualFix, type Report, type Rule } from "../../../contract/rule";
import type { Scope } from "../../../contract/scope";
import type { Graph, GraphNode } from "../../../graph/model";
import { downstreamOf, upstreamOf } from "../../../graph/traversal";
import { edgesAt } from "../../../graph/wiring";
import { quote } from "../../../text/wording";
import { groupBy } from "../../../util/collections";
import { branchCountOf, branchOf, HUMAN_INPUT } from "../agentflow/structure";
import { agentflowsIn, chatflowsIn, type FlowiseWorkflow } from "../model";

export const brokenBranch: Rule<FlowiseWorkflow> = {
  id: "broken-branch",
  severity: "error",
  docs: {
    summary: "An edge out of a Flowise decision does not follow its branch.",
    why: "For each output that is not taken, an Agentflow v2 skips the target of that output's first edge, and runs all else. So a second edge from one output runs on every branch, and a node that two outputs share is skipped whichever is taken. Among sequential agents, only the last edge of an output counts, and an output with none fails the run.",
    fix: "Give each output one edge, to a node of its own. Fan out or join after that node.",
    evidence: "Runs on a Flowise 3.1.4 server; `server/src/utils/buildAgentGraph.ts`.",
  },
  example: {
    dialect: "flowise",
    diff: `
 { "nodes": [{ "id": "ask_0", "type": "agentFlow", "data": { "name": "humanInputAgentflow" } }, { "id": "pay_0" }, { "id": "log_0" }],
   "edges": [{ "source": "ask_0", "sourceHandle": "ask_0-output-0", "target": "pay_0" },
-    { "source": "ask_0", "sourceHandle": "ask_0-output-0", "target": "log_0" }] }
+    { "source": "pay_0", "target": "log_0" }] }`,
  },
  checkWiring(file, report) {
    for (const scope of agentflowsIn(file)) {
      for (const node of scope.graph.nodes) if (branchCountOf(node) > 0) checkDecision(scope, node, report);
    }
    for (const { graph } of chatflowsIn(file)) {
      for (const node of graph.nodes.filter((each) => each.type?.startsWith("seqCondition") && !graph.idle.has(each))) {
        for (const port of node.outputs.filter((each) => !graph.wired.has(each) && each.title !== "End")) {
          report({
            at: port.path!,
            severity: "warning",
            message: `No edge leaves the output ${quote(port.id)} of ${quote(node.id)}, so the run fails when the condition chooses it. Connect it, to an End node if the run should stop there.`,
          });
        }
        for (const edges of groupBy(edgesAt(graph, node, "source"), ({ source }) => source.port).values()) {
          const second = edges.find(({ target }) => target.nodeId !== edges[0]!.target.nodeId);
          if (!second) continue;
          report({
            at: second.path,
            message: `The output ${quote(second.source.port!.id)} of ${quote(node.id)} has several edges, and Flowise follows only one of them. Fan out after the next node instead.`,
          });
        }
      }
    }
  },
};

function checkDecision(scope: Scope, decision: GraphNode, report: Report): void {
  const edges = edgesAt(scope.graph, decision, "source").filter(({ target }) => target.node);
  const firsts = new Map(Array.from(groupBy(edges, branchOf), ([branch, [first]]) => [branch, first!]));
  const skippers = groupBy([...firsts.values()], ({ target }) => target.node);
  for (const edge of edges) {
    const { path, source, target } = edge;
    const [branch, name] = [branchOf(edge), quote(target.nodeId!)];
    const output = `output ${branch} of ${quote(decision.id)}`;
    const first = branch === undefined ? undefined : firsts.get(branch)!;
    const rival = skippers.get(target.node!)?.find((each) => each !== first);
    if (!first) {
      // A handle that no anchor has is for `unknown-handle` to report.
      if (!source.port && decision.knownOutputs) continue;
      const last = quote(`${decision.id}-output-${branchCountOf(decision) - 1}`);
      report({
        at: path,
        message: `This edge belongs to no branch of ${quote(decision.id)}, so ${name} runs on all of them. The handle of the last branch is ${last}.`,
      });
    } else if (rival && (edge !== first || branchOf(rival)! < branch!)) {
      report({
        at: path,
        message: `${name} does not run when ${output} is taken, because output ${branchOf(rival)} leads there too, and Flowise skips the target of each output that is not taken. Put a node between.`,
      });
    } else if (first.target.node !== target.node) {
      report({
        at: path,
        message: `${name} runs even when ${output} is not taken, because Flowise gates only an output's first edge. Connect it after ${quote(first.target.nodeId!)} instead.`,
        fixes() {
          const before = first.target.node!;
          const isPlain =
            before.outputs.length === 1 &&
            branchCountOf(before) === 0 &&
            edgesAt(scope.graph, before, "target").length === 1;
          return isPlain && canRunLater(scope.graph, target.node!)
            ? [
                manualFix(`Run it after ${quote(before.id)}`, [
                  reattachment(scope, edge, "source", before, before.outputs[0]!.handle),
                ]),
              ]
            : [];
        },
      });
    }
  }
}

/** A later turn could put the node behind a pause, or change what a join below it waits for. */
function canRunLater(graph: Graph, node: GraphNode): boolean {
  const below = [node.id, ...downstreamOf(graph.edges, [node.id])].flatMap((id) => graph.nodesById.get(id) ?? []);
  const pauses = graph.nodes.filter(({ type }) => type === HUMAN_INPUT);
  const above = new Set(upstreamOf(graph.edges, [node.id]));
  return pauses.every(({ id }) => above.has(id)) && below.every((each) => edgesAt(graph, each, "target").length === 1);
}
