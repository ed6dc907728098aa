// A RAGFlow file holds its workflow twice: `graph` is what the editor draws, and `components` is what the engine runs.
import type { Workflow, WorkflowFile } from "../../contract/dialect";
import type { Graph, GraphEdge, GraphNode } from "../../graph/model";
import type { JsonPath } from "../../syntax/path";
import type { JsonObject } from "../../syntax/value";
import type { IdList } from "./id-lists";
import type { Layout } from "./layout";
import { isOnlyDrawn } from "./operators";

export type RagflowFile = WorkflowFile<RagflowWorkflow>;

export interface RagflowWorkflow extends Workflow {
  layout: Layout;
  /** The canvas, or the components where there is none. */
  graph: Graph;
  /** Written by v0.19 or earlier, whose engine worked differently. Only general checks apply. */
  isLegacy: boolean;
  steps: ReadonlyMap<string, Step>;
  components: ReadonlyMap<string, Component>;
  /** Every node's `form` and every component's `params`. */
  allSettings: readonly Settings[];
  outgoing: ReadonlyMap<string, readonly Link[]>;
  incoming: ReadonlyMap<string, readonly Link[]>;
}

/** A node's `form`, or the `params` of a component or tool. */
export interface Settings {
  /** Under its current name. */
  operator: string;
  path: JsonPath;
  values: JsonObject;
  routes: readonly IdList[];
}

/** A node of the canvas, with its `form`. */
export interface DrawnNode extends GraphNode {
  readonly form: Settings;
}

export interface Component {
  id: string;
  entry: JsonObject;
  path: JsonPath;
  parentId: string | undefined;
  params: Settings;
  downstream: IdList;
  upstream: IdList;
}

/** A node with both its copies. */
export interface Step {
  node: GraphNode;
  operator: string;
  /** Absent when the file has no canvas. */
  form?: Settings;
  component?: Component;
  /** Those of its component or, for a sub-agent, of its entry among its owner's `tools`. */
  params?: Settings;
  isSubAgent: boolean;
}

/** What an edge means to RAGFlow. One that is yet to be drawn has no `edge`. */
export interface Link {
  kind: "flow" | "error" | "agent" | "tool";
  source: string;
  target: string;
  handle: string | undefined;
  edge?: GraphEdge;
  /** For a sub-agent, its entry among the source's `tools`. */
  entry?: JsonPath;
}

/** Whether the editor gives this node an entry in `components`. */
export function isRun({ operator, isSubAgent }: Step): boolean {
  return operator !== "" && !isSubAgent && !isOnlyDrawn(operator);
}

export function linksFrom({ outgoing }: RagflowWorkflow, id: string): readonly Link[] {
  return outgoing.get(id) ?? [];
}

export function linksInto({ incoming }: RagflowWorkflow, id: string): readonly Link[] {
  return incoming.get(id) ?? [];
}

/** The entries for a sub-agent among its owners' `tools`. */
export function entriesOf(workflow: RagflowWorkflow, id: string): JsonPath[] {
  return linksInto(workflow, id).flatMap(({ entry }) => (entry ? [entry] : []));
}

export function componentPath({ layout }: RagflowWorkflow, id: string): JsonPath {
  return [...layout.path, "components", id];
}

/** A node's routes in both copies. */
export function routesOf({ form, params }: Step): IdList[] {
  return [...(form?.routes ?? []), ...(params?.routes ?? [])];
}

export function listsOf({ params, downstream, upstream }: Component): IdList[] {
  return [...params.routes, downstream, upstream];
}

/** Every list of node ids in the file, in both copies. */
export function allLists({ steps, components }: RagflowWorkflow): IdList[] {
  const ofNodes = [...steps.values()].flatMap((step) => (step.isSubAgent ? routesOf(step) : (step.form?.routes ?? [])));
  return ofNodes.concat([...components.values()].flatMap(listsOf));
}

/** For a node of a file that has a canvas. */
export function formOfNode(node: GraphNode): Settings {
  return (node as DrawnNode).form;
}
