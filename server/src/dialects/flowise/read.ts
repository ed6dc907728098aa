import shape from "../../../../schemas/flowise.schema.json?shape";
import {
  hasNode,
  makeCanvas,
  readCanvasEdges,
  readCanvasNode,
  readCanvasNodes,
  settingsIn,
} from "../../contract/canvas/read";
import { howToGiveCatalogue } from "../../contract/catalogues";
import type { ReadContext } from "../../contract/dialect";
import type { Scope } from "../../contract/scope";
import type { Graph, GraphEdge, GraphNode, Port } from "../../graph/model";
import { edgesAt } from "../../graph/wiring";
import type { SourceDocument } from "../../syntax/document";
import { below, type JsonPath, parentOf } from "../../syntax/path";
import { asObject, asString, type JsonObject, mapObjects, type MaybeJson } from "../../syntax/value";
import { branchCountOf, branchOf, START } from "./agentflow/structure";
import { endingsOf, unbuiltIn } from "./chatflow";
import { type Components, componentsFor, NODE_LIST } from "./components";
import { mirrorsIn } from "./mirrors";
import type { FlowiseWorkflow } from "./model";
import { describeNode } from "./params";
import { findFlows, isAgentflowNode } from "./recognise";

export function read(context: ReadContext): FlowiseWorkflow {
  const { document, options } = context;
  const catalogue = componentsFor(options);
  const found = findFlows(document.value);
  const agentflows = new Set<Graph>();
  const graphs = (found.length > 0 ? found : [{ object: asObject(document.value), path: [] }]).map(
    ({ object, path }) => {
      const isAgentflow = hasNode(object, isAgentflowNode);
      const nodes = readCanvasNodes(
        context,
        path,
        (node, at) => readNode(document, node, at, isAgentflow, catalogue),
        () => [isAgentflow],
      );
      const graph = makeCanvas({
        path,
        title: path.at(-1) === "flowData" ? asString(document.valueAt([...parentOf(path), "name"])) : undefined,
        nodes,
        edges: readCanvasEdges(document, path),
      });
      if (isAgentflow) agentflows.add(graph);
      else graph.idle = unbuiltIn(graph);
      for (const edge of graph.edges) (isAgentflow ? judgeAgentflowEdge : judgeChatflowEdge)(graph, edge);
      return graph;
    },
  );
  const isKnown = ({ type, role }: GraphNode): boolean =>
    type === undefined || role !== "step" || !!catalogue.get(type);
  const isUnchecked = catalogue.builtInFor && !graphs.every(({ nodes }) => nodes.every(isKnown));
  return {
    title: asString(asObject(document.value).name),
    graphs,
    shapes: graphs.map(({ path }) => ({ path, shape })),
    severities: { "unknown-node-type": "error" },
    agentflows,
    catalogue,
    notes: isUnchecked
      ? [
          `Whether your Flowise has the components that ${catalogue.builtInFor} lacks was not checked. ${howToGiveCatalogue(options, NODE_LIST)}`,
        ]
      : undefined,
  };
}

export function rereadNode(
  { file, graph }: Scope<FlowiseWorkflow>,
  { path }: GraphNode,
  object: JsonObject,
): GraphNode | undefined {
  const { agentflows, catalogue } = file.workflow;
  return readNode(file.document, object, path, agentflows.has(graph), catalogue);
}

const NOT_DRAWN = "The flow still runs, but the editor does not draw the edge.";

/** The engine reads a handle only to tell the branches of a decision apart. */
function judgeAgentflowEdge(graph: Graph, edge: GraphEdge): void {
  const { source, target } = edge;
  target.toleratedBecause = NOT_DRAWN;
  if (source.node && (branchCountOf(source.node) === 0 || branchOf(edge) !== undefined))
    source.toleratedBecause = NOT_DRAWN;
  // Without it, its target would be a second start.
  edge.isNeeded =
    !!target.node && !target.node.isEntry && !target.node.parent && edgesAt(graph, target.node, "target").length === 1;
}

/** The components whose branches the engine finds by their handles. */
const BRANCHING = /^(?:ifElseFunction|seqCondition)/;

/** The engine takes a connection from its mirror. */
function judgeChatflowEdge(graph: Graph, edge: GraphEdge): void {
  const { source, target } = edge;
  const [ending, another] = endingsOf(graph);
  // A node that no edge enters cannot end the flow.
  edge.isNeeded = !!ending && !another && target.node === ending && edgesAt(graph, ending, "target").length === 1;
  if (!source.node || !target.node || (source.port && target.port)) return;
  if (!BRANCHING.test(source.node.type ?? "")) source.toleratedBecause = NOT_DRAWN;
  if (mirrorsIn(target.node).some(({ sourceId }) => sourceId === source.nodeId)) target.toleratedBecause = NOT_DRAWN;
}

function readNode(
  document: SourceDocument,
  object: JsonObject,
  path: JsonPath,
  isAgentflow: boolean,
  components: Components,
): GraphNode | undefined {
  const node = readCanvasNode(document, object, path, "parentNode");
  if (!node) return undefined;
  const data = asObject(object.data);
  const anchors = (key: string): Port[] => readAnchors(data[key], below(path, "data", key));
  node.role = object.type === "stickyNote" ? "note" : object.type === "iteration" ? "container" : "step";
  node.type = asString(data.name);
  node.typePath = below(path, "data", "name");
  node.title = asString(data.label);
  node.isEntry = node.type === START;
  node.settingsPaths = [below(path, "data", "inputs")];
  node.settings = settingsIn(data.inputs, node.settingsPaths[0]!);
  if (node.role !== "note")
    Object.assign(node, describeNode(data, node.settingsPaths[0]!, [...node.settings], components));
  const specs = new Map(node.definition?.inputs.map((spec) => [spec.id, spec]));
  node.inputs = isAgentflow
    ? [{ id: node.id, handle: node.id }]
    : [...anchors("inputAnchors"), ...anchors("inputParams")].map((port) => ({ ...port, spec: specs.get(port.id) }));
  node.outputs = anchors("outputAnchors");
  node.knownInputs = isAgentflow || Array.isArray(data.inputAnchors);
  node.knownOutputs = Array.isArray(data.outputAnchors);
  return Object.assign(node, { record: object });
}

/** An output anchor with `options` stands for one port for each. */
export function readAnchors(list: MaybeJson, listPath: JsonPath): Port[] {
  const ports = mapObjects(list, listPath, (anchor, path) => {
    const options = listPath.at(-1) === "outputAnchors" ? readAnchors(anchor.options, below(path, "options")) : [];
    const handle = asString(anchor.id);
    if (!handle) return options;
    // The branches of an Agentflow node share a name, and differ in the number that ends their handles.
    const id = /-output-(\d+)$/.exec(handle.slice(-20))?.[1] ?? asString(anchor.name) ?? handle;
    const type = asString(anchor.type);
    const types = type === undefined ? undefined : typesIn(handle);
    const takesOneEdge = listPath.at(-1) === "inputAnchors" && anchor.list !== true;
    return [{ id, handle, title: asString(anchor.label), type, types, path, takesOneEdge }, ...options];
  });
  return ports.flat();
}

/** A chatflow's handles end in their type names, and the editor connects two that have one in common. */
function typesIn(handle: string): string[] {
  return handle
    .slice(handle.lastIndexOf("-") + 1)
    .split("|")
    .map((type) => type.trim());
}
