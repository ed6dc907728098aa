// What a reference can name: the workflow's variables, and each node's outputs.
import { asArray, asObject, asString } from "../../json/value";
import type { RagflowWorkflow, Step } from "./model";
import { usualOutputOf } from "./operators";

/** The engine supplies these whether or not `globals` lists them. */
export const SYSTEM_VARIABLES = {
  "sys.query": "",
  "sys.user_id": "",
  "sys.conversation_turns": 0,
  "sys.files": [],
  "sys.history": [],
  "sys.date": "",
};

export function variablesOf({ layout }: RagflowWorkflow): Set<string> {
  return new Set([...Object.keys(SYSTEM_VARIABLES), ...Object.keys(asObject(layout.dsl.globals))]);
}

/** These pass on what the user fills in. */
export function asksUser(operator: string): boolean {
  return operator === "Begin" || operator === "UserFillUp";
}

/** The outputs that the file declares or that the operator always has. There may be others. */
export function outputsOf({ operator, form, params }: Step): string[] {
  const declared = [form, params].flatMap((settings) => {
    const { inputs, outputs, loop_variables } = settings?.values ?? {};
    return [
      ...Object.keys(asObject(asksUser(operator) ? inputs : undefined)),
      ...Object.keys(asObject(outputs)),
      ...asArray(loop_variables).map((row) => asString(asObject(row).variable)),
    ];
  });
  return [...new Set([...declared, usualOutputOf(operator)].flatMap((name) => name || []))];
}
