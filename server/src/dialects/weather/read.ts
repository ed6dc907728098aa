import shape from "../../../../schemas/weather-full.schema.json?shape";
import {
  DeferredGraph,
  type EdgeEnd,
  type Graph,
  type GraphEdge,
  type GraphNode,
  makeGraph,
  type Port,
  type Setting,
  SIDES,
} from "../../graph/model";
import type { JsonDocument } from "../../syntax/json/document";
import { below, type JsonPath } from "../../syntax/path";
import {
  asArray,
  asNumber,
  asObject,
  asString,
  isObject,
  type JsonObject,
  mapObjects,
  type MaybeJson,
} from "../../syntax/value";
import type { Workflow } from "../../contract/dialect";
import type { Options } from "../../contract/options";
import { asId, readCanvasEdge, readCanvasNode } from "../../contract/shared/canvas";
import { catalogueFor } from "./catalogue";
import { ALTERNATIVES, dynamicPorts, inputValue, isBlank, isStandIn } from "./inputs";
import type { WeatherInput, WeatherType } from "./specs";

export const HANDLE_SUFFIX = "-handle";

export function read(json: JsonDocument, options: Options): Workflow {
  const catalogue = catalogueFor(options);
  return {
    title: asString(asObject(json.value).name),
    graphs: [new DeferredGraph([], () => readGraph(json, catalogue))],
    shapes: [{ path: [], shape }],
    severities: { "unconnected-node": "warning" },
    catalogue,
  };
}

function readGraph(json: JsonDocument, catalogue: ReadonlyMap<string, WeatherType>): Graph {
  const root = asObject(json.value);
  const edges = mapObjects(root.edges, ["edges"], readEdge);
  const { memo } = json;
  const wiring = memo && wiringById(root.nodes, edges);
  const nodes = mapObjects(root.nodes, ["nodes"], (node, path, index) =>
    wiring
      ? memo.recall(readNode, node, `${index} ${wiring.get(asId(node.id))}`, () => readNode(node, path, catalogue))
      : readNode(node, path, catalogue),
  );
  const graph = makeGraph({ path: [], nodes, edges });
  for (const { source } of edges) toleratePassThrough(source);
  for (const node of nodes) waiveAlternatives(json, node);
  return graph;
}

/** A node's model records which ports are wired, so it can be reused only while this is the same. Twins share edges. */
function wiringById(nodes: MaybeJson, edges: readonly GraphEdge[]): Map<string | undefined, string> | undefined {
  const wiring = new Map(asArray(nodes).map((node) => [asId(asObject(node).id), ""]));
  if (wiring.size < asArray(nodes).length) return undefined;
  for (const edge of edges) {
    for (const side of SIDES) {
      const { nodeId, handle } = edge[side];
      wiring.set(nodeId, `${wiring.get(nodeId)}${side}${handle?.length}:${handle}`);
    }
  }
  return wiring;
}

export function typeOfNode(node: GraphNode): WeatherType | undefined {
  return node.definition;
}

function readNode(
  object: JsonObject,
  path: JsonPath,
  catalogue: ReadonlyMap<string, WeatherType>,
): GraphNode | undefined {
  const node = readCanvasNode(object, path);
  if (!node) return undefined;
  const data = asObject(object.data);
  const dataPath = below(path, "data");
  const definition = node.type === undefined ? undefined : catalogue.get(node.type);
  const dynamic = dynamicPorts(node.type, data);
  const settings: Setting[] = [];
  node.title = asString(data.title);
  node.parent = undefined;
  // Without `data`, that is the one fault to report, and not each input that it would have held.
  node.definition = definition && !isObject(object.data) ? { ...definition, inputs: [] } : definition;
  node.settings = settings;
  node.knownInputs = Array.isArray(data.inputs);
  node.knownOutputs = Array.isArray(data.outputs);
  const inputs = mapObjects(data.inputs, below(dataPath, "inputs"), (input, at) => {
    const port = readPort(input, at);
    if (!port) return undefined;
    const declared = definition && specFor(definition, port.id);
    port.spec = withOwnRange(node, declared, port.id, input);
    const isExpected = !definition || definition.anyInputs || definition.retiredInputs?.has(port.id);
    settings.push({
      name: port.id,
      nameAt: { path: port.idPath! },
      path: below(at, "value"),
      value: input.value,
      spec: port.spec,
      blank: isBlank(input._actualValue ?? input.value),
      opaque: isStandIn(input.value) || "_actualValue" in input,
      undeclared: !declared && !isExpected && !dynamic?.inputs.includes(port.id),
    });
    return port;
  });
  node.inputs = withImplied(inputs, dynamic?.inputs);
  const outputs = mapObjects(data.outputs, below(dataPath, "outputs"), readPort);
  for (const port of outputs) port.spec = definition?.outputs.find(({ id }) => id === port.id);
  node.outputs = withImplied(outputs, dynamic?.outputs);
  return node;
}

function readPort(port: JsonObject, path: JsonPath): Port | undefined {
  const id = asId(port.id);
  if (id === undefined) return undefined;
  const [title, type] = [asString(port.title), asString(port.type)];
  return { id, handle: withoutSuffix(id), title, type, path, idPath: below(path, "id"), spec: undefined, wired: false };
}

/** TradingFlow matches inputs to its catalogue without regard to case. */
function specFor({ inputs }: WeatherType, id: string): WeatherInput | undefined {
  return inputs.find((spec) => spec.id === id) ?? inputs.find((spec) => spec.id.toLowerCase() === id.toLowerCase());
}

/** An input's own `min` and `max` narrow the catalogue's. */
function withOwnRange(
  node: GraphNode,
  spec: WeatherInput | undefined,
  id: string,
  input: JsonObject,
): WeatherInput | undefined {
  const [min, max] = [asNumber(input.min), asNumber(input.max)];
  if (min === undefined && max === undefined) return spec;
  const narrowed = {
    ...(spec ?? { id }),
    numericStrings: true,
    consequence: undefined,
    min: Math.max(min ?? -Infinity, spec?.min ?? -Infinity),
    max: Math.min(max ?? Infinity, spec?.max ?? Infinity),
  };
  if (spec) replaceSpec(node, spec, narrowed);
  return narrowed;
}

/** Gives the node a definition of its own, in which one input differs. */
function replaceSpec(node: GraphNode, old: WeatherInput, spec: WeatherInput): void {
  const definition = node.definition!;
  node.definition = { ...definition, inputs: definition.inputs.map((each) => (each === old ? spec : each)) };
  for (const holder of [...node.inputs, ...node.settings]) if (holder.spec === old) holder.spec = spec;
}

function withImplied(ports: Port[], names: readonly string[] | undefined): Port[] {
  for (const id of new Set(names)) if (!ports.some((port) => port.id === id)) ports.push({ id, handle: id });
  return ports;
}

function withoutSuffix(handle: string): string {
  return handle.endsWith(HANDLE_SUFFIX) ? handle.slice(0, -HANDLE_SUFFIX.length) : handle;
}

function readEdge(object: JsonObject, path: JsonPath): GraphEdge {
  const edge = readCanvasEdge(object, path);
  for (const side of SIDES) edge[side].handle &&= withoutSuffix(edge[side].handle);
  return edge;
}

function toleratePassThrough(source: EdgeEnd): void {
  if (source.port || !source.node?.inputs.some(({ handle }) => handle === source.handle)) return;
  source.toleratedBecause = "The engine passes on the input of that name, but TradingFlow's linter rejects this.";
}

function waiveAlternatives(json: JsonDocument, node: GraphNode): void {
  for (const spec of node.definition?.inputs ?? []) {
    const alternative = spec.required ? ALTERNATIVES.get(spec.id) : undefined;
    const port = alternative === undefined ? undefined : node.inputs.find(({ id }) => id === alternative);
    if (!port || !(port.wired || node.settings.some(({ name, blank }) => name === alternative && !blank))) continue;
    if (node.settings.some((setting) => setting.spec === spec && !setting.blank)) continue;
    // Keywords stand in for accounts only in a search.
    const data = asObject(json.valueAt([...node.path, "data"]));
    if (inputValue(data, "query_type") !== "user_timeline") replaceSpec(node, spec, { ...spec, required: false });
  }
}
