// Where the parts of a new subgraph are drawn.
import { asId } from "../../../contract/ids";
import { type Change, Copy, remove } from "../../../syntax/changes";
import type { SourceDocument } from "../../../syntax/document";
import { asArray, asNumber, asObject, mapObjects } from "../../../syntax/value";
import { highestId } from "../counters";
import { reroutesPath } from "../links";
import type { ComfyFile, ComfyGraph, ComfyNode } from "../model";
import type { Wire } from "./cut";

const INSTANCE_WIDTH = 240;
const BOUNDARY_WIDTH = 120;
const MARGIN = 60;
const SLOT_HEIGHT = 24;

/** An instance centred on the nodes, and the boxes of the definition's inputs and outputs on either side of them. */
export function geometryOf(
  nodes: readonly ComfyNode[],
  slots: number,
): Record<"pos" | "size" | "inputs" | "outputs", number[]> {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { position: { x, y } = { x: 0, y: 0 }, size } of nodes) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + (size?.width ?? 0)), Math.max(bottom, y + (size?.height ?? 0))];
  }
  const height = (slots + 2) * SLOT_HEIGHT;
  const y = Math.round((top + bottom - height) / 2);
  return {
    pos: [Math.round((left + right - INSTANCE_WIDTH) / 2), y],
    size: [INSTANCE_WIDTH, height],
    inputs: [Math.round(left) - MARGIN - BOUNDARY_WIDTH, y, BOUNDARY_WIDTH, height],
    outputs: [Math.round(right) + MARGIN, y, BOUNDARY_WIDTH, height],
  };
}

/** The value that the shared counter of groups or of reroute points must have. */
export function lastDrawnId({ document, workflow }: ComfyFile, counter: "lastGroupId" | "lastRerouteId"): number {
  const ids = workflow.graphs.flatMap((graph) => {
    const items = counter === "lastGroupId" ? graph.raw.groups : document.valueAt(reroutesPath(graph));
    return [asObject(graph.raw.state)[counter], ...asArray(items).map((item) => asObject(item).id)];
  });
  return highestId(ids.map((id) => ({ id: asId(id) })));
}

/** The reroute points that only inner links pass through move with those links. */
export function movePoints(
  document: SourceDocument,
  graph: ComfyGraph,
  inner: readonly Wire[],
): { moved: Copy[]; changes: Change[]; parentOf: (wire: Wire) => number | undefined } {
  const linkIds = new Set<string | undefined>(inner.map(({ id }) => id));
  const points = mapObjects(document.valueAt(reroutesPath(graph)), reroutesPath(graph), (point, path) => {
    const links = asArray(point.linkIds);
    return links.length > 0 && links.every((id) => linkIds.has(asId(id))) ? { point, path } : undefined;
  });
  const ids = new Set(points.map(({ point }) => point.id));
  const extensions = asArray(asObject(graph.raw.extra).linkExtensions).map(asObject);
  const parents = new Map(extensions.map(({ id, parentId }) => [asId(id), parentId]));
  return {
    moved: points.map(
      ({ point, path }) => new Copy(path, ids.has(point.parentId) ? [] : [remove([...path, "parentId"])]),
    ),
    changes: points.map(({ path }) => remove(path)),
    parentOf({ id, link }) {
      const parent = parents.get(id) ?? document.valueAt([...link.path, "parentId"]);
      return ids.has(parent) ? asNumber(parent) : undefined;
    },
  };
}
