import { credentialInputs } from "../../../contract/common-needs";
import type { Need } from "../../../contract/needs";
import type { Setting } from "../../../graph/model";
import { asArray, asObject, asString, mapObjects } from "../../../syntax/value";
import { groupBy } from "../../../util/collections";
import { type ComfyFile, type ComfyGraph, type ComfyNode, INPUT_NODE } from "../model";
import { isLegacyGroup } from "../node-types";
import { promotedValuePath } from "../promoted";
import { fileNeeds } from "./files";
import { packNeeds, type TypeUse } from "./packs";

export function needs(file: ComfyFile): Need[] {
  const { root, classes } = file.workflow;
  const inUse = new Set([root]);
  for (const graph of inUse) for (const { subgraph } of graph.nodes) if (subgraph) inUse.add(subgraph);
  const nodes = [...inUse].flatMap((graph) =>
    graph.nodes.filter(({ role }) => role === "step").map((node) => ({ graph, node })),
  );
  const instances = groupBy(nodes, ({ node }) => node.subgraph);
  const values = nodes.flatMap(({ graph, node }) =>
    node.settings.map((setting) => ({
      type: node.type,
      setting,
      isOverridden: isOverridden(graph, node, setting, instances.get(graph) ?? []),
    })),
  );
  const types = nodes.flatMap(({ node }) => (node.subgraph ? [] : typesOf(file, node)));
  const records = [root.raw, ...nodes.map(({ node }) => asObject(node.raw.properties))].flatMap(({ models }) =>
    asArray(models),
  );
  return [
    ...packNeeds(types, classes, asObject(root.raw.extra).node_versions),
    ...fileNeeds(values, classes, records),
    ...credentialInputs(file),
  ];
}

/** An old group node stands for the nodes of its definition. */
function typesOf({ document }: ComfyFile, { type, raw, path }: ComfyNode): TypeUse[] {
  if (!isLegacyGroup(type)) return [{ type, origin: asObject(raw.properties), at: path }];
  const list = ["extra", "groupNodes", type!.slice("workflow>".length), "nodes"];
  return mapObjects(document.valueAt(list), list, (inner) => ({
    type: asString(inner.type),
    origin: asObject(inner.properties),
    at: path,
  }));
}

function isOverridden(
  graph: ComfyGraph,
  node: ComfyNode,
  { name }: Setting,
  instances: readonly { graph: ComfyGraph; node: ComfyNode }[],
): boolean {
  const source = sourceOf(graph, node, name);
  if (!source?.port) return false;
  const input = source.port.id;
  return (
    source.nodeId !== INPUT_NODE ||
    instances.every((each) => promotedValuePath(each.node, input) ?? sourceOf(each.graph, each.node, input))
  );
}

function sourceOf(graph: ComfyGraph, node: ComfyNode, name: string): ComfyGraph["edges"][number]["source"] | undefined {
  return graph.linksById.get(node.inputs.find(({ id }) => id === name)?.cited[0] ?? "")?.source;
}
