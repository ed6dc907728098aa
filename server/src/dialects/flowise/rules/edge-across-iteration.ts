import { disconnection, reattachment } from "../../../contract/refs";
import { manualFix, type Rule, unsafeFix } from "../../../contract/rule";
import { opposite, portsOn } from "../../../graph/model";
import { edgesAt, edgesJoining } from "../../../graph/wiring";
import { quote } from "../../../text/wording";
import { standInFor } from "../agentflow/run";
import { crossesIteration, iterationOf } from "../agentflow/structure";
import { agentflowsIn, type FlowiseWorkflow } from "../model";

export const edgeAcrossIteration: Rule<FlowiseWorkflow> = {
  id: "edge-across-iteration",
  severity: "error",
  docs: {
    summary: "An edge of a Flowise agentflow joins a node inside an iteration to one outside it.",
    why: "The body of an iteration runs as a flow of its own. An edge that leaves it delivers nothing, and its target waits for ever. An edge that enters it runs its target once more, outside the iteration and with no item.",
    fix: "Attach the edge to the iteration itself.",
    evidence: "Runs on a Flowise 3.1.4 server.",
  },
  example: {
    dialect: "flowise",
    diff: `
 { "nodes": [{ "id": "each_0", "type": "iteration", "data": { "name": "iterationAgentflow" } },
     { "id": "ask_0", "parentNode": "each_0" }, { "id": "reply_0" }],
-  "edges": [{ "source": "ask_0", "target": "reply_0" }] }
+  "edges": [{ "source": "each_0", "target": "reply_0" }] }`,
  },
  checkWiring(file, report) {
    for (const scope of agentflowsIn(file)) {
      const { graph } = scope;
      for (const edge of graph.edges.filter((each) => crossesIteration(graph, each))) {
        const [source, target] = [edge.source.node!, edge.target.node!];
        const around = standInFor(graph, source, iterationOf(graph, target));
        const [side, iteration] = around
          ? (["source", around] as const)
          : (["target", iterationOf(graph, target)!] as const);
        const isOwn = iteration === edge[opposite(side)].node;
        const effect = around
          ? `leaves ${quote(iteration.id)} from inside, so ${quote(target.id)} waits for it in vain`
          : `enters ${quote(iteration.id)} from outside, so ${quote(target.id)} also runs with no item`;
        // Outside the iteration, a node that also waits for one inside never has all its inputs.
        const isHarmless = !around && edgesAt(graph, target, "target").some((each) => !crossesIteration(graph, each));
        report({
          at: edge.path,
          severity: isHarmless ? "info" : undefined,
          message: `This edge ${isHarmless ? `enters ${quote(iteration.id)} from outside, and does nothing` : effect}. ${isOwn ? "Remove it: the body needs no edge to its iteration." : "Attach it to the iteration itself."}`,
          fixes() {
            const port = portsOn(iteration, side)[0];
            const moved = { ...edge, [side]: { nodeId: iteration.id, handle: port?.handle } };
            if (isOwn || edgesJoining(graph, moved).length > 0)
              return [unsafeFix("Remove this edge", [disconnection(scope, edge)])];
            return port
              ? [
                  manualFix(`Attach it to ${quote(iteration.id)}`, [
                    reattachment(scope, edge, side, iteration, port.handle),
                  ]),
                ]
              : [];
          },
        });
      }
    }
  },
};
