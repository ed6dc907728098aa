import type { JsonPath, Place } from "../syntax/path";
import type { MaybeJson } from "../syntax/value";
import type { InputSpec, NodeType } from "./catalogue";
import { groupBy } from "../util/collections";

/** One scope of node ids: a file's canvas, or a subgraph definition. Build it with `makeGraph`. */
export interface Graph {
  /** The object that holds the nodes and edges. Field tables are relative to it. */
  path: JsonPath;
  /** Set on a subgraph definition. */
  id?: string;
  title?: string;
  /** Nodes with an id, in file order, repeated ids included. */
  nodes: readonly GraphNode[];
  edges: readonly GraphEdge[];
  /** Of nodes with the same id, the first. */
  nodesById: ReadonlyMap<string, GraphNode>;
  groups?: readonly Group[];
}

/** A titled area of the canvas. It is not a node, and holds whatever lies within it. */
export interface Group {
  path: JsonPath;
  title?: string;
  position: Point;
  size: { width: number; height: number };
}

export interface Point {
  x: number;
  y: number;
}

export interface GraphNode {
  /** A numeric id is held as its digits. */
  id: string;
  idAt: Place;
  path: JsonPath;
  /** Further records of the same node, which are deleted and cloned with it. */
  copies?: readonly JsonPath[];
  /** A `boundary` stands for a subgraph's own inputs or outputs, and cannot be renamed, deleted or copied. */
  role: "step" | "container" | "note" | "boundary";
  type?: string;
  typePath?: JsonPath;
  title?: string;
  /** The top left corner, relative to the parent if there is one. */
  position?: Point;
  /** Holds `{x, y}`, `[x, y]` or `{"0": x, "1": y}`. */
  positionPath?: JsonPath;
  size?: { width: number; height: number };
  parent?: { id: string; path: JsonPath; copies?: readonly JsonPath[] };
  /** The `id` of the graph that this node is an instance of. */
  subgraphId?: string;
  inputs: readonly Port[];
  outputs: readonly Port[];
  /** Whether the lists are complete, so that any other handle is wrong. */
  knownInputs: boolean;
  knownOutputs: boolean;
  /** Everything that the user configured, by name. */
  settings: readonly Setting[];
  definition?: NodeType;
  /** The application will not run it, so nothing about its inputs is an error. */
  idle?: boolean;
}

export interface Port {
  /** The name that people know it by. */
  id: string;
  /** What an edge end's `handle` is when it is attached here. */
  handle: string;
  title?: string;
  type?: string;
  /** Its own entry, and its name in that entry. Both are absent when the port is only implied. */
  path?: JsonPath;
  idPath?: JsonPath;
  spec?: InputSpec;
  /** Set by `makeGraph`. */
  wired?: boolean;
}

export interface Setting {
  name: string;
  /** Where the name is written, when that is not the key of `path`. */
  nameAt?: Place;
  path: JsonPath;
  value: MaybeJson;
  /** Other places that hold the same value and must change with it. */
  copies?: readonly JsonPath[];
  spec?: InputSpec;
  /** It is there, but does not count as a value for a required input. */
  blank?: boolean;
  /** The value only stands for the real one, so it says nothing about whether that is allowed. */
  opaque?: boolean;
  /** The node's definition is complete and has no such input. */
  undeclared?: boolean;
}

export interface GraphEdge {
  id?: string;
  idPath?: JsonPath;
  path: JsonPath;
  source: EdgeEnd;
  target: EdgeEnd;
  /** It may close a loop even where cycles are forbidden. */
  mayLoop?: boolean;
  /** The target belongs to the source, and is deleted and cloned with it. */
  owns?: boolean;
  /** The application ignores it, so nothing about it is an error. */
  inert?: boolean;
}

export type Side = "source" | "target";
export const SIDES: readonly Side[] = ["source", "target"];

export interface EdgeEnd {
  /** Absent when the file gives none, which is a fault of shape and not of wiring. */
  nodeId?: string;
  /** Where `nodeId` is written. */
  at: Place;
  /** In the spelling of `Port.handle`. Absent when the file gives none, or none that can be checked. */
  handle?: string;
  handlePath?: JsonPath;
  /** A second place that spells the handle, in the format's own way. */
  handleCopy?: JsonPath;
  /** A sentence on why the handle works although it names no port, which makes that a warning. */
  toleratedBecause?: string;
  /** Set by `makeGraph`. */
  node?: GraphNode;
  port?: Port;
}

/** Indexes the nodes and attaches each edge end to its node and port. */
export function makeGraph(parts: Omit<Graph, "nodesById">): Graph {
  const nodesById = new Map<string, GraphNode>();
  const repeated: GraphNode[] = [];
  for (const node of parts.nodes) {
    if (nodesById.has(node.id)) repeated.push(node);
    else nodesById.set(node.id, node);
  }
  const namesakes = groupBy(repeated, (node) => node.id);
  for (const edge of parts.edges) {
    for (const side of SIDES) {
      const end = edge[side];
      end.node = end.nodeId === undefined ? undefined : nodesById.get(end.nodeId);
      end.port = end.node && portFor(end.node, side, end.handle);
      // Of nodes that share an id, the edge means the one that has its port.
      const others = end.node && !end.port ? namesakes.get(end.node.id)?.slice(0, FEW) : undefined;
      const meant = others?.find((node) => portFor(node, side, end.handle));
      if (meant) [end.node, end.port] = [meant, portFor(meant, side, end.handle)];
      if (end.port) end.port.wired = true;
    }
  }
  return { ...parts, nodesById };
}

/** A graph that is read on first use. Conversion needs only its `path`. */
export class DeferredGraph implements Graph {
  private graph: Graph | undefined;

  constructor(
    readonly path: JsonPath,
    private readonly read: () => Graph,
  ) {}

  get nodes(): Graph["nodes"] {
    return (this.graph ??= this.read()).nodes;
  }

  get edges(): Graph["edges"] {
    return (this.graph ??= this.read()).edges;
  }

  get nodesById(): Graph["nodesById"] {
    return (this.graph ??= this.read()).nodesById;
  }
}

/** Every place that holds a node, a setting or a parent's id. */
export function recordsOf({ path, copies = [] }: { path: JsonPath; copies?: readonly JsonPath[] }): JsonPath[] {
  return [path, ...copies];
}

/** The ports that this side of an edge attaches to. */
export function portsOn(node: GraphNode, side: Side): readonly Port[] {
  return side === "source" ? node.outputs : node.inputs;
}

/** Searching is quicker than indexing, up to this many. */
const FEW = 50;
const portIndexes = new WeakMap<readonly Port[], Map<string | undefined, Port[]>>();

function portFor(node: GraphNode, side: Side, handle: string | undefined): Port | undefined {
  const ports = portsOn(node, side);
  if (ports.length <= FEW) return ports.find((port) => port.handle === handle);
  const index = portIndexes.get(ports) ?? groupBy(ports, (port): string | undefined => port.handle);
  portIndexes.set(ports, index);
  return index.get(handle)?.[0];
}

export function knowsPortsOn(node: GraphNode, side: Side): boolean {
  return side === "source" ? node.knownOutputs : node.knownInputs;
}

export function opposite(side: Side): Side {
  return side === "source" ? "target" : "source";
}
