import { makeCanvas, readCanvasEdges, readCanvasNode, settingsIn } from "../../contract/canvas/read";
import type { ReadContext } from "../../contract/dialect";
import type { ConnectionEnd } from "../../contract/graph-writer";
import { asId, idAt } from "../../contract/ids";
import type { Graph, GraphEdge, Port, Setting, Side } from "../../graph/model";
import type { SourceDocument } from "../../syntax/document";
import { below, type JsonPath, toPointer } from "../../syntax/path";
import { asArray, asNumber, asObject, asString, type JsonObject, mapObjects } from "../../syntax/value";
import { portNamed, readSettings, subAgentsOf } from "./components";
import type { Component, DrawnNode, Link, Settings } from "./model";
import { CONTAINER_STARTS, ENTRY_IDS, HANDLE, hasKnownHandles, isEntryId } from "./operators";
import { computedParamsOf, spellingOf } from "./params";
import { describeSettings } from "./settings/describe";
import { findSubAgents, type SubAgents } from "./sub-agents";
import { declarationsOf } from "./variables";

/** As the editor draws a node that its author has not resized. */
export const NODE_WIDTH = 200;
const CONTAINER_WIDTH = 500;

/** The graph that the editor draws. */
export function readCanvas(
  context: ReadContext,
  path: JsonPath,
  components: ReadonlyMap<string, Component>,
): { graph: Graph; subAgents: SubAgents } {
  const { document } = context;
  const edges = readCanvasEdges(document, path);
  const subAgents = findSubAgents(asArray(document.valueAt(below(path, "nodes"))), edges, components);
  const paramsOf = (id: string): Settings | undefined =>
    subAgents.ids.has(id) ? subAgents.params.get(id) : components.get(id)?.params;
  const seen = new Set<string>();
  const listed = (object: JsonObject, at: JsonPath): DrawnNode | undefined => {
    const id = idAt(document, below(at, "id"), object.id ?? null) ?? "";
    // The second copy belongs to the first node with an id.
    const isFirst = !seen.has(id);
    seen.add(id);
    const [component, params] = isFirst ? [components.get(id), paramsOf(id)] : [];
    const dependencies = [component?.entry, params?.values, params?.operator, params && toPointer(params.path)];
    return context.cache.node(object, at, () => readNode(document, object, at, component, params), dependencies);
  };
  const nodes = mapObjects(document.valueAt(below(path, "nodes")), below(path, "nodes"), listed);
  const graph = makeCanvas({ path, nodes, edges });
  for (const edge of edges) {
    const kind = kindOf(edge);
    if (kind === "agent" || kind === "tool") edge.owns = true;
  }
  return { graph, subAgents };
}

/** A node's `type` only picks the drawing: `data.label` says what it does. */
export function readNode(
  document: SourceDocument,
  object: JsonObject,
  path: JsonPath,
  component?: Component,
  params?: Settings,
): DrawnNode | undefined {
  const node = readCanvasNode(document, object, path);
  if (!node) return undefined;
  const data = asObject(object.data);
  const form = readSettings(data.label, data.form, below(path, "data", "form"));
  const { operator } = form;
  node.knownInputs = hasKnownHandles(operator, node.type);
  node.knownOutputs = node.knownInputs && (operator !== "Categorize" || Array.isArray(form.values.items));
  node.type = asString(data.label) || undefined;
  node.typePath = below(path, "data", "label");
  node.title = asString(data.name);
  node.role = operator === "Note" ? "note" : CONTAINER_STARTS.has(operator) ? "container" : "step";
  node.isEntry = isEntryId(node.id);
  node.settings = settingsWithCopies(form, params);
  node.settingsPaths = params ? [form.path, params.path] : [form.path];
  describeSettings(node, form, params);
  node.results = declarationsOf({ operator, form, params });
  node.inputs = inputsOf(operator).map(portNamed);
  node.outputs = outputsOf(form);
  // The file gives the middle of the top edge.
  const width = asNumber(object.width) ?? (node.role === "container" ? CONTAINER_WIDTH : NODE_WIDTH);
  node.position &&= { x: node.position.x - width / 2, y: node.position.y };
  if (component) {
    node.copies = [component.path];
    node.parentPaths = [...node.parentPaths!, below(component.path, "parent_id")];
  }
  return { ...node, form };
}

/** The settings of a form, each with its copy where `params` spells it in the same way. */
function settingsWithCopies(form: Settings, params: Settings | undefined): Setting[] {
  const settings = settingsIn(form.values, form.path);
  if (params?.operator !== form.operator) return settings;
  const computed = computedParamsOf(form);
  for (const setting of settings) {
    const { name } = setting;
    const isRewritten = spellingOf(form.operator, name) !== undefined || Object.hasOwn(computed, name);
    const holdsSubAgents = name === "tools" && subAgentsOf(params).length > 0;
    if (Object.hasOwn(params.values, name) && !isRewritten && !holdsSubAgents)
      setting.copies = [below(params.path, name)];
  }
  return settings;
}

function inputsOf(operator: string): string[] {
  if (operator === "Note" || ENTRY_IDS.has(operator)) return [];
  return operator === "Agent" ? [HANDLE.in, HANDLE.fromOwner] : [HANDLE.in];
}

function outputsOf({ operator, values, path, routes }: Settings): Port[] {
  if (operator === "Note" || operator === "Tool") return [];
  if (operator === "Agent") return [HANDLE.out, HANDLE.toAgent, HANDLE.tool, HANDLE.error].map(portNamed);
  if (operator === "Categorize" && Array.isArray(values.items)) {
    return mapObjects(values.items, below(path, "items"), (item, at) => {
      const handle = handleOf(item);
      return handle === undefined ? undefined : { id: asId(item.name) ?? handle, handle, path: at };
    });
  }
  return routes.length > 0 ? routes.map(({ name }) => portNamed(name)) : [portNamed(HANDLE.out)];
}

/** The handle of an entry of a Categorize node's `items`. Before they had a `uuid`, it was the name. */
export function handleOf({ uuid, name }: JsonObject): string | undefined {
  return asId(uuid) ?? asId(name);
}

function kindOf({ source, target }: Record<Side, ConnectionEnd>): Link["kind"] {
  if (target.handle === HANDLE.fromOwner) return "agent";
  if (target.node ? target.node.type === "Tool" : source.handle === HANDLE.tool) return "tool";
  return source.handle === HANDLE.error ? "error" : "flow";
}

export function linkOf(ends: Record<Side, ConnectionEnd>, edge?: GraphEdge): Link | undefined {
  const { source, target } = ends;
  if (source.nodeId === undefined || target.nodeId === undefined) return undefined;
  return { kind: kindOf(ends), source: source.nodeId, target: target.nodeId, handle: source.handle, edge };
}
