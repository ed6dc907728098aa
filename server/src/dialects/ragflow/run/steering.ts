import type { GraphNode } from "../../../graph/model";
import type { JsonValue } from "../../../syntax/value";
import type { RagflowFile } from "../model";
import { streams } from "./rehearsal";

/** The settings that route a run, declare results, or stand for other nodes. */
const STEERING = [
  ...["conditions", "end_cpn_ids", "items", "category_description", "exception_method", "exception_goto"],
  ...["maximum_loop_count", "logical_operator", "loop_variables", "mode", "tools"],
];

export function steeringOf({ id, title = "" }: GraphNode, { workflow }: RagflowFile): JsonValue {
  const step = workflow.steps.get(id)!;
  const copies = [step.form ?? [], step.params ?? []].flat();
  return [
    // A sub-agent's entry may be found by its title.
    step.isSubAgent && title,
    copies.map(({ values }) => [streams({ step, values }), ...STEERING.map((name) => values[name] ?? null)]),
  ];
}
