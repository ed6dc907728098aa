import { nodeRef } from "../../../contract/refs";
import { type Rule, unsafeFix } from "../../../contract/rule";
import { freePosition } from "../../../contract/writing/positions";
import type { GraphNode } from "../../../graph/model";
import { quote } from "../../../text/wording";

/** The least that the editor draws, for a node that does not say. */
const SMALLEST = { width: 300, height: 200 };

/** No node is larger, so two that overlap have their corners in the same or neighbouring cells. */
const CELL = 1000;
const ROWS = 4096;

/** A cell this full is covered many times over, and looking through more would take quadratic time. */
const CROWDED = 200;

interface Box {
  node: GraphNode;
  x: number;
  y: number;
  right: number;
  bottom: number;
}

export const overlappingNodes: Rule = {
  id: "overlapping-nodes",
  severity: "warning",
  docs: {
    summary: "A node is drawn on top of another.",
    why: "One can hide the other, and a hidden trade still runs. Sizes come from the file, or are taken as 300 by 200.",
    fix: "Move one of them.",
    evidence: "TradingFlow's linter 0.4.6, `node-position-overlap`.",
  },
  example: {
    dialect: "weather",
    diff: `
 { "nodes": [
   { "id": "model", "position": { "x": 0, "y": 0 } },
-  { "id": "trade", "position": { "x": 40, "y": 20 } }] }
+  { "id": "trade", "position": { "x": 600, "y": 0 } }] }`,
  },
  checkGraph(file, report) {
    const graph = file.workflow.graphs[0]!;
    const cells = new Map<number, Box[]>();
    let moved = 0;
    for (const node of graph.nodes) {
      if (!node.position) continue;
      const { x, y } = node.position;
      const { width, height } = node.size ?? SMALLEST;
      const box = { node, x, y, right: x + Math.min(width, CELL), bottom: y + Math.min(height, CELL) };
      const cell = Math.floor(x / CELL) * ROWS + Math.floor(y / CELL);
      const other = findOverlap(cells, cell, box);
      const boxes = cells.get(cell);
      if (!boxes) cells.set(cell, [box]);
      else if (boxes.length < CROWDED) boxes.push(box);
      if (!other) continue;
      const row = moved++;
      report({
        at: node.positionPath!,
        message: `Node ${quote(node.id)} overlaps ${quote(other.id)}. Move one of them.`,
        related: [{ at: other.positionPath!, message: "This is the other node's position." }],
        fixes() {
          const position = { x: freePosition(graph).x, y: row * CELL };
          return [
            unsafeFix("Move this node to a free place", [
              { op: "move", node: nodeRef({ file, graph }, node), position },
            ]),
          ];
        },
      });
    }
  },
};

function findOverlap(cells: ReadonlyMap<number, Box[]>, cell: number, box: Box): GraphNode | undefined {
  for (let column = -1; column <= 1; column++) {
    for (let row = -1; row <= 1; row++) {
      for (const other of cells.get(cell + column * ROWS + row) ?? []) {
        if (box.x < other.right && other.x < box.right && box.y < other.bottom && other.y < box.bottom)
          return other.node;
      }
    }
  }
  return undefined;
}
