// The nodes at which a run begins and ends.
import type { Rule } from "../../../contract/rule";
import { schemaErrors } from "../../../contract/shape";
import { EXTRA_START, MISSING_END, MISSING_START } from "../../../contract/shared-rules";
import type { Graph } from "../../../graph/model";
import { isWithin, type Place } from "../../../syntax/path";
import { quote } from "../../../text/wording";
import { type DifyFile, type DifyWorkflow, isTrigger, nodesOfType } from "../model";

export const missingStart: Rule<DifyWorkflow> = {
  ...MISSING_START,
  checkGraph(file, report) {
    const graph = legibleGraphIn(file);
    if (!graph || graph.nodes.some(({ isEntry }) => isEntry)) return;
    const wanted = file.workflow.mode === "pipeline" ? '"datasource"' : '"start"';
    report({
      at: listOf(graph),
      message: `There is no ${wanted} node, so no run starts. Add one, and connect it to the first step.`,
    });
  },
};

export const extraStart: Rule<DifyWorkflow> = {
  ...EXTRA_START,
  checkGraph({ workflow }, report) {
    for (const graph of workflow.graphs) {
      const [first, ...others] = nodesOfType(graph, "start");
      const trigger = graph.nodes.find(isTrigger);
      if (first && trigger) {
        report({
          at: first.idAt,
          message: `Dify refuses to import a "start" node beside the trigger ${quote(trigger.id)}. Delete one of them.`,
          related: [{ at: trigger.idAt, message: "This is the trigger." }],
        });
      }
      for (const { id, idAt } of others) {
        const message = `${quote(id)} is a second "start" node, and only the first runs. Delete one of them.`;
        report({ at: idAt, severity: "warning", message });
      }
    }
  },
};

export const missingEnd: Rule<DifyWorkflow> = {
  ...MISSING_END,
  checkGraph(file, report) {
    const graph = legibleGraphIn(file);
    const { mode } = file.workflow;
    if (!graph || !mode) return;
    const type = { workflow: "end", chatflow: "answer", pipeline: "knowledge-index" }[mode];
    const ends = nodesOfType(graph, type);
    if (mode === "pipeline" && ends.length === 0) {
      const message = `Dify refuses to import a pipeline without a ${quote(type)} node. Add one after the last step.`;
      report({ at: listOf(graph), message });
      return;
    }
    // A trigger has no caller to give outputs to, and the end of the other mode has a rule of its own.
    const isExcused = graph.nodes.some((node) => isTrigger(node) || (node.type !== type && ENDS.has(node.type)));
    if (isExcused || ends.some((node) => !graph.idle.has(node))) return;
    report({
      at: ends[0]?.idAt ?? listOf(graph),
      severity: "warning",
      message: `No run reaches a node of the kind ${quote(type)}, so each reports success and gives nothing. ${ends[0] ? "Connect this one." : "Add one after the last step."}`,
    });
  },
};

const ENDS = new Set<unknown>(["end", "answer"]);

/** The graph, unless the node that seems to be absent may only be malformed, or an edge to it astray. */
function legibleGraphIn(file: DifyFile): Graph | undefined {
  const [graph] = file.workflow.graphs;
  const isMalformed = graph && schemaErrors(file).some(({ path }) => isWithin(graph.nodesPath!, path));
  const isAstray = graph?.edges.some(({ source, target }) => !source.node || !target.node);
  return isMalformed || isAstray || graph?.nodes.some(({ type, role }) => !type && role !== "note") ? undefined : graph;
}

function listOf({ nodesPath }: Graph): Place {
  return { path: nodesPath!, part: "key" };
}
