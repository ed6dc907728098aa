import type { Graph, GraphNode, Group, Point } from "../../graph/model";

/** Matching nodes to groups compares every pair, and no one draws more than this. */
const MAX_GROUPS = 200;

/** A node's corner may stick out of its group a little. */
const INSET = 20;

const areaOf = ({ size }: Group): number => size.width * size.height;

function covers({ position, size }: Group, { x, y }: Point): boolean {
  return x >= position.x && x <= position.x + size.width && y >= position.y && y <= position.y + size.height;
}

/** The smallest group around each node, and around each group that has a node in it. */
export function groupsAround({ nodes, groups = [] }: Graph): Map<GraphNode | Group, Group> {
  const smallFirst = groups.slice(0, MAX_GROUPS).sort((a, b) => areaOf(a) - areaOf(b));
  const around = new Map<GraphNode | Group, Group>();
  for (const node of nodes) {
    const { position, parent } = node;
    if (!position || parent) continue;
    const group = smallFirst.find((each) => covers(each, { x: position.x + INSET, y: position.y + INSET }));
    if (group) around.set(node, group);
  }
  const used = new Set(around.values());
  smallFirst.forEach((group, index) => {
    const { position, size } = group;
    const corner = { x: position.x + size.width - INSET, y: position.y + size.height - INSET };
    const outer = smallFirst.slice(index + 1).find((each) => covers(each, position) && covers(each, corner));
    if (!outer || !used.has(group)) return;
    around.set(group, outer);
    used.add(outer);
  });
  return around;
}
