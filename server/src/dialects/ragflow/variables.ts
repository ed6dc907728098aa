// What a reference can name: the workflow's variables, and each node's outputs.
import type { Place } from "../../syntax/path";
import { asObject, mapObjects } from "../../syntax/value";
import type { RagflowWorkflow, Step } from "./model";
import { usualOutputOf } from "./operators";

/** What the engine starts with when a file has no `globals`. */
export const SYSTEM_VARIABLES = {
  "sys.query": "",
  "sys.user_id": "",
  "sys.conversation_turns": 0,
  "sys.files": [],
  "sys.history": [],
  "sys.date": "",
};

/** Only the Go engine sets these. */
export const GO_VARIABLES = ["sys.canvas_id", "sys.session_id", "sys.tenant_id", "sys.webhook_payload"];

/** These exist on some runs, so they resolve, but are not offered. */
export const OCCASIONAL_VARIABLES = ["sys.chat_template_kwargs", ...GO_VARIABLES];

export function variablesOf({ layout }: RagflowWorkflow): Set<string> {
  return new Set([...Object.keys(SYSTEM_VARIABLES), ...Object.keys(asObject(layout.dsl.globals))]);
}

/** These pass on what the user fills in. */
export function asksUser(operator: string): boolean {
  return operator === "Begin" || operator === "UserFillUp";
}

/** In both copies of the node, the canvas first. */
export function declarationsOf({
  operator,
  form,
  params,
}: Pick<Step, "operator" | "form" | "params">): { name: string; at: Place }[] {
  return [form ?? [], params ?? []].flat().flatMap(({ values, path }) => {
    const keysOf = (owner: string): { name: string; at: Place }[] =>
      Object.keys(asObject(values[owner])).map((name) => ({ name, at: { path: [...path, owner, name], part: "key" } }));
    const loopVariables = mapObjects(values.loop_variables, [...path, "loop_variables"], ({ variable }, row) =>
      typeof variable === "string" ? { name: variable, at: { path: [...row, "variable"] } } : undefined,
    );
    return [...(asksUser(operator) ? keysOf("inputs") : []), ...keysOf("outputs"), ...loopVariables];
  });
}

/** The outputs that the file declares or that the operator always has. There may be others. */
export function outputsOf(step: Step): string[] {
  const declared = step.node.results!.map(({ name }) => name);
  return [...new Set([...declared, usualOutputOf(step.operator)].flatMap((name) => name || []))];
}
