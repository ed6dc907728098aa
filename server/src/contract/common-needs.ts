// The needs that the model of any format shows.
import type { GraphNode, Setting } from "../graph/model";
import { isSecretName } from "../secrets/names";
import type { WorkflowFile } from "./dialect";
import type { Need } from "./needs";

/** The secret settings that no wire fills, whether or not the author left a value in them. */
export function credentialInputs(
  { workflow }: WorkflowFile,
  isCredential: (setting: Setting, node: GraphNode) => boolean = ({ name }) => isSecretName(name),
): Need[] {
  return workflow.graphs.flatMap(({ nodes, wired }) =>
    nodes.flatMap((node) =>
      node.settings
        .filter(
          (each) => isCredential(each, node) && !node.inputs.some((port) => port.id === each.name && wired.has(port)),
        )
        .map(({ name, path }): Need => ({ kind: "credential", name, at: path })),
    ),
  );
}

/** `isInstalled` answers only where the user's own catalogue can. */
export function typeNeed({ type, path }: GraphNode, isInstalled?: boolean): Need[] {
  return type === undefined ? [] : [{ kind: "node-type", name: type, at: path, isInstalled }];
}
