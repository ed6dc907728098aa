// What the text at an offset names: a node, a port or a link.
import type { WorkflowFile } from "../dialects/dialect";
import { type Mention, mentionsIn } from "../dialects/mentions";
import {
  type Graph,
  type GraphEdge,
  type GraphNode,
  knowsPortsOn,
  type Port,
  portsOn,
  type Side,
  SIDES,
} from "../graph/model";
import { type Spot, spotAt } from "../json/cursor";
import type { Span } from "../json/edits";
import { type JsonPath, type Place, samePath } from "../json/path";
import { childOf, type MaybeJson } from "../json/value";

export type Target = { graph: Graph; span: Span } & (
  | { kind: "node"; nodeId: string; node: GraphNode | undefined }
  | { kind: "port"; node: GraphNode; port: Port; side: Side }
  | { kind: "link"; edge: GraphEdge }
);

export type PortTarget = Extract<Target, { kind: "port" }>;

export function targetAt(file: WorkflowFile, offset: number): Target | undefined {
  const spot = spotAt(file.json, offset);
  if (!spot || (!spot.inKey && typeof file.json.valueAt(spot.path) === "object")) return undefined;
  const mention = mentionsIn(file).find((each) => covers(each, spot));
  if (mention) {
    const { graph, nodeId, at } = mention;
    return { kind: "node", graph, nodeId, node: graph.nodesById.get(nodeId), span: nameSpan(file, at) };
  }
  const span = nameSpan(file, { path: spot.path, part: spot.inKey ? "key" : "value" });
  for (const graph of file.workflow.graphs) {
    const target = portAt(graph, spot, span) ?? (spot.inKey ? undefined : linkAt(file, graph, spot.path, span));
    if (target) return target;
  }
  return undefined;
}

/** The text of a name, without its quotes. */
export function nameSpan({ json }: WorkflowFile, at: Place): Span {
  const span = json.spanOf(at);
  if (at.start !== undefined || json.text[span.start] !== '"') return span;
  const isClosed = span.end - span.start > 1 && json.text[span.end - 1] === '"';
  return { start: span.start + 1, end: span.end - Number(isClosed) };
}

function covers({ at }: Mention, { path, inKey, index = 0 }: Spot): boolean {
  if (!samePath(at.path, path) || (at.part === "key") !== inKey) return false;
  return at.start === undefined || (at.start <= index && index <= (at.end ?? at.start));
}

/** Where a port's name is written: in its entry, or as the key of it. */
export function placeOfPort({ id, idPath, path }: Port): Place | undefined {
  if (idPath) return { path: idPath };
  return path && { path, part: path.at(-1) === id ? "key" : undefined };
}

function portAt(graph: Graph, { path, inKey }: Spot, span: Span): Target | undefined {
  const isHere = (at: Place | undefined): boolean =>
    at !== undefined && samePath(at.path, path) && (at.part === "key") === inKey;
  for (const side of SIDES) {
    const end = graph.edges.find(({ [side]: { handlePath } }) => handlePath && isHere({ path: handlePath }))?.[side];
    if (end?.node && end.handle !== undefined) {
      const implied = knowsPortsOn(end.node, side) ? undefined : { id: end.handle, handle: end.handle };
      const port = end.port ?? implied;
      if (port) return { kind: "port", graph, node: end.node, port, side, span };
    }
    for (const node of graph.nodes) {
      const port = portsOn(node, side).find((each) => isHere(placeOfPort(each)));
      if (port) return { kind: "port", graph, node, port, side, span };
    }
  }
  return undefined;
}

function linkAt(file: WorkflowFile, graph: Graph, path: JsonPath, span: Span): Target | undefined {
  const isListed = path.slice(-2).some((step) => file.dialect.keys?.edgeIds?.includes(String(step)));
  const id = idOf(file.json.valueAt(path));
  const isHere = (each: JsonPath | undefined): boolean => each !== undefined && samePath(each, path);
  const edge = graph.edges.find(
    (each) => each.id === id && (isHere(each.idPath) || (isListed && listingsOf(file, each).some(isHere))),
  );
  return edge && { kind: "link", graph, edge, span };
}

export function edgesOn({ graph, node, port, side }: PortTarget): GraphEdge[] {
  return graph.edges.filter(({ [side]: end }) => end.node === node && end.handle === port.handle);
}

/** The places where the ports of an edge's two nodes repeat its id. */
export function listingsOf({ json, dialect }: WorkflowFile, edge: GraphEdge): JsonPath[] {
  const ports = SIDES.flatMap((side) => (edge[side].node ? portsOn(edge[side].node, side) : []));
  const entries = ports.flatMap(({ path }) => (path ? [path] : []));
  const candidates = entries.flatMap((entry) =>
    (dialect.keys?.edgeIds ?? []).flatMap((key) => {
      const value = childOf(json.valueAt(entry), key);
      return Array.isArray(value) ? value.map((_, index) => [...entry, key, index]) : [[...entry, key]];
    }),
  );
  return candidates.filter((path) => edge.id !== undefined && idOf(json.valueAt(path)) === edge.id);
}

function idOf(value: MaybeJson): string | null {
  return typeof value === "string" || typeof value === "number" ? String(value) : null;
}
