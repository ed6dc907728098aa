// `connections[source][type][output]` is a list of `{node, type, index}`.
import type { GraphEdge } from "../../graph/model";
import { below, type JsonPath, type Place } from "../../syntax/path";
import { asString, isObject, type JsonObject, type MaybeJson } from "../../syntax/value";
import { CONNECTION_TYPES, handleOf, MAIN, MAX_INDEX } from "./handles";

const NEVER_FOLLOWED = "n8n never follows this connection.";

/** How many steps lead from the name of a source to one of its connections. */
const DEPTH = 3;

export interface Connections {
  edges: GraphEdge[];
  /** Nothing is misshapen, of an unknown type, or attached to no node. */
  isRegular: boolean;
}

/** A connection at the wrong depth is still read, so that a rename reaches it and its target counts as wired. */
export function readConnections(value: MaybeJson, path: JsonPath, names: ReadonlySet<string>): Connections {
  const edges: GraphEdge[] = [];
  let isRegular = isObject(value);

  const collect = (held: MaybeJson, at: JsonPath, source: string, sourceAt: Place): void => {
    const depth = at.length - sourceAt.path.length;
    if (isObject(held) && (depth === DEPTH || typeof held.node === "string")) {
      const edge = edgeOf(held, at, source, sourceAt);
      isRegular &&= depth === DEPTH && isRegularEntry(held, at.at(-DEPTH), names);
      edges.push(edge);
    } else if (Array.isArray(held)) {
      isRegular &&= depth > 0 && depth < DEPTH;
      held.forEach((item, index) => collect(item, below(at, index), source, sourceAt));
    } else if (isObject(held)) {
      isRegular &&= depth === 0;
      for (const key of Object.keys(held)) collect(held[key], below(at, key), source, sourceAt);
    } else {
      isRegular &&= held === null && depth === DEPTH - 1;
    }
  };

  for (const [source, outputs] of isObject(value) ? Object.entries(value) : []) {
    const at: Place = { path: below(path, source), part: "key" };
    const count = edges.length;
    collect(outputs, at.path, source, at);
    if (names.has(source)) continue;
    isRegular = false;
    // n8n refuses the name of a missing node even with nothing under it.
    if (edges.length === count) edges.push({ path: at.path, source: { nodeId: source, at }, target: { at } });
  }
  return { edges, isRegular };
}

function isRegularEntry(entry: JsonObject, type: MaybeJson, names: ReadonlySet<MaybeJson>): boolean {
  const isKnown = entry.type === type && CONNECTION_TYPES.has(type as string);
  return isKnown && names.has(entry.node) && isIndex(entry.index) && Object.keys(entry).length === 3;
}

function isIndex(value: MaybeJson): value is number {
  return typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= MAX_INDEX;
}

/** The type that a connection is listed under. */
export function typeOfEdge({ path, source }: Pick<GraphEdge, "path" | "source">): string {
  return asString(path[source.at.path.length]) ?? MAIN;
}

/** Whether it lies in the list of one output, as it must. */
export function isInPlace({ path, source }: Pick<GraphEdge, "path" | "source">): boolean {
  const isListed = typeof path.at(-1) === "number" && typeof path.at(-2) === "number";
  return isListed && path.length - source.at.path.length === DEPTH && typeof path.at(-DEPTH) === "string";
}

function edgeOf({ node, index }: JsonObject, path: JsonPath, nodeId: string, at: Place): GraphEdge {
  const edge: GraphEdge = {
    path,
    source: { nodeId, at, handle: undefined, toleratedBecause: NEVER_FOLLOWED },
    target: { nodeId: asString(node) || undefined, at: { path: below(path, "node") }, handle: undefined },
    aside: undefined,
  };
  const type = typeOfEdge(edge);
  if (!CONNECTION_TYPES.has(type)) return { ...edge, aside: "unfollowed" };
  if (type !== MAIN) edge.aside = "serves";
  if (isInPlace(edge)) edge.source.handle = handleOf(type, path.at(-2) as number);
  edge.target.handle = handleOf(type, isIndex(index) ? index : 0);
  return edge;
}
