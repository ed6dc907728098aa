import { disconnection } from "../../../contract/refs";
import { manualFix, type Report, type Rule } from "../../../contract/rule";
import { BROKEN_CONTAINER } from "../../../contract/shared-rules";
import type { GraphNode } from "../../../graph/model";
import { isEmpty } from "../../../syntax/value";
import { quote } from "../../../text/wording";
import { groupBy } from "../../../util/collections";
import type { RagflowFile, RagflowWorkflow } from "../model";
import { CONTAINER_STARTS, operatorFor } from "../operators";
import { flowOf, type Station } from "../run/flow";

/** From each operator that works only inside a container to that container. */
const HOMES = new Map([
  ...Array.from(CONTAINER_STARTS, ([home, start]) => [start, home] as const),
  ["ExitLoop", "Loop"],
]);

export const brokenContainer: Rule<RagflowWorkflow> = {
  ...BROKEN_CONTAINER,
  checkWiring(file, report) {
    const { graph, isLegacy } = file.workflow;
    if (isLegacy) return;
    const children = groupBy(graph.nodes, ({ parent }) => parent?.id);
    for (const node of graph.nodesById.values()) {
      checkStart(node, children.get(node.id) ?? [], report);
      checkParent(node, node.parent && graph.nodesById.get(node.parent.id), report);
    }
    if (children.size > 0) checkEdges(file, report);
    const flow = flowOf(file.workflow);
    if (!flow || flow.isForGo || flow.hasStrayLinks) return;
    for (const station of flow.stations.values()) {
      const message = station.start && flow.reached.has(station.node) ? whyNoRounds(station, station.start) : undefined;
      if (message) report({ at: station.node.idAt, severity: "warning", message });
    }
  },
};

function whyNoRounds({ node, step, values, exits, container }: Station, start: Station): string | undefined {
  const [id, engine] = [quote(node.id), "the Python engine"];
  if (start.successors.length === 0)
    return `Nothing follows ${quote(start.node.id)}, so ${engine} stops inside ${id}. Connect the first node of a round to it.`;
  if (container && exits[0]!.length === 0)
    return `Nothing follows ${id}, so ${engine} stops there in the first round of ${quote(container.node.id)}. Add a node after it.`;
  if (step.operator !== "Loop") return undefined;
  const { maximum_loop_count: count = 0, loop_termination_condition: tests, logical_operator: joint = "and" } = values;
  if (typeof count !== "number" || count <= 0)
    return `${id} has no "maximum_loop_count" above 0, so ${engine} runs no round. Give it a number.`;
  if (joint !== "and" || !isEmpty(tests)) return undefined;
  return `${id} has no "loop_termination_condition", which ${engine} takes as met before the first round. Add one, or set "logical_operator" to "or".`;
}

function checkStart({ id, idAt, type = "" }: GraphNode, children: readonly GraphNode[], report: Report): void {
  const start = CONTAINER_STARTS.get(type);
  if (start === undefined) return;
  const [first, ...others] = children.filter((child) => child.type === start);
  if (!first)
    report({ at: idAt, message: `${quote(id)} has no ${start} child, so the engine cannot enter it. Add one.` });
  for (const other of others) {
    report({
      at: other.idAt,
      severity: "warning",
      message: `${quote(id)} has more than one ${start}, and only one is run. Delete this one.`,
    });
  }
}

function checkParent(
  { id, idAt, type = "", parent }: GraphNode,
  container: GraphNode | undefined,
  report: Report,
): void {
  if (parent && !container) return;
  const home = HOMES.get(type);
  if (parent && container?.role !== "container") {
    report({
      at: parent.path,
      message: `${quote(parent.id)} is not an Iteration or a Loop, so it cannot contain ${quote(id)}. Name a container, or remove the field.`,
    });
  } else if (home !== undefined && operatorFor(container?.type ?? "") !== home) {
    report({
      at: idAt,
      severity: "warning",
      message: `${quote(id)} works only inside a node of type ${quote(home)}. Move it into one.`,
    });
  }
}

function checkEdges(file: RagflowFile, report: Report): void {
  const { graph } = file.workflow;
  const homeOf = ({ parent }: GraphNode): GraphNode | undefined => parent && graph.nodesById.get(parent.id);
  for (const edge of graph.edges) {
    const [from, to] = [edge.source.node, edge.target.node];
    if (edge.owns || !from || !to || to.type === "Placeholder" || homeOf(from) === homeOf(to)) continue;
    // With its start folded away, a Parallel leads to its own children.
    if (from.type === "Parallel" && homeOf(to) === from) continue;
    const container = (homeOf(from) ?? homeOf(to))!.id;
    report({
      at: edge.path,
      message: `The edge from ${quote(from.id)} to ${quote(to.id)} crosses the boundary of ${quote(container)}. Connect the container itself instead.`,
      fixes: () => (edge.isNeeded ? [] : [manualFix("Remove the edge", [disconnection({ file, graph }, edge)])]),
    });
  }
}
