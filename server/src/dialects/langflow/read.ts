import shape from "../../../../schemas/langflow.schema.json?shape";
import { makeCanvas, readCanvasEdges, readCanvasNodes } from "../../contract/canvas/read";
import { howToGiveCatalogue } from "../../contract/catalogues";
import type { ReadContext, Workflow, WorkflowFile } from "../../contract/dialect";
import type { RuleLevels } from "../../contract/options";
import type { Scope } from "../../contract/scope";
import { type Graph, type GraphNode, makeGraph } from "../../graph/model";
import { connectionOf } from "../../graph/traversal";
import { typesClash } from "../../graph/wiring";
import type { SourceDocument } from "../../syntax/document";
import type { JsonPath } from "../../syntax/path";
import { asObject, asString, isObject, type JsonObject } from "../../syntax/value";
import { repeats } from "../../util/collections";
import { ALL_COMPONENTS, catalogueOf, type ServerComponents, serversOf } from "./catalogue";
import { componentOf, componentPath, isIfElse, lacksCode } from "./component";
import { proxiesIn } from "./groups";
import { isRefused } from "./handles";
import { readHandles } from "./read-handles";
import { readNode } from "./read-node";
import { findFlows } from "./recognise";
import { idleNodes, nodesOutsideRun } from "./run";

export interface LangflowWorkflow extends Workflow {
  groups: readonly Group[];
  servers: readonly ServerComponents[];
  /** The release that saved each graph. */
  versions: ReadonlyMap<Graph, string | undefined>;
  /** The nodes that a run of their flow leaves out. They run only when someone starts them in the editor. */
  outsideRun: ReadonlySet<GraphNode | undefined>;
}

export type LangflowFile = WorkflowFile<LangflowWorkflow>;

/** A node of `outer` that holds the flow `inner`. */
export interface Group {
  node: GraphNode;
  outer: Graph;
  inner: Graph;
}

export function read(context: ReadContext): LangflowWorkflow {
  const { document, options } = context;
  const servers = serversOf(options);
  const found = findFlows(document.value);
  const paths = found.length > 0 ? found : [[]];
  const versions = new Map<Graph, string | undefined>();
  const outsideRun = new Set<GraphNode>();
  const graphs = paths.map((path): Graph => {
    const canvas = readGraph(context, path, servers);
    for (const node of nodesOutsideRun(document, canvas)) outsideRun.add(node);
    const graph = { ...canvas, idle: idleNodes(canvas, outsideRun) };
    versions.set(graph, asString(document.valueAt([...path, "last_tested_version"])));
    return graph;
  });
  const groups: Group[] = [];
  // Each group adds its graph to the list, to be searched in turn.
  for (const outer of graphs) {
    for (const node of outer.nodes) {
      if (node.subgraphId === undefined) continue;
      const path = [...componentPath(node), "flow"];
      const canvas = readGraph(context, path, servers, asObject(componentOf(document, node).template));
      if (outsideRun.has(node)) for (const each of canvas.nodes) outsideRun.add(each);
      const inner = { ...canvas, id: node.id, idle: idleNodes(canvas, outsideRun) };
      versions.set(inner, versions.get(outer));
      groups.push({ node, outer, inner });
      graphs.push(inner);
      paths.push(path);
    }
  }
  const needsServer =
    servers.length === 0 && graphs.some(({ nodes }) => nodes.some((node) => lacksCode(document, node)));
  return {
    title: asString(asObject(document.value).name),
    graphs,
    shapes: paths.map((path) => ({ path, shape })),
    severities: severitiesOf(document, graphs),
    catalogue: servers.length > 0 ? catalogueOf(servers) : undefined,
    notes: needsServer
      ? [
          `The types and fields of Langflow nodes that have no code went unchecked. ${howToGiveCatalogue(options, ALL_COMPONENTS)}`,
        ]
      : undefined,
    groups,
    servers,
    versions,
    outsideRun,
  };
}

/** A group and the nodes inside it share their fields. */
export function rereadNode(
  { file, graph }: Scope<LangflowWorkflow>,
  node: GraphNode,
  object: JsonObject,
): GraphNode | undefined {
  if (graph.id !== undefined || node.subgraphId !== undefined) return undefined;
  return readNode(file.document, object, node.path, { servers: file.workflow.servers, proxies: undefined });
}

export function holdersOf({ groups }: LangflowWorkflow): Group[] {
  return [...groups];
}

function severitiesOf(document: SourceDocument, graphs: readonly Graph[]): RuleLevels {
  // A router that counts its iterations is made to be looped through, and the backend runs that.
  const hasRouter = graphs.some(({ nodes }) => nodes.some(({ type }) => isIfElse(type)));
  const clashes = graphs.flatMap(({ edges }) =>
    edges.filter(({ source, target }) => typesClash(source.port, target.port)),
  );
  return {
    cycle: hasRouter ? "warning" : "error",
    "missing-input": "error",
    "invalid-value": "error",
    // Handles that are out of date can get such an edge past the backend.
    "type-mismatch": clashes.every((edge) => isRefused(document, edge)) ? "error" : "warning",
    // The node's own code runs, whether the server lists its type or not.
    "unknown-node-type": "info",
  };
}

/** `group` is the template of the group that holds this flow. */
function readGraph(
  context: ReadContext,
  flowPath: JsonPath,
  servers: readonly ServerComponents[],
  group?: JsonObject,
): Graph {
  const { document } = context;
  const flow = asObject(document.valueAt(flowPath));
  const path = isObject(flow.data) ? [...flowPath, "data"] : flowPath;
  const surroundings = { servers, proxies: group && proxiesIn(group) };
  const dependencies = [group, servers.length, ...servers];
  const nodes = readCanvasNodes(
    context,
    path,
    (node, at) => readNode(document, node, at, surroundings),
    () => dependencies,
  );
  const { nodesById } = makeGraph({ path, nodes, edges: [] });
  const edges = readCanvasEdges(document, path);
  for (const edge of edges) readHandles(document, edge, nodesById);
  // The backend keeps its edges in a set.
  for (const [edge] of repeats(edges, connectionOf)) edge.inert = true;
  return makeCanvas({ path, title: asString(flow.name), nodes, edges });
}
