import type { AnalysisCache } from "../../contract/analysis-cache";
import { settingsIn } from "../../contract/canvas/read";
import { asId } from "../../contract/ids";
import { type Draft, type Graph, type GraphEdge, type GraphNode, makeGraph, type Port } from "../../graph/model";
import { below, type JsonPath } from "../../syntax/path";
import { asObject, asString, isObject, type JsonObject, mapObjects, type MaybeJson } from "../../syntax/value";
import { readList, readRoutes } from "./id-lists";
import type { Layout } from "./layout";
import { type Component, listsOf, type Settings } from "./model";
import { CONTAINER_STARTS, HANDLE, isContainerStart, isEntryId, isRouter, operatorFor } from "./operators";
import { describeSettings } from "./settings/describe";
import { declarationsOf } from "./variables";

export function readSettings(label: MaybeJson, value: MaybeJson, path: JsonPath): Settings {
  const operator = operatorFor(asString(label) ?? "");
  const values = asObject(value);
  return { operator, path, values, routes: readRoutes(operator, values, path) };
}

export function readComponents({ dsl, path: dslPath }: Layout): Map<string, Component> {
  const components = new Map<string, Component>();
  for (const [id, entry] of Object.entries(asObject(dsl.components))) {
    if (isObject(entry)) components.set(id, readComponent(id, entry, below(dslPath, "components", id)));
  }
  return components;
}

export function readComponent(id: string, entry: JsonObject, path: JsonPath): Component {
  const obj = asObject(entry.obj);
  const params = readSettings(obj.component_name, obj.params, below(path, "obj", "params"));
  const isFollowed = !isRouter(params.operator);
  return {
    id,
    entry,
    path,
    parentId: asId(entry.parent_id),
    params,
    downstream: readList("downstream", HANDLE.out, entry.downstream, below(path, "downstream"), isFollowed),
    upstream: readList("upstream", HANDLE.in, entry.upstream, below(path, "upstream"), false),
  };
}

/** An entry of an agent's `tools`. In `components`, sub-agents are among them. */
export interface Tool {
  path: JsonPath;
  entry: JsonObject;
  params: Settings;
}

export function toolsOf({ operator, values, path }: Settings): Tool[] {
  if (operator !== "Agent") return [];
  return mapObjects(values.tools, below(path, "tools"), (entry, at) => ({
    path: at,
    entry,
    params: readSettings(entry.component_name, entry.params, below(at, "params")),
  }));
}

export function subAgentsOf(settings: Settings): Tool[] {
  return toolsOf(settings).filter(({ params }) => params.operator === "Agent");
}

/** The settings, and after each agent's those of its tools and sub-agents. */
export function withTools(settings: Settings): Settings[] {
  return [settings, ...toolsOf(settings).flatMap(({ params }) => withTools(params))];
}

/** The graph of a file with no canvas: its edges are the entries of the lists that the engine follows. */
export function graphOfComponents(cache: AnalysisCache, { path }: Layout, components: readonly Component[]): Graph {
  const nodes = components.map((component) => cache.node(component.entry, component.path, () => nodeOf(component)));
  const graph = makeGraph({ path, nodes, edges: components.flatMap(edgesOf) });
  // Files written by hand end a round by leading back to its start, as the engine would by itself.
  for (const edge of graph.edges) edge.mayLoop = isContainerStart(edge.target.node?.type ?? "");
  return graph;
}

export function nodeOf(component: Component): GraphNode {
  const { id, path, parentId, params } = component;
  const followed = listsOf(component).filter((list) => list.isFollowed);
  const node: Draft<GraphNode> = {
    id,
    idAt: { path, part: "key" },
    path,
    role: CONTAINER_STARTS.has(params.operator) ? "container" : "step",
    type: asString(asObject(component.entry.obj).component_name) || undefined,
    typePath: below(path, "obj", "component_name"),
    parent: parentId === undefined ? undefined : { id: parentId, path: below(path, "parent_id") },
    parentPaths: [below(path, "parent_id")],
    isEntry: isEntryId(id),
    inputs: [portNamed(HANDLE.in)],
    outputs: followed.map(({ name }) => portNamed(name)),
    knownInputs: false,
    knownOutputs: false,
    settings: settingsIn(params.values, params.path),
    settingsPaths: [params.path],
    results: declarationsOf({ operator: params.operator, params }),
  };
  describeSettings(node, params, params);
  return node;
}

const SECONDARY_HANDLES = new Set<string>([HANDLE.toAgent, HANDLE.fromOwner, HANDLE.tool, HANDLE.error]);

export function portNamed(id: string): Port {
  return { isSecondary: SECONDARY_HANDLES.has(id), id, handle: id };
}

function edgesOf(component: Component): GraphEdge[] {
  return listsOf(component).flatMap(({ name, entries, isFollowed }) =>
    (isFollowed ? entries : []).map(({ id, path }): GraphEdge => ({
      path,
      source: { nodeId: component.id, at: { path: component.path, part: "key" }, handle: name },
      target: { nodeId: id, at: { path }, handle: HANDLE.in },
    })),
  );
}
