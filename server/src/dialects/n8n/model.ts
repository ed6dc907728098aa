import type { Workflow, WorkflowFile } from "../../contract/dialect";
import type { Scope } from "../../contract/scope";
import type { GraphNode } from "../../graph/model";
import { asObject, type JsonObject } from "../../syntax/value";
import type { NodeTypes } from "./catalogue/node-types";
import type { Description } from "./catalogue/description";
import type { Text } from "./references/texts";

export interface N8nWorkflow extends Workflow {
  catalogue?: NodeTypes;
}

export type N8nFile = WorkflowFile<N8nWorkflow>;

export interface N8nNode extends GraphNode {
  /** Its entry in `nodes`. */
  readonly raw: JsonObject;
  readonly texts: readonly Text[];
  /** What the user's catalogue says of its type, in its version and with its settings. */
  readonly description?: Description;
}

/** Every node of an n8n file is one. */
export function asN8n(node: GraphNode): N8nNode {
  return node as N8nNode;
}

/** The object that holds a graph's `nodes` and `connections`. */
export function rootOf({ file, graph }: Scope): JsonObject {
  return asObject(file.document.valueAt(graph.path));
}
