import { type Graph, type GraphEdge, portsOn, SIDES } from "../../graph/model";
import type { SourceDocument } from "../../syntax/document";
import { outputStandingFor } from "./groups";
import { copiesOf, earlyHandleParts, portKeyOf, portNameOf } from "./handles";

/** An end's handle is the name of its port, taken from the backend's copy unless only the editor's is wrong. */
export function readHandles(document: SourceDocument, edge: GraphEdge, nodesById: Graph["nodesById"]): void {
  const early = earlyHandleParts(document, edge);
  if (early) {
    [edge.source.handle, edge.target.handle] = [undefined, early[1]];
    return;
  }
  for (const side of SIDES) {
    const end = edge[side];
    const node = nodesById.get(end.nodeId ?? "");
    const { object, string } = copiesOf(document, edge, side);
    const named = [object, string].filter(({ handle }) => portNameOf(handle, side) !== undefined);
    const isPort = (name?: string): boolean => !node || portsOn(node, side).some(({ handle }) => handle === name);
    const { handle, path } = named.find((copy) => !isPort(portNameOf(copy.handle, side))) ?? named[0] ?? object;
    const key = portKeyOf(handle ?? { fieldName: "" }, side);
    end.handle = portNameOf(handle, side);
    end.handlePath = path === object.path ? [...path, key] : path;
    if (path === object.path && string.handle) end.handleCopy = string.path;
    if (end.handle === undefined) continue;
    if (side === "target") edge.mayLoop = key === "name";
    else if (node && !isPort(end.handle) && outputStandingFor(document, node, end.handle)) {
      end.toleratedBecause = "The backend finds it inside the group, but the editor may drop this edge.";
    }
  }
}
