import shape from "../../../../schemas/n8n.schema.json?shape";
import type { ReadContext } from "../../contract/dialect";
import type { RuleLevels } from "../../contract/options";
import type { Scope } from "../../contract/scope";
import { type Graph, type GraphNode, makeGraph } from "../../graph/model";
import { below, type JsonPath } from "../../syntax/path";
import { asObject, asString, type JsonObject, mapObjects } from "../../syntax/value";
import { type NodeTypes, nodeTypesFor } from "./catalogue/node-types";
import type { N8nWorkflow } from "./model";
import { readConnections } from "./read-connections";
import { readNode } from "./read-node";
import { findWorkflows } from "./recognise";
import { idleNodes, starvedInputs } from "./run";

/** Loops are how n8n polls and retries. Only the user's catalogue shows that a port is missing, and n8n saves such a workflow all the same. */
const SEVERITIES: RuleLevels = { cycle: "off", "unknown-handle": "warning" };

export function read(context: ReadContext): N8nWorkflow {
  const found = findWorkflows(context.document.value);
  const paths = found.length > 0 ? found : [[]];
  const catalogue = nodeTypesFor(context.options);
  const graphs = paths.map((path) => readGraph(context, path, catalogue));
  return {
    title: graphs.length === 1 ? graphs[0]!.title : undefined,
    graphs,
    shapes: paths.map((path) => ({ path, shape })),
    severities: SEVERITIES,
    catalogue,
  };
}

export function rereadNode(
  { file }: Scope<N8nWorkflow>,
  { path }: GraphNode,
  object: JsonObject,
): GraphNode | undefined {
  return readNode(object, path, file.workflow.catalogue);
}

function readGraph({ document, cache }: ReadContext, path: JsonPath, types: NodeTypes | undefined): Graph {
  const root = asObject(document.valueAt(path));
  const [nodesPath, treePath] = [below(path, "nodes"), below(path, "connections")];
  const nodes = mapObjects(root.nodes, nodesPath, (raw, at) => cache.node(raw, at, () => readNode(raw, at, types)));
  const { edges, isRegular } = readConnections(root.connections, treePath, new Set(nodes.map(({ id }) => id)));
  const graph = makeGraph({
    path,
    uid: typeof path.at(-1) === "number" ? asString(root.id ?? root.name) : undefined,
    title: asString(root.name),
    nodesPath,
    nodes,
    edges,
    edgeTree: { path: treePath, isRegular },
    omitsStart: true,
  });
  graph.idle = idleNodes(graph);
  graph.starved = starvedInputs(graph);
  return graph;
}
