import type { GraphNode } from "../../graph/model";
import type { JsonValue } from "../../syntax/value";
import { branchCountOf, LOOP, START } from "./agentflow/structure";
import { keysSetBy } from "./agentflow/variables";
import { mirrorsIn } from "./mirrors";
import { stepNameOf } from "./sequential";

/** What a node's settings mean for the rest of the flow. */
export function steeringOf(node: GraphNode): JsonValue {
  const steersAll = node.type === START || node.type === LOOP;
  return [
    steersAll ? node.settings.map(({ value = null }) => value) : [],
    branchCountOf(node),
    keysSetBy(node),
    stepNameOf(node)?.value ?? null,
    mirrorsIn(node).map(({ input, sourceId }) => [input, sourceId]),
  ];
}
