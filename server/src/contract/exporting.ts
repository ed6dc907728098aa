import type { GraphEdge, GraphNode } from "../graph/model";
import type { Random } from "../util/random";
import type { Change, Copy } from "../syntax/changes";
import type { ExactValue } from "../syntax/json/exact-value";
import type { JsonPath } from "../syntax/path";
import type { Workflow, WorkflowFile } from "./dialect";
import type { Scope } from "./editing";
import type { Reference } from "./mentions";

/** A format's part in the serialization contexts. To refuse, throw a `FlowsiftError`. */
export interface Exporting<W extends Workflow = Workflow> {
  /** The text of what the backend executes. Absent when the format has no separate execution form. */
  prompt?(file: WorkflowFile<W>, request: PromptRequest): Promise<string>;
  clone?(scope: Scope<W>, plan: ClonePlan): CloneChanges;
  /** Turns nodes into a subgraph. Absent when the format has none: they then become a workflow of their own. */
  promote?(scope: Scope<W>, request: PromoteRequest): Change[];
  /** Ids of nodes that a workflow cannot be without, which are kept when a selection becomes one. */
  requiredNodes?(scope: Scope<W>): string[];
  /** In such a workflow, makes inputs of the references to nodes that were left behind. */
  adoptReferences?(file: WorkflowFile<W>, references: readonly Reference[]): Adoption;
  /** Supplies what copied or selected nodes cannot be without, once they are cut off from the others. */
  closeOff?(scope: Scope<W>, nodes: readonly GraphNode[]): Adoption;
}

export interface Adoption {
  changes: Change[];
  notes: string[];
}

/** A node as `beforeSerialize` handlers see it. */
export interface SerializedNode {
  id: string;
  type?: string;
  title?: string;
}

export interface PromptRequest {
  random: Random;
  now: Date;
  /** Runs the user's handlers on one input value. Gives the value to write, or undefined to leave the input out. */
  serialize(node: SerializedNode, name: string, value: ExactValue): Promise<ExactValue | undefined>;
  /** Whether there are any handlers. With none, `serialize` gives back what it is given. */
  hasHandlers: boolean;
  /** Tells the user something, on standard error. */
  note(message: string): void;
}

export interface ClonePlan {
  /** The chosen nodes with their belongings, and the edges among them. */
  nodes: readonly GraphNode[];
  edges: readonly GraphEdge[];
  /** From each node's id to that of its copy. */
  newIds: ReadonlyMap<string, string>;
  /** A copy of any value, with every change that is made in the copies. */
  copyOf(path: JsonPath): Copy;
  reseed: boolean;
  random: Random;
}

/**
 * The general part copies each node's `path` and `copies` and each edge's `path`. In the copies it rewrites mentions
 * of cloned nodes, gives edges fresh ids, offsets positions and drops frontend fields.
 */
export interface CloneChanges {
  /** Made in the copies only, by the paths of the originals. They override the general changes. */
  inCopies?: Change[];
  /** Made in the file itself. */
  elsewhere?: Change[];
}

export interface PromoteRequest {
  /** Empty when only widgets of an existing subgraph are promoted. */
  nodes: readonly GraphNode[];
  /** Each is `ID.NAME`, as the user wrote it. */
  widgets: readonly string[];
  random: Random;
  note(message: string): void;
}
