import type { WorkflowFile } from "../../contract/dialect";
import { type GraphEdge, SIDES } from "../../graph/model";
import { type JsonPath, toPointer } from "../../syntax/path";
import { asArray, asObject, asString } from "../../syntax/value";
import { groupBy } from "../../util/collections";

export interface DeletedPort {
  id: string;
  noun: "input" | "output";
  path: JsonPath;
  flag: JsonPath;
  edges(): GraphEdge[];
}

/** The ports marked `isDeleted: true`. In the lean edition that is how an output is folded away, so those are not listed. */
export function deletedPorts(file: WorkflowFile): DeletedPort[] {
  const nouns = file.options.weatherEdition === "lean" ? (["input"] as const) : (["input", "output"] as const);
  const found: DeletedPort[] = [];
  let edgesByPort: Map<string, GraphEdge[]> | undefined;
  asArray(asObject(file.document.value).nodes).forEach((node, nodeIndex) => {
    for (const noun of nouns) {
      const list = noun === "input" ? "inputs" : "outputs";
      asArray(asObject(asObject(node).data)[list]).forEach((port, index) => {
        if (asObject(port).isDeleted !== true) return;
        const path = ["nodes", nodeIndex, "data", list, index];
        const edges = (): GraphEdge[] => (edgesByPort ??= groupEdgesByPort(file)).get(toPointer(path)) ?? [];
        found.push({
          id: asString(asObject(port).id) ?? "",
          noun,
          path,
          flag: [...path, "isDeleted"],
          edges,
        });
      });
    }
  });
  return found;
}

function groupEdgesByPort({ workflow }: WorkflowFile): Map<string, GraphEdge[]> {
  const ends = workflow.graphs[0]!.edges.flatMap((edge) =>
    SIDES.map((side) => ({ edge, port: edge[side].port?.path })),
  );
  const byPort = groupBy(ends, ({ port }) => port && toPointer(port));
  return new Map(Array.from(byPort, ([port, own]) => [port, own.map(({ edge }) => edge)]));
}
