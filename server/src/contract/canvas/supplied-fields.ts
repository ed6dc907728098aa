// The fixes that give a canvas the edge ids and positions that it lacks.
import type { Side } from "../../graph/model";
import { set } from "../../syntax/changes";
import { type JsonPath, PathMap } from "../../syntax/path";
import { oncePer } from "../../util/once";
import type { SchemaErrorOverride, WorkflowFile } from "../dialect";
import type { GraphEdit } from "../graph-edit";
import type { ConnectionEnd } from "../graph-writer";
import { edgeIdMaker, holdsNumber } from "../ids";
import { nodeRef } from "../refs";
import { type Fix, safeFix } from "../rule";
import { scopesOf } from "../scope";
import type { SchemaError } from "../shape";
import { COLUMN_WIDTH, freePosition } from "../writing/positions";
import { asPoint } from "./read";

function supplyField(file: WorkflowFile, path: JsonPath, positionFix: typeof safeFix): Fix[] {
  const { id, position } = suppliableIn(file);
  const [newId, place] = [id.get(path), position.get(path)];
  if (newId !== undefined) return [safeFix("Add an id", [set(path, newId, "source")])];
  return place ? [positionFix("Add a position", [place])] : [];
}

/** They are settled together, so that no two collide. */
const suppliableIn = oncePer((file: WorkflowFile) => {
  const { document } = file;
  const suppliable = { id: new PathMap<string>(), position: new PathMap<GraphEdit>() };
  const isAbsent = (path: JsonPath | undefined): path is JsonPath => !!path && document.valueAt(path) === undefined;
  for (const scope of scopesOf(file)) {
    const freshId = edgeIdMaker(scope.graph);
    for (const edge of scope.graph.edges) {
      if (isAbsent(edge.idPath) && !holdsNumber(file, edge.source.at))
        suppliable.id.set(edge.idPath, freshId(edgeIdFor(edge)));
    }
    let { x } = freePosition(scope.graph);
    for (const node of scope.graph.nodes) {
      if (!isAbsent(node.positionPath)) continue;
      const lastSeen = node.parent ? undefined : asPoint(document.valueAt([...node.path, "positionAbsolute"]));
      suppliable.position.set(node.positionPath, {
        op: "move",
        node: nodeRef(scope, node),
        position: lastSeen ?? { x, y: 0 },
      });
      x += COLUMN_WIDTH;
    }
  }
  return suppliable;
});

export function edgeIdFor({ source, target }: Record<Side, ConnectionEnd>): string {
  const parts = ["edge", source.nodeId, source.port?.id, "to", target.nodeId, target.port?.id];
  return parts.filter((part) => part !== undefined).join("_");
}

/** An override that also offers these fixes, unless it has its own. `positionFix` says how safe a new position is. */
export function withSuppliedField(
  file: WorkflowFile,
  { keyword, path }: SchemaError,
  override: SchemaErrorOverride = {},
  positionFix = safeFix,
): SchemaErrorOverride {
  return keyword === "required" ? { fixes: () => supplyField(file, path, positionFix), ...override } : override;
}
