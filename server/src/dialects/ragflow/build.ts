// Building entries of `components` from the canvas, as the editor does on saving.
import { MAX_DEPTH, tooDeep } from "../../syntax/limits";
import { asArray, asObject, type JsonObject } from "../../syntax/value";
import { handleOf } from "./canvas";
import { type Link, linksFrom, linksInto, type RagflowWorkflow, type Step } from "./model";
import { paramsOf, wrappedIn } from "./params";

/** Each sub-agent nests its entry three levels deeper. */
const MAX_OWNERS = MAX_DEPTH / 4;

export const EXAMPLES = wrappedIn("value");

/** `keeps` picks the edges that count, for a node that is about to lose some. */
export function buildComponent(
  workflow: RagflowWorkflow,
  step: Step,
  keeps: (link: Link) => boolean = () => true,
): JsonObject {
  const { node, operator } = step;
  const isRecorded = (link: Link): boolean =>
    keeps(link) && link.kind !== "agent" && workflow.steps.get(link.target)?.operator !== "Placeholder";
  const links = linksFrom(workflow, node.id).filter(isRecorded);
  const targetsOf = (kind: Link["kind"]): string[] => links.flatMap((link) => (link.kind === kind ? link.target : []));
  const params = buildParams(workflow, step, keeps, new Set([step]), 0);
  if (operator === "Agent") params.exception_goto = targetsOf("error");
  if (operator === "Categorize" && Array.isArray(step.form?.values.items)) {
    const items = step.form.values.items.map(asObject);
    params.category_description = Object.fromEntries(
      items.flatMap((item) => (typeof item.name === "string" ? [[item.name, buildCategory(item, links)]] : [])),
    );
  }
  return {
    obj: { component_name: node.type, params },
    downstream: targetsOf("flow"),
    upstream: linksInto(workflow, node.id).flatMap((link) => (isRecorded(link) ? link.source : [])),
    ...(node.parent && { parent_id: node.parent.id }),
  };
}

export function buildCategory(item: JsonObject, links: readonly Link[]): JsonObject {
  const members = Object.entries(item).filter(([key]) => key !== "name" && key !== "uuid");
  return {
    ...Object.fromEntries(members),
    examples: EXAMPLES.toParam(item.examples ?? [], item),
    to: links.flatMap(({ handle, target }) => (handle === handleOf(item) ? target : [])),
  };
}

/** A sub-agent as an entry of its owner's `tools`. */
export function buildSubAgent(workflow: RagflowWorkflow, step: Step): JsonObject {
  return entryOf(
    step,
    buildParams(workflow, step, () => true, new Set([step]), 0),
  );
}

function entryOf({ node }: Step, params: JsonObject): JsonObject {
  return { component_name: "Agent", id: node.id, name: node.title ?? node.id, params };
}

function buildParams(
  workflow: RagflowWorkflow,
  { node, operator, form }: Step,
  keeps: (link: Link) => boolean,
  built: Set<Step>,
  depth: number,
): JsonObject {
  if (depth > MAX_OWNERS) throw tooDeep();
  const params = form ? paramsOf(form) : {};
  if (operator !== "Agent") return params;
  const tools = [...asArray(params.tools)];
  for (const link of linksFrom(workflow, node.id)) {
    const subAgent = link.kind === "agent" && keeps(link) ? workflow.steps.get(link.target) : undefined;
    if (!subAgent || built.has(subAgent)) continue;
    tools.push(entryOf(subAgent, buildParams(workflow, subAgent, keeps, built.add(subAgent), depth + 1)));
  }
  return { ...params, tools };
}
