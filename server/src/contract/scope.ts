import type { Graph, GraphEdge, GraphNode } from "../graph/model";
import type { Workflow, WorkflowFile } from "./dialect";

/** A graph with the file that it is in. */
export interface Scope<W extends Workflow = Workflow> {
  file: WorkflowFile<W>;
  graph: Graph;
}

export function scopesOf<W extends Workflow>(file: WorkflowFile<W>): Scope<W>[] {
  return file.workflow.graphs.map((graph) => ({ file, graph }));
}

export function allNodes({ workflow }: WorkflowFile): GraphNode[] {
  return workflow.graphs.flatMap(({ nodes }) => nodes);
}

export function allEdges({ workflow }: WorkflowFile): GraphEdge[] {
  return workflow.graphs.flatMap(({ edges }) => edges);
}

/** Every edge with the graph that it is in, which an edit of it needs. */
export function scopedEdges<W extends Workflow>(file: WorkflowFile<W>): { scope: Scope<W>; edge: GraphEdge }[] {
  return scopesOf(file).flatMap((scope) => scope.graph.edges.map((edge) => ({ scope, edge })));
}
