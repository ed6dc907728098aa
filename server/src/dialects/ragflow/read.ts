import shape from "../../../../schemas/ragflow.schema.json?shape";
import { groupBy } from "../../util/collections";
import type { Graph, GraphNode } from "../../graph/model";
import type { JsonDocument } from "../../syntax/json/document";
import { asObject, asString } from "../../syntax/value";
import { linkOf, readCanvas } from "./canvas";
import { graphOfComponents, readComponents, subAgentsOf, type Tool } from "./components";
import { layoutOf } from "./layout";
import type { Component, Link, RagflowWorkflow, Settings, Step } from "./model";
import { catalogue } from "./operators";
import { computedParamsOf, spellingOf } from "./params";

const LEGACY_OPERATORS = new Set(["Answer", "Generate"]);

export function read(json: JsonDocument): RagflowWorkflow {
  const layout = layoutOf(json.value);
  const { dsl, canvasPath } = layout;
  const components = readComponents(layout);
  const canvas = canvasPath && readCanvas(asObject(json.valueAt(canvasPath)), canvasPath);
  const graph = canvas?.graph ?? graphOfComponents(layout, [...components.values()]);
  const links = graph.edges.flatMap((edge) => linkOf(edge) ?? []);
  const outgoing = groupBy(links, (link) => link.source);
  const incoming = groupBy(links, (link) => link.target);

  const steps = readSteps(graph, canvas?.forms, components, incoming);
  findSubAgentEntries(steps, outgoing);
  if (canvas) steps.forEach(pairCopies);

  const isLegacy =
    ("answer" in dsl && "reference" in dsl && !("globals" in dsl)) ||
    graph.nodes.some(({ type }) => LEGACY_OPERATORS.has(type ?? ""));
  const { title } = asObject(json.value);
  return {
    title: asString(title) ?? asString(asObject(title).en),
    graphs: [graph],
    shapes: [{ path: [], shape }],
    catalogue,
    severities: {
      "unknown-node-type": "off",
      // A legacy conversation loops back to its Answer node, and its handles were lettered freely.
      ...(isLegacy && { cycle: "off", "unknown-handle": "off" }),
      ...(!canvas && { "parent-order": "off" }),
    },
    layout,
    graph,
    isLegacy,
    steps,
    components,
    allSettings: [...(canvas?.forms.values() ?? []), ...Array.from(components.values(), ({ params }) => params)],
    outgoing,
    incoming,
  };
}

function readSteps(
  graph: Graph,
  forms: ReadonlyMap<GraphNode, Settings> | undefined,
  components: ReadonlyMap<string, Component>,
  incoming: ReadonlyMap<string, Link[]>,
): Map<string, Step> {
  const steps = new Map<string, Step>();
  for (const [id, node] of graph.nodesById) {
    const form = forms?.get(node);
    const component = components.get(id);
    const operator = (form ?? component?.params)?.operator ?? "";
    const isSubAgent = incoming.get(id)?.some(({ kind }) => kind === "agent") ?? false;
    steps.set(id, { node, operator, form, component, params: isSubAgent ? undefined : component?.params, isSubAgent });
  }
  return steps;
}

/** Gives each sub-agent its entry. The engine never reads an entry's id, so a stale one is matched by name. */
function findSubAgentEntries(steps: ReadonlyMap<string, Step>, outgoing: ReadonlyMap<string, Link[]>): void {
  const owners = [...steps.values()].filter(({ params }) => params?.operator === "Agent");
  for (const { node, params } of owners) {
    const links = outgoing.get(node.id)?.filter(({ kind }) => kind === "agent") ?? [];
    if (links.length === 0) continue;
    const entries = subAgentsOf(params!);
    const byId = groupBy(entries, ({ entry }) => asString(entry.id));
    const byName = groupBy(entries, ({ entry }) =>
      steps.has(asString(entry.id) ?? "") ? undefined : asString(entry.name),
    );
    for (const link of links) {
      const step = steps.get(link.target);
      const candidates: Tool[] | undefined = byId.get(link.target) ?? byName.get(step?.node.title ?? "");
      const tool = candidates?.shift();
      link.entry = tool?.path;
      if (!tool || !step || step.params) continue;
      step.params = tool.params;
      owners.push(step);
    }
  }
}

/** Tells the model which parts of `components` repeat the canvas, so that general edits keep them in step. */
function pairCopies({ node, form, component, params }: Step): void {
  if (component) node.copies = [component.path];
  if (component && node.parent && node.parent.id === component.parentId)
    node.parent.copies = [[...component.path, "parent_id"]];
  if (!form || params?.operator !== form.operator) return;
  const computed = computedParamsOf(form);
  for (const setting of node.settings) {
    const { name } = setting;
    const isRewritten = spellingOf(form.operator, name) !== undefined || Object.hasOwn(computed, name);
    const holdsSubAgents = name === "tools" && subAgentsOf(params).length > 0;
    if (Object.hasOwn(params.values, name) && !isRewritten && !holdsSubAgents)
      setting.copies = [[...params.path, name]];
  }
}
