import type { Graph, GraphNode, Point } from "../../graph/model";
import { type Change, replace } from "../../syntax/changes";
import { refuse } from "../../syntax/error";
import { asNumber, childOf } from "../../syntax/value";
import { quote } from "../../text/wording";
import { oncePer } from "../../util/once";
import type { WorkflowFile } from "../dialect";

/** Wider than any editor's nodes. */
export const COLUMN_WIDTH = 600;

/** The top of an empty column to the right of all the nodes. */
export const freePosition = oncePer(({ nodes }: Graph): Point => {
  const rightmost = nodes.reduce((x, { position }) => Math.max(x, position?.x ?? x), -COLUMN_WIDTH);
  return { x: Math.ceil(rightmost) + COLUMN_WIDTH, y: 0 };
});

/** Changes the coordinates that a node has, in the file's own spelling and measured from the same point of the node. */
export function writePosition(
  { document }: WorkflowFile,
  { id, position, positionPath }: GraphNode,
  to: Point,
): Change[] {
  if (!position || !positionPath) refuse(`${quote(id)} has no position to change.`);
  const written = document.valueAt(positionPath);
  const steps = Array.isArray(written) ? [0, 1] : childOf(written, "x") === undefined ? ["0", "1"] : ["x", "y"];
  return (["x", "y"] as const).flatMap((axis, index) => {
    const offset = asNumber(childOf(written, steps[index]!))! - position[axis];
    return to[axis] === position[axis] ? [] : replace([...positionPath, steps[index]!], to[axis] + offset);
  });
}
