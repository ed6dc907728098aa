import shape from "../../../../schemas/ragflow.schema.json?shape";
import type { ReadContext } from "../../contract/dialect";
import type { RuleLevels } from "../../contract/options";
import type { Scope } from "../../contract/scope";
import type { Graph, GraphNode } from "../../graph/model";
import { asObject, asString, type JsonObject } from "../../syntax/value";
import { groupBy } from "../../util/collections";
import { markLastEdgesOfBranches } from "./branches";
import { linkOf, readCanvas, readNode } from "./canvas";
import { graphOfComponents, nodeOf, readComponent, readComponents } from "./components";
import { layoutOf } from "./layout";
import { type Component, formOfNode, linksFrom, linksInto, type RagflowWorkflow, type Step } from "./model";
import { isRouter } from "./operators";
import { catalogue } from "./settings/catalogue";
import type { SubAgents } from "./sub-agents";

const LEGACY_OPERATORS = new Set(["Answer", "Generate"]);

/** A legacy conversation loops back to its Answer node, its handles were lettered freely, and its operators differ. */
const LEGACY_SEVERITIES: RuleLevels = {
  cycle: "off",
  "unknown-handle": "off",
  "unknown-node-type": "off",
  "missing-input": "off",
  "empty-input": "off",
  "invalid-value": "off",
};

export function read(context: ReadContext): RagflowWorkflow {
  const { document } = context;
  const layout = layoutOf(document.value);
  const { dsl, canvasPath } = layout;
  const components = readComponents(layout);
  const canvas = canvasPath && readCanvas(context, canvasPath, components);
  const graph = canvas?.graph ?? graphOfComponents(context.cache, layout, [...components.values()]);
  const links = graph.edges.flatMap((edge) => linkOf(edge, edge) ?? []);
  for (const link of links) link.entry = canvas?.subAgents.entries.get(link.edge!);
  const forms = canvas ? graph.nodes.map(formOfNode) : [];
  const allSettings = [...forms, ...Array.from(components.values(), ({ params }) => params)];
  const isLegacy =
    ("answer" in dsl && "reference" in dsl && !("globals" in dsl)) ||
    graph.nodes.some(({ type }) => LEGACY_OPERATORS.has(type ?? ""));
  const { title } = asObject(document.value);
  const workflow: RagflowWorkflow = {
    title: asString(title) ?? asString(asObject(title).en),
    graphs: [graph],
    shapes: [{ path: [], shape }],
    catalogue: catalogue(),
    // Edges set the order of running, and the last category is the fallback.
    ordered: [
      ...(graph.edgesPath ? [graph.edgesPath] : []),
      ...allSettings.flatMap(({ operator, path }) =>
        operator === "Categorize" ? [[...path, "category_description"]] : [],
      ),
    ],
    unordered: [...(isLegacy ? [] : components.values())].flatMap(({ path, params }) => [
      [...path, "upstream"],
      ...(isRouter(params.operator) ? [[...path, "downstream"]] : []),
    ]),
    severities: {
      ...(isLegacy && LEGACY_SEVERITIES),
      ...(!canvas && { "parent-order": "off" }),
    },
    layout,
    graph,
    isLegacy,
    steps: readSteps(graph, components, canvas?.subAgents),
    components,
    allSettings,
    outgoing: groupBy(links, (link) => link.source),
    incoming: groupBy(links, (link) => link.target),
  };
  markLastEdgesOfBranches(workflow);
  return workflow;
}

/** Of nodes that share an id, only the first has a step. */
export function rereadNode(
  { file }: Scope<RagflowWorkflow>,
  node: GraphNode,
  object: JsonObject,
): GraphNode | undefined {
  const { document, workflow } = file;
  const step = workflow.steps.get(node.id);
  if (step?.node !== node) return undefined;
  const path = step.component?.path;
  const component = path && readComponent(node.id, asObject(document.valueAt(path)), path);
  if (!step.form) return nodeOf(component!);
  return readNode(document, object, node.path, component, step.isSubAgent ? step.params : component?.params);
}

export function holdersOf(workflow: RagflowWorkflow, { id }: GraphNode): (object | undefined)[] {
  const { steps, outgoing, incoming } = workflow;
  const step = steps.get(id)!;
  const links = [...linksFrom(workflow, id), ...linksInto(workflow, id)];
  const lists = links.flatMap(({ source, target }) => [outgoing.get(source), incoming.get(target)]);
  return [step.component?.params, step.component, step, ...links, ...lists];
}

function readSteps(graph: Graph, components: ReadonlyMap<string, Component>, subAgents?: SubAgents): Map<string, Step> {
  const steps = new Map<string, Step>();
  for (const [id, node] of graph.nodesById) {
    const form = subAgents && formOfNode(node);
    const component = components.get(id);
    const operator = (form ?? component?.params)?.operator ?? "";
    const isSubAgent = subAgents?.ids.has(id) ?? false;
    const params = isSubAgent ? subAgents?.params.get(id) : component?.params;
    steps.set(id, { node, operator, form, component, params, isSubAgent });
  }
  return steps;
}
