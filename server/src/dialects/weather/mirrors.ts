// In Full form, each node repeats the edges that touch it, in `data.edges`.
import { readCanvasEdge } from "../../contract/canvas/read";
import { repeatedIds } from "../../contract/canvas/repeated-ids";
import type { WorkflowFile } from "../../contract/dialect";
import type { ConnectionEnd } from "../../contract/graph-writer";
import { type Mention, mentionsInEdgeId } from "../../contract/mentions";
import { type GraphEdge, type GraphNode, type Side, SIDES } from "../../graph/model";
import { append, type Change, type NewValue, remove, replace } from "../../syntax/changes";
import type { JsonPath } from "../../syntax/path";
import { mapObjects } from "../../syntax/value";
import { groupBy } from "../../util/collections";
import { oncePer } from "../../util/once";

function mirrorsPath({ path }: GraphNode): JsonPath {
  return [...path, "data", "edges"];
}

function mirrorsIn({ document }: WorkflowFile, node: GraphNode): GraphEdge[] {
  return mapObjects(document.valueAt(mirrorsPath(node)), mirrorsPath(node), (edge, path) =>
    readCanvasEdge(document, edge, path),
  );
}

export function mentions(file: WorkflowFile): Mention[] {
  const graph = file.workflow.graphs[0]!;
  const inMirrors = graph.nodes
    .flatMap((node) => mirrorsIn(file, node))
    .flatMap((edge) => [
      ...SIDES.map((side) => edge[side]).flatMap(({ nodeId, at }): Mention | [] =>
        nodeId === undefined ? [] : { graph, nodeId, at, role: "record" },
      ),
      ...mentionsInEdgeId(file, graph, edge),
    ]);
  return [...repeatedIds(file, ["data", "id"]), ...inMirrors];
}

/** Makes the mirrors of edges follow them. `value` is the edge as it will be, or absent for one that goes. */
export function updateMirrors(
  file: WorkflowFile,
  updates: readonly { edge?: GraphEdge; ends?: Record<Side, ConnectionEnd>; value?: NewValue }[],
): Change[] {
  const identity = ({ id, source, target }: GraphEdge): string => JSON.stringify([id, source.nodeId, target.nodeId]);
  const mirrorsByEdge = oncePer((node: GraphNode) => groupBy(mirrorsIn(file, node), identity));
  const nodesOf = (ends?: Record<Side, ConnectionEnd>): GraphNode[] => SIDES.flatMap((side) => ends?.[side].node ?? []);
  return updates.flatMap(({ edge, ends, value }) => {
    const holders = new Map([...nodesOf(edge), ...nodesOf(ends)].map((node) => [node.path, node]));
    return [...holders.values()].flatMap((node) => {
      const mirrors = (edge && mirrorsByEdge(node).get(identity(edge))) ?? [];
      if (value === undefined || !nodesOf(ends).includes(node)) return mirrors.map(({ path }) => remove(path));
      // A node with no such list is in Essential form, and the change then lapses.
      return mirrors.length > 0 ? mirrors.map(({ path }) => replace(path, value)) : append(mirrorsPath(node), value);
    });
  });
}
