import type { InputSpec } from "../graph/catalogue";
import type { EdgeEnd, GraphEdge, GraphNode, Point, Setting, Side } from "../graph/model";
import type { Change, NewValue } from "../syntax/changes";
import { makeRandom, type Random } from "../util/random";
import type { Workflow, WorkflowFile } from "./dialect";
import type { Reference } from "./mentions";
import type { Options } from "./options";
import type { Scope } from "./scope";
import type { JsonPath } from "../syntax/path";
import type { JsonObject } from "../syntax/value";

/**
 * Knows every record that a format keeps of its graph. Each method gets all that a batch does of one kind in one
 * graph, and must take time in proportion to that. To refuse, it calls `refuse`. Build one on `recordWriter`.
 */
export interface GraphWriter<W extends Workflow = Workflow> {
  /** Gives a function that hands out ids for nodes like the one that it is given. */
  idMaker(scope: Scope<W>, isTaken: (id: string) => boolean, random: Random): (like: IdModel) => string;
  add(writing: Writing<W>, created: readonly NewNode[], copied: Copying): Change[];
  /** Adds a node of another file, which has no edges there, under the id that it has. */
  adopt(writing: Writing<W>, source: Scope<W>, node: GraphNode): Change[];
  /** `edges` includes all that touch `nodes`. */
  remove(writing: Writing<W>, nodes: readonly GraphNode[], edges: readonly GraphEdge[]): Change[];
  rename(writing: Writing<W>, newIds: ReadonlyMap<GraphNode, string>): Change[];
  move(writing: Writing<W>, moves: readonly Move[]): Change[];
  connect(writing: Writing<W>, connections: readonly Connection[]): Change[];
  set(writing: Writing<W>, assignments: readonly Assignment[]): Change[];
  /** After a whole batch, brings into step the records that sum up the file, such as a list of the types in use. */
  follow?(before: WorkflowFile<W>, after: WorkflowFile<W>): Change[];
  /** The way from a node to its title. Any further place is written only if it has a title that would hide the first. */
  titleAt: readonly JsonPath[];
  /** An edge runs with no more than its id, its two nodes and their handles, so it can be typed. */
  hasPlainEdges?: boolean;
  /** A workflow with nothing in it, if that is more than two empty lists of `nodes` and `edges`. */
  blank?: JsonObject | ((options: Options) => JsonObject);
  /** Makes a subgraph of nodes. With none, it only makes inputs of the `widgets`, each given as `ID.NAME`. */
  nest?(writing: Writing<W>, nodes: readonly GraphNode[], widgets: readonly string[]): Change[];
  /** Supplies what nodes cannot run without once they are cut off from others, to which `dead` still refer. */
  complete?(writing: Writing<W>, nodes: readonly GraphNode[], dead: readonly Reference[]): Change[];
}

export interface Writing<W extends Workflow = Workflow> extends Scope<W> {
  random: Random;
  /** Tells the user of something that they might not expect. */
  note: (message: string) => void;
}

export type IdModel = Pick<GraphNode, "id" | "type">;

export interface NewNode {
  id: string;
  type: string;
  position: Point;
  parent?: string;
}

export interface Copying {
  /** The originals, and the edges among them. */
  nodes: readonly GraphNode[];
  edges: readonly GraphEdge[];
  /** From each original's id to that of its copy. */
  newIds: ReadonlyMap<string, string>;
  reseed: boolean;
}

export interface Move {
  node: GraphNode;
  position?: Point;
  parent?: string | null;
}

export type ConnectionEnd = Pick<EdgeEnd, "nodeId" | "node" | "handle" | "port">;

/** An edge as it is to be. */
export interface Connection extends Record<Side, ConnectionEnd> {
  /** Absent for a new one. */
  edge?: GraphEdge;
  /** The ends to write, each of which has a `node`. For a new edge, both. */
  sides: readonly Side[];
  /** A new id for `edge`. If it is no number, a format that numbers its edges takes its next one instead. */
  id?: string;
}

export interface Assignment {
  node: GraphNode;
  name: string;
  /** Absent when the node does not have it yet. */
  setting?: Setting;
  spec?: InputSpec;
  /** Absent for the value that a new node would have. */
  value?: NewValue;
}

/** For asking a writer what it would do, with nobody to tell. */
export function trialWriting<W extends Workflow>(scope: Scope<W>): Writing<W> {
  return { ...scope, random: makeRandom(0), note: () => undefined };
}
