import type { Workflow, WorkflowFile } from "../../contract/dialect";
import type { Scope } from "../../contract/scope";
import type { EdgeEnd, Graph, GraphEdge, GraphNode, Port, Starvation } from "../../graph/model";
import type { JsonPath } from "../../syntax/path";
import type { JsonObject } from "../../syntax/value";
import type { NodeClasses } from "./catalogue";
import type { NodeClass } from "./object-info";
import type { Layout } from "./widgets";

export interface ComfyWorkflow extends Workflow {
  graphs: readonly ComfyGraph[];
  root: ComfyGraph;
  /** Subgraph definitions, each before those that use it, recursion aside. */
  definitions: readonly ComfyGraph[];
  classes: NodeClasses;
  /** It is certain that no output node runs, although the file is meant to be queued. */
  lacksOutput: boolean;
}

export type ComfyFile = WorkflowFile<ComfyWorkflow>;

export interface ComfyGraph extends Graph {
  raw: JsonObject;
  nodes: readonly ComfyNode[];
  edges: readonly Link[];
  nodesById: ReadonlyMap<string, ComfyNode>;
  /** Of rows with the same id, the last, as in the editor. */
  linksById: ReadonlyMap<string, Link>;
  /** Version 0.4 writes links as arrays and keeps its counters and reroute points elsewhere. */
  isLegacy: boolean;
  wired: Set<Port>;
  idle: Set<GraphNode | undefined>;
  starved: Map<Port, Starvation[]>;
  /** The nodes whose input links are never followed in building the prompt. */
  unread: Set<ComfyNode>;
}

export interface ComfyNode extends GraphNode {
  readonly raw: JsonObject;
  readonly inputs: readonly Slot[];
  readonly outputs: readonly Slot[];
  readonly mode: "normal" | "muted" | "bypassed";
  readonly nodeClass?: NodeClass;
  /** Absent, although the class is known, when the values are not those that the built-in table expects. */
  readonly layout?: Layout;
  /** The definition that it is an instance of. */
  readonly subgraph?: ComfyGraph;
}

/** Its `handle` is its index. */
export interface Slot extends Port {
  readonly index: number;
  readonly type: string;
  /** `linkIds` is that of a subgraph's own inputs and outputs. */
  readonly edgeIdsKey: "link" | "links" | "linkIds";
  /** The link ids in that member, position for position. */
  readonly cited: readonly (string | undefined)[];
  readonly isWidget: boolean;
  /** Its `types` are those that were saved, and not those of a class. */
  readonly isTypedByFile: boolean;
}

export interface Link extends GraphEdge {
  source: LinkEnd;
  /** Its port is the input that cites the link, even where `target_slot` says otherwise. */
  target: LinkEnd;
  isArray: boolean;
  /** Whether the target takes its value from this link. */
  attached: boolean;
}

export interface LinkEnd extends EdgeEnd {
  handlePath: JsonPath;
  node?: ComfyNode;
  port?: Slot;
}

export const INPUT_NODE = "-10";
export const OUTPUT_NODE = "-20";

/** The writer is handed back the graphs that `read` made. */
export function graphOf(scope: Scope<ComfyWorkflow>): ComfyGraph {
  return scope.graph as ComfyGraph;
}

/** A definition's inputs, which are the outputs of its input boundary. */
export function inputsOf(definition: ComfyGraph): readonly Slot[] {
  return definition.nodesById.get(INPUT_NODE)?.outputs ?? [];
}

export function outputsOf(definition: ComfyGraph): readonly Slot[] {
  return definition.nodesById.get(OUTPUT_NODE)?.inputs ?? [];
}
