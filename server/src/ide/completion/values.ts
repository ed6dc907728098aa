import { isInteger } from "../../dialects/editing";
import { type Graph, type GraphNode, knowsPortsOn, portsOn, recordsOf, type Side, SIDES } from "../../graph/model";
import { isWithin, type JsonPath, samePath } from "../../json/path";
import { asArray, type JsonValue } from "../../json/value";
import { schemasAt } from "../schema";
import { nodeAround, type NodeRef } from "../selection";
import type { Candidate, Site } from "./candidate";

/** The whole values that fit a site, from the most particular source that knows any. */
export function valuesFor(site: Site): Candidate[] {
  const around = nodeAround(site.file, site.path);
  const sources = [() => inEdge(site), () => (around ? inNode(site, around) : []), () => fromSchema(site)];
  for (const source of sources) {
    const candidates = source();
    if (candidates.length > 0) return candidates;
  }
  return [];
}

function isAt({ path }: Site, other: JsonPath | undefined): boolean {
  return other !== undefined && samePath(other, path);
}

function inEdge(site: Site): Candidate[] {
  for (const graph of site.file.workflow.graphs) {
    for (const edge of graph.edges) {
      if (!isWithin(site.path, edge.path)) continue;
      for (const side of SIDES) {
        const { at, handlePath, node } = edge[side];
        const isWholeValue = at.part !== "key" && at.start === undefined;
        if (isWholeValue && isAt(site, at.path)) return nodeIds(site, graph, ({ role }) => role !== "note");
        if (!node || !isAt(site, handlePath)) continue;
        return [
          ...handles(site, node, side),
          ...(knowsPortsOn(node, side) ? [] : likelyHandles(site, graph, node, side)),
        ];
      }
    }
  }
  return [];
}

function nodeIds({ file }: Site, graph: Graph, fits: (node: GraphNode) => boolean): Candidate[] {
  return [...graph.nodesById.values()].filter(fits).map(({ id, idAt, title, type }) => ({
    kind: "node",
    value: isInteger(id) && idAt.part !== "key" && typeof file.json.valueAt(idAt.path) === "number" ? Number(id) : id,
    detail: title ?? type,
  }));
}

function handles({ cursor }: Site, node: GraphNode, side: Side): Candidate[] {
  return portsOn(node, side).map(({ id, handle, title, type, spec }) => {
    // A slot goes by its number.
    const isSlot = isInteger(handle) && handle !== id;
    return {
      kind: "port",
      value: isSlot && cursor.quotes === "none" ? Number(handle) : handle,
      detail: isSlot ? id : (type ?? title),
      description: spec?.description,
    };
  });
}

/** Where the node does not list its ports, the best evidence is its type's, and the edges of nodes of that type. */
function likelyHandles(site: Site, graph: Graph, own: GraphNode, side: Side): Candidate[] {
  const declared = side === "source" ? own.definition?.outputs : undefined;
  const inUse = graph.edges.flatMap(({ [side]: { node, handlePath } }) => {
    const isAlike = node && (node === own || (own.type !== undefined && node.type === own.type));
    const value = isAlike && handlePath && !isAt(site, handlePath) && site.file.json.valueAt(handlePath);
    if (!value || typeof value !== "string") return [];
    // Some formats begin a handle with its node's id.
    return value.startsWith(`${node.id}-`) ? own.id + value.slice(node.id.length) : value;
  });
  return [...(declared ?? []).map(({ id }) => id), ...inUse].map((value) => ({ kind: "port", value }));
}

function inNode(site: Site, { graph, node }: NodeRef): Candidate[] {
  if (isAt(site, node.typePath)) return nodeTypes(site, node);
  const parentKeys = site.file.dialect.keys?.parent ?? [];
  if (recordsOf(node).some((record) => parentKeys.some((key) => isAt(site, [...record, key])))) {
    return nodeIds(site, graph, (other) => other !== node && other.role !== "note");
  }
  const setting = node.settings.find((each) => recordsOf(each).some((path) => isAt(site, path)));
  if (!setting) return portNames(site, node);
  const { options, types } = setting.spec ?? {};
  return (options ?? (types?.includes("boolean") ? [true, false] : [])).map(plainValue);
}

function nodeTypes({ file: { workflow } }: Site, own: GraphNode): Candidate[] {
  const { catalogue, graphs } = workflow;
  if (catalogue) {
    return [...catalogue.keys()].flatMap((name) => {
      const type = catalogue.get(name);
      return type?.retired ? [] : { kind: "type", value: name, description: type?.description };
    });
  }
  const inUse = graphs.flatMap(({ nodes }) => nodes.flatMap((node) => (node !== own && node.type) || []));
  return inUse.map((value) => ({ kind: "type", value }));
}

/** In the entry of a port, the ports of the node's definition that it does not have yet. */
function portNames(site: Site, node: GraphNode): Candidate[] {
  const [list, index, key] = site.path.slice(-3);
  const isName = typeof index === "number" && (key === "id" || key === "name");
  if (!node.definition || !isName || (list !== "inputs" && list !== "outputs")) return [];
  const taken = new Set(node[list].flatMap(({ id, idPath }) => (idPath && !isAt(site, idPath) ? id : [])));
  return node.definition[list]
    .filter(({ id }) => !taken.has(id))
    .map(({ id, description }) => ({ kind: "port", value: id, description }));
}

function fromSchema({ file, path }: Site): Candidate[] {
  return schemasAt(file, path)
    .flatMap((schema) => [
      ...asArray(schema.enum),
      ...(schema.const === undefined ? [] : [schema.const]),
      ...([schema.type].flat().includes("boolean") ? [true, false] : []),
    ])
    .map(plainValue);
}

function plainValue(value: JsonValue): Candidate {
  return { kind: "value", value };
}
