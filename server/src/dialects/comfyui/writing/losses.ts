// What is lost when nodes move into a subgraph.
import { FlowsiftError } from "../../../syntax/error";
import { quote } from "../../../text/wording";
import { groupBy } from "../../../util/collections";
import type { ComfyGraph, ComfyNode, ComfyWorkflow } from "../model";
import { GETTER, PRIMITIVE, SETTER } from "../node-types";
import { proxiesOf } from "../promoted";
import { definitionsUsedBy, instancesByDefinition } from "../subgraphs";
import { variablesIn } from "../variables";
import { describeNode, showId } from "../wording";
import type { Cut } from "./cut";

/** Refuses what would change the prompt, and notes what depends on the editor. */
export function vetLosses(
  workflow: ComfyWorkflow,
  graph: ComfyGraph,
  nodes: readonly ComfyNode[],
  cut: Cut,
  note: (message: string) => void,
): void {
  refuseHiddenSetters(graph, nodes);
  for (const [wire] of [...cut.entering, ...cut.leaving]) {
    const { node } = wire!.from;
    if (node.type !== PRIMITIVE) continue;
    note(
      `The boundary separates ${describeNode(node)} from a widget that it sets, so the editor may stop passing its value on.`,
    );
  }
  for (const node of graph === workflow.root ? nodes : []) {
    if (node.mode === "normal" || !node.subgraph?.nodes.some(({ role, mode }) => role === "step" && mode === "normal"))
      continue;
    note(`Node ${showId(node.id)} is ${node.mode}, but inside a subgraph the editor sends its contents all the same.`);
  }
  const instances = instancesByDefinition(workflow).get(graph) ?? [];
  const proxies = instances.flatMap((instance) =>
    proxiesOf(instance).map(({ nodeId }, index) => ({ nodeId, value: instance.settings[index]?.value })),
  );
  for (const [nodeId, shown] of groupBy(proxies, (proxy) => proxy.nodeId)) {
    const node = nodes.find(({ id }) => id === nodeId);
    if (!node) continue;
    if (shown.some(({ value }) => value != null)) {
      throw new FlowsiftError(
        "refused",
        `An instance of this subgraph holds a value for ${describeNode(node)}, which would be lost.`,
      );
    }
    note(`Instances of this subgraph no longer show the widgets of ${describeNode(node)}. Their values are kept.`);
  }
}

/** A GetNode cannot see into a subgraph. */
function refuseHiddenSetters(graph: ComfyGraph, nodes: readonly ComfyNode[]): void {
  const chosen = new Set(nodes);
  const others = graph.nodes.filter((node) => !chosen.has(node));
  const outside = others.concat([...definitionsUsedBy(others)].flatMap((definition) => definition.nodes));
  const moving = new Set(variablesIn(nodes, SETTER));
  const name = variablesIn(outside, GETTER).find((each) => moving.has(each));
  if (name === undefined) return;
  throw new FlowsiftError(
    "refused",
    `A GetNode outside the selection reads ${quote(name)}, and could not see its SetNode inside a subgraph. Choose both or neither.`,
  );
}
