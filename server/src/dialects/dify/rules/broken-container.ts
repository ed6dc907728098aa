import { asId } from "../../../contract/ids";
import { disconnection, reattachment } from "../../../contract/refs";
import { type Fix, manualFix, type Report, type Rule, unsafeFix } from "../../../contract/rule";
import { type Scope, scopesOf } from "../../../contract/scope";
import { BROKEN_CONTAINER } from "../../../contract/shared-rules";
import { type GraphEdge, type GraphNode, opposite } from "../../../graph/model";
import { edgesAt } from "../../../graph/wiring";
import { set } from "../../../syntax/changes";
import { quote } from "../../../text/wording";
import { childrenIn, flowOf, startOf } from "../flow";
import { kindOf } from "../kinds";
import { dataOf, dataPath, type DifyWorkflow, isContainerType, MEMBERSHIP } from "../model";
import { comesBefore, isInside } from "../run";
import { outputsOf } from "../variables";

export const brokenContainer: Rule<DifyWorkflow> = {
  ...BROKEN_CONTAINER,
  checkGraph(file, report) {
    for (const scope of scopesOf(file)) {
      const { nodes, edges } = scope.graph;
      for (const node of nodes) {
        if (node.role === "container") checkStart(scope, node, report);
        if (node.role !== "note") checkMembership(scope, node, report);
      }
      for (const edge of edges) checkEdge(scope, edge, report);
    }
  },
};

/** In old files the start is an ordinary child, and the editor adds a marker. */
function checkStart({ graph }: Scope, container: GraphNode, report: Report): void {
  const [start, children = []] = [startOf(graph, container), childrenIn(graph).get(container)];
  if (start ? children.includes(start) : typeof dataOf(container).start_node_id !== "string") return;
  const at = dataPath(container, "start_node_id");
  const marker = children.find(({ type }) => type === `${container.type}-start`);
  const fact = start ? `begins at ${quote(start.id)}, which is not inside it` : "begins at no node that exists";
  report({
    at,
    severity: graph.idle.has(container) ? "hint" : undefined,
    message: `${quote(container.id)} ${fact}, so its rounds fail. Name its "${container.type}-start" node here.`,
    fixes: () => (marker ? [unsafeFix(`Begin at ${quote(marker.id)}`, [set(at, marker.id)])] : []),
  });
}

function checkMembership({ graph }: Scope, node: GraphNode, report: Report): void {
  const container = flowOf(graph).containerOf(node);
  const warn = (message: string, fixes: Fix[] = []): void =>
    report({ at: node.idAt, severity: "warning", message: `${quote(node.id)} ${message}`, fixes: () => fixes });
  if (!container) {
    if (node.type === "loop-end" && !node.parent) warn("lies in no loop, so it ends nothing. Move it into one.");
    return;
  }
  const { id, type } = container;
  if (!isContainerType(type)) {
    if (type) warn(`has the parent ${quote(id)}, which is neither an iteration nor a loop. Remove its "parentId".`);
  } else if (!node.parent) {
    warn(`runs inside ${quote(id)}, but the editor draws it outside. Give it that "parentId".`, [
      unsafeFix('Add "parentId"', [set([...node.path, "parentId"], id)]),
    ]);
  } else if (node.type !== `${type}-start` && asId(dataOf(node)[MEMBERSHIP[type].idKey]) !== id) {
    const { idKey } = MEMBERSHIP[type];
    const goesStale = type === "loop" && (outputsOf(node).size > 0 || kindOf(node).isOpen);
    const effect = goesStale
      ? "its outputs are kept from one round to the next"
      : `it is left out when the editor runs that ${type} on its own`;
    report({
      at: dataPath(node, idKey),
      severity: goesStale ? "warning" : "info",
      message: `${quote(node.id)} lies in ${quote(id)}, but its ${quote(idKey)} does not say so, and ${effect}. Set it.`,
      fixes: () => [unsafeFix(`Set ${quote(idKey)}`, [set(dataPath(node, idKey), id)])],
    });
  }
}

function checkEdge(scope: Scope, edge: GraphEdge, report: Report): void {
  const { graph } = scope;
  const { containerOf } = flowOf(graph);
  const [source, target] = [edge.source.node, edge.target.node];
  if (!source || !target || containerOf(source) === containerOf(target)) return;
  // A parent that is missing, or is no container, is the fault to mend.
  if ([source, target].some((node) => node.parent && containerOf(node)?.role !== "container")) return;
  const around = containerOf(source);
  const side = around && !isInside(graph, target, around) ? "source" : "target";
  const container = containerOf(edge[side].node!)!;
  const other = edge[opposite(side)].node!;
  const effect =
    side === "source"
      ? `leaves ${quote(container.id)} from inside, so ${quote(target.id)} runs in every round, or waits for ever`
      : `enters ${quote(container.id)} from outside, so ${quote(target.id)} runs outside the rounds, or waits for ever`;
  const isOwn = other === container;
  report({
    at: edge.path,
    severity: graph.idle.has(source) && graph.idle.has(target) ? "hint" : undefined,
    message: `This edge ${effect}. ${isOwn ? "Remove it: a body needs no edge to its container." : "Attach it to the container itself."}`,
    fixes() {
      const isJoined = edgesAt(graph, container, side).some((each) => each[opposite(side)].node === other);
      if (isOwn || isJoined) return [unsafeFix("Remove this edge", [disconnection(scope, edge)])];
      const wouldLoop = side === "source" ? comesBefore(graph, other, container) : comesBefore(graph, container, other);
      if (wouldLoop || containerOf(container) !== containerOf(other)) return [];
      return [manualFix(`Attach it to ${quote(container.id)}`, [reattachment(scope, edge, side, container, side)])];
    },
  });
}
