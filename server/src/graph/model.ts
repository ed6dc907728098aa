import type { Change } from "../syntax/changes";
import type { JsonPath, Place } from "../syntax/path";
import type { MaybeJson } from "../syntax/value";
import { groupBy } from "../util/collections";
import { oncePer } from "../util/once";
import type { InputSpec, NodeType } from "./catalogue";

/** One scope of node ids: a file's canvas, or a subgraph definition. Build it with `makeGraph`. */
export interface Graph {
  /** The object that holds the nodes and edges. Field tables are relative to it. */
  path: JsonPath;
  /** The lists of nodes and of edges, in a format that has them. */
  nodesPath?: JsonPath;
  edgesPath?: JsonPath;
  /**
   * In place of a list of edges: nested containers, where an edge's place tells its source. If the tree `isRegular` it
   * holds nothing but sound edges, which say all that there is to say of it.
   */
  edgeTree?: { path: JsonPath; isRegular: boolean };
  /** Its application never counts a node as downstream of itself, even in a loop. */
  omitsStart?: boolean;
  /** Set on a subgraph definition. */
  id?: string;
  /** Set on one of a list of workflows, to know it again wherever it stands in the list. */
  uid?: string;
  title?: string;
  /** Nodes with an id, in file order, repeated ids included. */
  nodes: readonly GraphNode[];
  /** Of nodes with the same id, the first. */
  nodesById: ReadonlyMap<string, GraphNode>;
  groups?: readonly Group[];
  // The wiring. It is worked out for each version of a file, and kept apart so that versions can share their nodes.
  edges: readonly GraphEdge[];
  /** The ports that an edge is attached to. */
  wired: ReadonlySet<Port>;
  /** The nodes that the application will not run, so that nothing about their inputs is an error. */
  idle: ReadonlySet<GraphNode | undefined>;
  /** The inputs whose edge brings nothing, with each cause. */
  starved?: ReadonlyMap<Port, readonly Starvation[]>;
}

/** Why an edge brings nothing. */
export interface Starvation {
  /** Completes "The input gets nothing: …", and then names the cure. */
  why: string;
  /** Where the value is lost. */
  at: JsonPath;
  /** The fault lies with one use of the input's graph, and so is shown there. */
  isInUse?: boolean;
  repair?: { title: string; changes: readonly Change[] };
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

/** A part of the model while its reader is still filling it in. */
export type Draft<T> = { -readonly [K in keyof T]: T[K] };

export interface GraphNode {
  /** A numeric id is held as its digits. */
  readonly id: string;
  readonly idAt: Place;
  /** Where the id is a name that people change: a second id, which stays when they do. Edges never go by it. */
  readonly uid?: { value: string; path: JsonPath };
  readonly path: JsonPath;
  /** Further records of the same node, which are deleted and cloned with it. */
  readonly copies?: readonly JsonPath[];
  /** A `boundary` stands for a subgraph's own inputs or outputs, and cannot be renamed, deleted or copied. */
  readonly role: "step" | "container" | "note" | "boundary";
  /** Every run starts here, so no workflow can be without it. */
  readonly isEntry?: boolean;
  readonly type?: string;
  readonly typePath?: JsonPath;
  /** The type without its package, for where there is little room. */
  readonly shortType?: string;
  readonly title?: string;
  /** The top left corner, relative to the parent if there is one. */
  readonly position?: Point;
  /** Holds `{x, y}`, `[x, y]` or `{"0": x, "1": y}`. */
  readonly positionPath?: JsonPath;
  readonly size?: { width: number; height: number };
  readonly parent?: { id: string; path: JsonPath };
  /** Every place where the id of its parent is written, or would be. */
  readonly parentPaths?: readonly JsonPath[];
  /** The `id` of the graph that this node is an instance of. */
  readonly subgraphId?: string;
  readonly inputs: readonly Port[];
  readonly outputs: readonly Port[];
  /** Whether the lists are complete, so that any other handle is wrong. */
  readonly knownInputs: boolean;
  readonly knownOutputs: boolean;
  /** Everything that the user configured, by name. */
  readonly settings: readonly Setting[];
  /** Further values that have a specification: those inside `settings`, and required ones that are left out. */
  readonly innerSettings?: readonly Setting[];
  /** The objects that hold settings under their names. */
  readonly settingsPaths?: readonly JsonPath[];
  /** Where it declares the values that a reference can ask it for, with no edge. */
  readonly results?: readonly { name: string; at: Place }[];
  readonly definition?: NodeType;
  /** The file shows that its type comes from an extension, which a built-in table cannot know. */
  readonly isFromExtension?: boolean;
  /** Required inputs of a built-in definition that the node lacks, but which its type may have gained only later. */
  readonly predates?: readonly InputSpec[];
}

/** A node with the graph that its id belongs to. */
export interface NodeInGraph<G extends Graph = Graph> {
  graph: G;
  node: G["nodes"][number];
}

export interface Port {
  /** The name that people know it by. */
  readonly id: string;
  /** What an edge end's `handle` is when it is attached here. */
  readonly handle: string;
  readonly title?: string;
  /** For people to read. */
  readonly type?: string;
  /** What it gives or accepts, where that is certain. Two such lists must share a name for the ports to connect. */
  readonly types?: readonly string[];
  /** Its own entry, and its name in that entry. Both are absent when the port is only implied. */
  readonly path?: JsonPath;
  readonly idPath?: JsonPath;
  /** The member of its entry that holds the ids of its edges. */
  readonly edgeIdsKey?: string;
  readonly spec?: InputSpec;
  /** It is hidden, or is for tools, errors or the like, so it is not the one that is meant when none is named. */
  readonly isSecondary?: boolean;
  /** It is the node's one ordinary way in or out, so pictures and outlines do not name it. */
  readonly isPlain?: boolean;
  /** As an output, the input that it is meant for, which the target need not list. */
  readonly feeds?: string;
  /** As an input, it can have only one edge. */
  readonly takesOneEdge?: boolean;
  /** As an input, it can have several edges, as from branches that exclude each other, but keeps what one brings. */
  readonly keepsOneValue?: boolean;
}

export interface Setting {
  readonly name: string;
  /** Where the name is written, when that is not the key of `path`. */
  readonly nameAt?: Place;
  readonly path: JsonPath;
  readonly value: MaybeJson;
  /** Other places that hold the same value and must change with it. */
  readonly copies?: readonly JsonPath[];
  readonly spec?: InputSpec;
  /** It is there, but does not count as a value for a required input. */
  readonly blank?: boolean;
  /** The value only stands for the real one, so it says nothing about whether that is allowed. */
  readonly opaque?: boolean;
  /** The value came with the node's type, and is not its author's work. */
  readonly isStock?: boolean;
  /** Gives a few words to draw in the place of a value that is mostly structure. */
  readonly gist?: () => string | undefined;
  /** The node's definition is complete and has no such input. */
  readonly undeclared?: boolean;
}

export interface GraphEdge {
  id?: string;
  idPath?: JsonPath;
  /** Where it is shown. Only the format's `GraphWriter` knows what else records it. */
  path: JsonPath;
  source: EdgeEnd;
  target: EdgeEnd;
  /** It may close a loop even where cycles are forbidden. */
  mayLoop?: boolean;
  /** The target belongs to the source, and is deleted and cloned with it. */
  owns?: boolean;
  /** The run does not pass along it: the source `serves` the target, as a model does an agent, or it is `unfollowed`. */
  aside?: "serves" | "unfollowed";
  /** The application ignores it, so nothing about it is an error. */
  inert?: boolean;
  /** The application would refuse or misrun the file without it, so no fix offers to remove it. */
  isNeeded?: boolean;
  /** Where its source only hands a value on: the outputs that give that value. Copies, since they may be in any graph. */
  givenBy?: readonly Port[];
  /** The node that has those outputs, if it is in the same run of the same graph. */
  startsAt?: GraphNode;
}

export type Side = "source" | "target";
export const SIDES: readonly Side[] = ["source", "target"];

export interface EdgeEnd {
  /** Absent when the file gives none, which is for the schema to report. */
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
  /** When `nodeId` names no node: where another record of the edge says that this end belongs. */
  recordedAt?: { node: GraphNode; port: Port };
  /** Set by `makeGraph`. */
  node?: GraphNode;
  port?: Port;
}

/** Indexes the nodes and attaches each edge end to its node and port. */
export function makeGraph(parts: Omit<Graph, "nodesById" | "wired" | "idle">): Graph {
  const nodesById = new Map<string, GraphNode>();
  const repeated: GraphNode[] = [];
  for (const node of parts.nodes) {
    if (nodesById.has(node.id)) repeated.push(node);
    else nodesById.set(node.id, node);
  }
  const namesakes = groupBy(repeated, (node) => node.id);
  const wired = new Set<Port>();
  for (const edge of parts.edges) {
    for (const side of SIDES) {
      const end = edge[side];
      end.node = end.nodeId === undefined ? undefined : nodesById.get(end.nodeId);
      end.port = end.node && portFor(end.node, side, end.handle);
      // Of nodes that share an id, the edge means the one that has its port.
      const others = end.node && !end.port ? namesakes.get(end.node.id)?.slice(0, FEW) : undefined;
      const meant = others?.find((node) => portFor(node, side, end.handle));
      if (meant) [end.node, end.port] = [meant, portFor(meant, side, end.handle)];
      if (end.port) wired.add(end.port);
    }
  }
  return { ...parts, nodesById, wired, idle: new Set() };
}

/** Every place that holds a node or a setting. */
export function recordsOf({ path, copies = [] }: { path: JsonPath; copies?: readonly JsonPath[] }): JsonPath[] {
  return [path, ...copies];
}

export function allSettingsOf({ settings, innerSettings }: GraphNode): readonly Setting[] {
  return innerSettings?.length ? [...settings, ...innerSettings] : settings;
}

/** The nodes that have a `uid`, by that. */
export const nodesByUid = oncePer(({ nodes }: Graph) => groupBy(nodes, ({ uid }) => uid?.value));

/** The ports that this side of an edge attaches to. */
export function portsOn(node: GraphNode, side: Side): readonly Port[] {
  return side === "source" ? node.outputs : node.inputs;
}

/** Searching is quicker than indexing, up to this many. */
const FEW = 50;
const portsByHandle = oncePer((ports: readonly Port[]) => groupBy(ports, (port) => port.handle));

export function portFor(node: GraphNode, side: Side, handle: string | undefined): Port | undefined {
  const ports = portsOn(node, side);
  if (handle === undefined) return undefined;
  return ports.length <= FEW ? ports.find((port) => port.handle === handle) : portsByHandle(ports).get(handle)?.[0];
}

export function knowsPortsOn(node: GraphNode, side: Side): boolean {
  return side === "source" ? node.knownOutputs : node.knownInputs;
}

export function opposite(side: Side): Side {
  return side === "source" ? "target" : "source";
}

/** Names a node's type. For an instance of a subgraph that is the subgraph's title, since its id says nothing. */
export function typeNamer(graphs: readonly Graph[]): (node: GraphNode) => string | undefined {
  const titles = new Map(graphs.map((graph) => [graph.id, graph.title]));
  return (node) => (node.subgraphId !== undefined && titles.get(node.subgraphId)) || node.type;
}
