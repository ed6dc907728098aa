import type { WorkflowFile } from "../dialect";
import { idAt } from "../ids";
import type { Mention } from "../mentions";

/** The places where a node repeats its own id. Each of `places` is a path below the node. */
export function repeatedIds({ document, workflow }: WorkflowFile, ...places: string[][]): Mention[] {
  return workflow.graphs.flatMap((graph) =>
    graph.nodes.flatMap((node) =>
      places
        .map((place) => [...node.path, ...place])
        .filter((path) => idAt(document, path) === node.id)
        .map((path): Mention => ({ graph, nodeId: node.id, at: { path }, role: "record" })),
    ),
  );
}
