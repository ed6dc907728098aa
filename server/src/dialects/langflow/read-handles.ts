import { type Graph, type GraphEdge, type GraphNode, portsOn, type Side, SIDES } from "../../graph/model";
import type { SourceDocument } from "../../syntax/document";
import { outputStandingFor } from "./groups";
import { copiesOf, earlyHandleParts, type HandleCopy, looseNameOf, portKeyOf, portNameOf } from "./handles";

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
    if (named.length === 0 && readLooseHandle(edge, side, node, [object, string])) continue;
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

/** Takes the port from a name such as people and agents write, which may be the one that the editor shows. */
function readLooseHandle(edge: GraphEdge, side: Side, node: GraphNode | undefined, copies: HandleCopy[]): boolean {
  const copy = copies.find((each) => looseNameOf(each, side) !== undefined);
  if (!copy) return false;
  const name = looseNameOf(copy, side)!;
  const ports = node ? portsOn(node, side) : [];
  const titled = ports.filter(({ title }) => title === name);
  const port = ports.find(({ id }) => id === name) ?? (titled.length === 1 ? titled[0] : undefined);
  [edge[side].handle, edge[side].handlePath] = [port?.handle ?? name, copy.path];
  if (side === "target") edge.mayLoop = port?.path!.at(-2) === "outputs";
  return true;
}
