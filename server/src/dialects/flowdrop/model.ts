import type { Workflow, WorkflowFile } from "../../contract/dialect";
import type { Rule } from "../../contract/rule";
import type { Graph, GraphNode, Side } from "../../graph/model";
import type { JsonPath, PathMap } from "../../syntax/path";
import { asObject, asString, type JsonObject, type MaybeJson } from "../../syntax/value";
import type { SiteCatalogue } from "./drupal/node-types";
import type { Site } from "./drupal/site";
import type { Part } from "./recognise";

export interface FlowdropWorkflow extends Workflow {
  flows: readonly Flow[];
  parts: PathMap<Part>;
  /** For Drupal configuration: the files beside it, and the node types among them. */
  site?: Site;
  catalogue?: SiteCatalogue;
}

export type FlowdropFile = WorkflowFile<FlowdropWorkflow>;
export type FlowdropRule = Rule<FlowdropWorkflow>;

/** One workflow. A list response holds several. */
export interface Flow {
  graph: Graph;
  object: JsonObject;
  bundled: boolean;
  ports: readonly WorkflowPort[];
}

/** An input or output of the workflow as a whole, in either spelling. */
export interface WorkflowPort {
  /** The side of an edge that the ports it is bound to are on: a workflow input feeds a `target`. */
  side: Side;
  path: JsonPath;
  name: MaybeJson;
  namePath: JsonPath;
  type?: string;
  bindings: readonly Binding[];
}

export interface Binding {
  /** Removing all of these leaves the workflow port unbound. */
  records: readonly JsonPath[];
  nodeId?: string;
  nodeIdPath: JsonPath;
  node?: GraphNode;
  port?: string;
  portPath: JsonPath;
}

/** The key under which a node or a workflow lists the ports of a side. */
export const PORT_LISTS = { source: "outputs", target: "inputs" } as const;

/** The key of the metadata that names the node's type: `node_type_id`, or `id` before version 2. */
export function anchorKeyOf(metadata: JsonObject): "node_type_id" | "id" | undefined {
  return asString(metadata.node_type_id) ? "node_type_id" : asString(metadata.id) ? "id" : undefined;
}

export function metadataOf({ document }: WorkflowFile, node: Pick<GraphNode, "path">): JsonObject {
  return asObject(document.valueAt([...node.path, "data", "metadata"]));
}

/** A node's metadata, completed from its type's file. */
export function typeFactsOf(file: FlowdropFile, node: GraphNode): JsonObject {
  const [metadata, entity] = [metadataOf(file, node), file.workflow.catalogue?.get(node.type ?? "")?.entity];
  if (!entity) return metadata;
  return { type: entity.visual_type, executor_plugin: entity.executor_plugin, category: entity.category, ...metadata };
}

export function configPathOf(node: GraphNode): JsonPath {
  return [...node.path, "data", "config"];
}
