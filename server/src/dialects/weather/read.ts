import shape from "../../../../schemas/weather-full.schema.json?shape";
import { makeCanvas, readCanvasEdges, readCanvasNode, readCanvasNodes } from "../../contract/canvas/read";
import type { ReadContext, Workflow } from "../../contract/dialect";
import { asId } from "../../contract/ids";
import type { Scope } from "../../contract/scope";
import { type Draft, type EdgeEnd, type GraphNode, type Port, type Setting, SIDES } from "../../graph/model";
import type { SourceDocument } from "../../syntax/document";
import { below, type JsonPath } from "../../syntax/path";
import { asNumber, asObject, asString, isObject, type JsonObject, mapObjects } from "../../syntax/value";
import { catalogueFor } from "./catalogue";
import { ALTERNATIVES, dynamicPorts, inputValue, isBlank, isStandIn } from "./inputs";
import type { WeatherInput, WeatherType } from "./specs";
import { AMOUNT, VAULT } from "./types-trade";

export const HANDLE_SUFFIX = "-handle";

export function read(context: ReadContext): Workflow {
  const { document, options } = context;
  const catalogue = catalogueFor(options);
  const root = asObject(document.value);
  // Whether a node's own `edges` may be the only record of them is among its findings.
  const dependencies = [Array.isArray(root.edges)];
  const nodes = readCanvasNodes(
    context,
    [],
    (node, at) => readNode(document, node, at, catalogue),
    () => dependencies,
  );
  const edges = readCanvasEdges(document, []);
  for (const edge of edges) for (const side of SIDES) edge[side].handle &&= withoutSuffix(edge[side].handle);
  const graph = makeCanvas({ path: [], nodes, edges });
  for (const { source } of edges) toleratePassThrough(source);
  return {
    title: asString(root.name),
    graphs: [graph],
    shapes: [{ path: [], shape }],
    severities: { "unconnected-node": "warning" },
    catalogue,
  };
}

export function rereadNode({ file }: Scope, { path }: GraphNode, object: JsonObject): GraphNode | undefined {
  return readNode(file.document, object, path, catalogueFor(file.options));
}

export function typeOfNode(node: GraphNode): WeatherType | undefined {
  return node.definition;
}

function readNode(
  document: SourceDocument,
  object: JsonObject,
  path: JsonPath,
  catalogue: ReadonlyMap<string, WeatherType>,
): GraphNode | undefined {
  const node = readCanvasNode(document, object, path);
  if (!node) return undefined;
  const data = asObject(object.data);
  const dataPath = below(path, "data");
  const definition = node.type === undefined ? undefined : catalogue.get(node.type);
  const dynamic = dynamicPorts(node.type, data);
  const settings: Draft<Setting>[] = [];
  node.title = asString(data.title);
  node.parent = node.parentPaths = undefined;
  // Without `data`, that is the one thing to report, and not each input that it would have held.
  node.definition = definition && !isObject(object.data) ? { ...definition, inputs: [] } : definition;
  node.settings = settings;
  node.knownInputs = Array.isArray(data.inputs);
  node.knownOutputs = Array.isArray(data.outputs);
  const inputs = mapObjects(data.inputs, below(dataPath, "inputs"), (input, at) => {
    const port = readPort(input, at);
    if (!port) return undefined;
    const declared = definition && specFor(definition, port.id);
    port.spec = withOwnRange(node, declared, port.id, input);
    port.types = typesAcceptedBy(declared);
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
  for (const port of outputs) {
    const spec = definition?.outputs.find(({ id }) => id === port.id);
    port.spec = spec;
    port.types = spec?.carries && [spec.carries];
  }
  node.outputs = withImplied(outputs, dynamic?.outputs);
  allowAlternatives(node, data);
  return node;
}

function readPort(port: JsonObject, path: JsonPath): Draft<Port> | undefined {
  const id = asId(port.id);
  if (id === undefined) return undefined;
  const [title, type] = [asString(port.title), asString(port.type)];
  return {
    id,
    handle: withoutSuffix(id),
    title,
    type,
    path,
    idPath: below(path, "id"),
    spec: undefined,
    types: undefined,
    // A code node merges what all the edges into this input bring.
    keepsOneValue: id !== "input_data",
  };
}

/** TradingFlow matches inputs to its catalogue without regard to case. */
function specFor({ inputs }: WeatherType, id: string): WeatherInput | undefined {
  return inputs.find((spec) => spec.id === id) ?? inputs.find((spec) => spec.id.toLowerCase() === id.toLowerCase());
}

/** An input's own `min` and `max` narrow the catalogue's. */
function withOwnRange(
  node: Draft<GraphNode>,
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
function replaceSpec(node: Draft<GraphNode>, old: WeatherInput, spec: WeatherInput): void {
  const definition = node.definition!;
  node.definition = { ...definition, inputs: definition.inputs.map((each) => (each === old ? spec : each)) };
  const holders: Draft<Port | Setting>[] = [...node.inputs, ...node.settings];
  for (const holder of holders) if (holder.spec === old) holder.spec = spec;
}

function withImplied(ports: Port[], names: readonly string[] | undefined): Port[] {
  for (const id of new Set(names)) if (!ports.some((port) => port.id === id)) ports.push({ id, handle: id });
  return ports;
}

function withoutSuffix(handle: string): string {
  return handle.endsWith(HANDLE_SUFFIX) ? handle.slice(0, -HANDLE_SUFFIX.length) : handle;
}

function toleratePassThrough(source: EdgeEnd): void {
  if (source.port || !source.node?.inputs.some(({ handle }) => handle === source.handle)) return;
  source.toleratedBecause = "The engine passes on the input of that name, but TradingFlow's linter rejects this.";
}

/** The engine coerces nearly anything. But only a vault is a vault, and a vault or a credential is not a number. */
function typesAcceptedBy(spec: WeatherInput | undefined): string[] | undefined {
  if (spec === VAULT) return ["vault"];
  return spec?.id === AMOUNT || spec?.types?.[0] === "number" ? ["data"] : undefined;
}

/** Some required inputs can do without a value when another has one, or is fed. */
function allowAlternatives(node: Draft<GraphNode>, data: JsonObject): void {
  for (const spec of node.definition?.inputs ?? []) {
    const alternative = spec.required ? ALTERNATIVES.get(spec.id) : undefined;
    if (alternative === undefined || !node.inputs.some(({ id }) => id === alternative)) continue;
    if (node.settings.some((setting) => setting.spec === spec && !setting.blank)) continue;
    // Keywords stand in for accounts only in a search.
    if (inputValue(data, "query_type") === "user_timeline") continue;
    const hasValue = node.settings.some(({ name, blank }) => name === alternative && !blank);
    replaceSpec(node, spec, hasValue ? { ...spec, required: false } : { ...spec, alternative });
  }
}
