import type { WorkflowFile } from "../../contract/dialect";
import { type Fix, unsafeFix } from "../../contract/rule";
import { type GraphNode, type Port, portsOn, type Side } from "../../graph/model";
import { edgesAt } from "../../graph/wiring";
import { replace } from "../../syntax/changes";
import { quote } from "../../text/wording";

/** Renames a port, and the handles of its edges, unless the node has that name already. */
export function renamePort(
  { workflow }: WorkflowFile,
  node: GraphNode,
  side: Side,
  port: Port,
  id: string,
): Fix | undefined {
  if (portsOn(node, side).some((other) => other.id === id)) return undefined;
  const handles = edgesAt(workflow.graphs[0]!, node, side)
    .filter((edge) => edge[side].port === port)
    .map((edge) => edge[side].handlePath!);
  return unsafeFix(
    `Rename to ${quote(id)}`,
    [port.idPath!, ...handles].map((path) => replace(path, id)),
  );
}
