// The places, other than edge ends, parents and references, where a file repeats a node's id.
import { idAt } from "../../contract/ids";
import type { Mention } from "../../contract/mentions";
import type { JsonPath } from "../../syntax/path";
import { mapObjects } from "../../syntax/value";
import { dataPath, type DifyFile, MEMBERSHIP, nodesOfType } from "./model";
import { TARGET } from "./ports";
import { PIPELINE_VARIABLES, SHARED } from "./variables";

const ID_KEYS = ["start_node_id", ...Object.values(MEMBERSHIP).map(({ idKey }) => idKey)];

export function mentions({ document, workflow }: DifyFile): Mention[] {
  return workflow.graphs.flatMap((graph) => {
    const paths: JsonPath[] = [
      ...[...graph.nodes, ...graph.edges].flatMap(({ path }) => ID_KEYS.map((key) => [...path, "data", key])),
      ...mapObjects(document.valueAt(PIPELINE_VARIABLES), PIPELINE_VARIABLES, (variable, path) =>
        variable.belong_to_node_id === SHARED ? undefined : [...path, "belong_to_node_id"],
      ),
      ...nodesOfType(graph, "agent").flatMap((node) => {
        const inputs = dataPath(node, "agent_job", "previous_node_output_refs");
        return mapObjects(document.valueAt(inputs), inputs, (_input, path) => [...path, "node_id"]);
      }),
      // The aggregator once had an input for each node, which went by that node's id.
      ...graph.edges.flatMap(({ target: { node, handlePath } }) =>
        node?.type === "variable-assigner" && document.valueAt(handlePath!) !== TARGET ? [handlePath!] : [],
      ),
    ];
    return paths.flatMap((path): Mention | [] => {
      const nodeId = idAt(document, path);
      return nodeId === undefined ? [] : { graph, nodeId, at: { path }, role: "record" };
    });
  });
}
