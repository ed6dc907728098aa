// What the text at an offset names: a node, a port, a variable or a link.
import type { WorkflowFile } from "../contract/dialect";
import { idAt } from "../contract/ids";
import { mentionsIn, referencesIn } from "../contract/mentions";
import {
  type EdgeEnd,
  type Graph,
  type GraphEdge,
  type GraphNode,
  knowsPortsOn,
  type Port,
  portsOn,
  type Side,
  SIDES,
} from "../graph/model";
import type { Token } from "../syntax/document";
import { isWithin, type JsonPath, type Place, samePath } from "../syntax/path";
import type { Span } from "../syntax/text-edits";
import { nodeAround } from "./selection";

export type Target = { graph: Graph; span: Span } & (
  | { kind: "node"; nodeId: string; node: GraphNode | undefined }
  | { kind: "port"; node: GraphNode; port: Port; side: Side }
  /** A value that text can ask a node for, with no edge. */
  | { kind: "output"; node: GraphNode; name: string }
  | { kind: "variable"; name: string; definedAt: Place }
  | { kind: "link"; edge: GraphEdge }
);

export type PortTarget = Extract<Target, { kind: "port" }>;

export function targetAt(file: WorkflowFile, offset: number): Target | undefined {
  const token = file.document.tokenAt(offset);
  if (!token || (!token.inKey && typeof file.document.valueAt(token.path) === "object")) return undefined;
  const mention = mentionsIn(file).find((each) => covers(each.at, token));
  if (mention) {
    const { graph, nodeId, at } = mention;
    return { kind: "node", graph, nodeId, node: graph.nodesById.get(nodeId), span: file.document.nameSpanOf(at) };
  }
  const span = file.document.nameSpanOf({ path: token.path, part: token.inKey ? "key" : "value" });
  for (const graph of file.workflow.graphs) {
    const target =
      outputAt(file, graph, token) ??
      variableAt(file, graph, token) ??
      portAt(file, graph, token, span) ??
      (token.inKey ? undefined : linkAt(file, graph, token.path, span));
    if (target) return target;
  }
  return undefined;
}

function covers(at: Place, { path, inKey, index = 0 }: Token): boolean {
  if (!samePath(at.path, path) || (at.part === "key") !== inKey) return false;
  return at.start === undefined || (at.start <= index && index <= (at.end ?? at.start));
}

function outputAt(file: WorkflowFile, graph: Graph, token: Token): Target | undefined {
  const isHere = (each: { at: Place } | undefined): boolean => each !== undefined && covers(each.at, token);
  const reference = referencesIn(file).find(({ output }) => isHere(output));
  const node = reference ? graph.nodesById.get(reference.name) : nodeAround(file, token.path)?.node;
  const output = node && (reference?.output ?? node.results?.find(isHere));
  return output && { kind: "output", graph, node, name: output.name, span: file.document.nameSpanOf(output.at) };
}

function variableAt(file: WorkflowFile, graph: Graph, token: Token): Target | undefined {
  for (const { name, at, definedAt } of referencesIn(file)) {
    const place = definedAt && [at, definedAt].find((each) => covers(each, token));
    if (place) return { kind: "variable", graph, name, definedAt, span: file.document.nameSpanOf(place) };
  }
  return undefined;
}

/** Where a port's name or handle is written: as the key of its entry, or in that. The name comes first. */
export function placesOfPort({ document }: WorkflowFile, { id, handle, idPath, path }: Port): Place[] {
  if (idPath) return [{ path: idPath }];
  if (!path) return [];
  if (path.at(-1) === id) return [{ path, part: "key" }];
  const keys = ["name", "id"].filter((key) => [id, handle].includes(idAt(document, [...path, key])!));
  return keys.length > 0 ? keys.map((key) => ({ path: [...path, key] })) : [{ path }];
}

/** Every place where an edge's end names its port. */
export function handlePathsOf({ handlePath, handleCopy }: EdgeEnd): JsonPath[] {
  return [handlePath, handleCopy].filter((path) => path !== undefined);
}

function portAt(file: WorkflowFile, graph: Graph, { path, inKey }: Token, span: Span): Target | undefined {
  const isHere = (at: Place | undefined): boolean =>
    at !== undefined && samePath(at.path, path) && (at.part === "key") === inKey;
  for (const side of SIDES) {
    const end = graph.edges.find(
      (edge) => isWithin(path, edge.path) && handlePathsOf(edge[side]).some((each) => isHere({ path: each })),
    )?.[side];
    if (end?.node && end.handle !== undefined) {
      const implied = knowsPortsOn(end.node, side) ? undefined : { id: end.handle, handle: end.handle };
      const port = end.port ?? implied;
      if (port) return { kind: "port", graph, node: end.node, port, side, span };
    }
    for (const node of graph.nodes) {
      const port = portsOn(node, side).find(
        (each) => each.path && isWithin(path, each.path) && placesOfPort(file, each).some(isHere),
      );
      if (port) return { kind: "port", graph, node, port, side, span };
    }
  }
  return undefined;
}

function linkAt(file: WorkflowFile, graph: Graph, path: JsonPath, span: Span): Target | undefined {
  const id = idAt(file.document, path);
  if (id === undefined) return undefined;
  const isHere = (each: JsonPath | undefined): boolean => each !== undefined && samePath(each, path);
  const edge = graph.edges.find(
    (each) => each.id === id && (isHere(each.idPath) || listingsOf(file, each).some(isHere)),
  );
  return edge && { kind: "link", graph, edge, span };
}

export function edgesOn({ graph, node, port, side }: PortTarget): GraphEdge[] {
  return graph.edges.filter(({ [side]: end }) => end.node === node && end.handle === port.handle);
}

/** The places where the ports of an edge's two nodes repeat its id. */
export function listingsOf({ document }: WorkflowFile, edge: GraphEdge): JsonPath[] {
  const ports = SIDES.flatMap((side) => (edge[side].node ? portsOn(edge[side].node, side) : []));
  const candidates = ports.flatMap(({ path, edgeIdsKey }) => {
    if (!path || edgeIdsKey === undefined) return [];
    const value = document.valueAt([...path, edgeIdsKey]);
    return Array.isArray(value) ? value.map((_, index) => [...path, edgeIdsKey, index]) : [[...path, edgeIdsKey]];
  });
  return candidates.filter((path) => edge.id !== undefined && idAt(document, path) === edge.id);
}
