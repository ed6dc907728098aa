import type { GraphNode } from "./model";

export type Successors = (node: GraphNode) => readonly GraphNode[];

/** The `starts`, and every node that they lead to. */
export function reachedFrom(starts: Iterable<GraphNode>, successorsOf: Successors): Set<GraphNode> {
  const reached = new Set(starts);
  for (const node of reached) for (const next of successorsOf(node)) reached.add(next);
  return reached;
}

/** Tells whether one node leads to another. One walk numbers the nodes, which answers most questions with no search. */
export class Order {
  private readonly visits = new Map<GraphNode, { entered: number; left: number }>();
  private hasCycle = false;

  constructor(
    nodes: Iterable<GraphNode>,
    private readonly successorsOf: Successors,
  ) {
    let clock = 0;
    const stack: { node: GraphNode; pending: GraphNode[] }[] = [];
    const enter = (node: GraphNode): void => {
      this.visits.set(node, { entered: clock++, left: Infinity });
      stack.push({ node, pending: [...successorsOf(node)] });
    };
    for (const root of nodes) {
      if (!this.visits.has(root)) enter(root);
      for (let frame = stack.at(-1); frame; frame = stack.at(-1)) {
        const next = frame.pending.pop();
        if (!next) this.visits.get(stack.pop()!.node)!.left = clock++;
        else if (!this.visits.has(next)) enter(next);
        else if (this.visits.get(next)!.left === Infinity) this.hasCycle = true;
      }
    }
  }

  /** Whether one step or more lead from `earlier` to `later`. */
  leadsTo(earlier: GraphNode, later: GraphNode): boolean {
    const goal = this.visits.get(later);
    if (!goal || !this.visits.has(earlier)) return false;
    const pending = new Set(this.successorsOf(earlier));
    for (const node of pending) {
      const { entered, left } = this.visits.get(node)!;
      if (entered <= goal.entered && goal.left <= left) return true;
      // Without cycles, the walk leaves a node only after all that it leads to.
      if (this.hasCycle || left > goal.left) for (const next of this.successorsOf(node)) pending.add(next);
    }
    return false;
  }
}
