import { holdsNumber, isInteger } from "../../contract/ids";
import { reattachment } from "../../contract/refs";
import { tryEdit } from "../../edits/apply";
import {
  type Graph,
  type GraphEdge,
  type GraphNode,
  knowsPortsOn,
  type NodeInGraph,
  type Port,
  portsOn,
  recordsOf,
  type Side,
  SIDES,
} from "../../graph/model";
import { unlistedPort } from "../../graph/wiring";
import { isWithin, type JsonPath, samePath } from "../../syntax/path";
import { asArray, isEmpty, type JsonValue } from "../../syntax/value";
import { schemasAt } from "../schema";
import { nodeAround } from "../selection";
import { typeNameOf } from "../summaries";
import type { Candidate, CompletionContext } from "./candidate";

/** The whole values that fit a place, from the most particular source that knows any. */
export function valuesFor(context: CompletionContext): Candidate[] {
  const around = nodeAround(context.file, context.path);
  const sources = [() => inEdge(context), () => (around ? inNode(context, around) : []), () => fromSchema(context)];
  for (const source of sources) {
    const candidates = source();
    if (candidates.length > 0) return candidates;
  }
  return [];
}

function isAt({ path }: CompletionContext, other: JsonPath | undefined): boolean {
  return other !== undefined && samePath(other, path);
}

function inEdge(context: CompletionContext): Candidate[] {
  for (const graph of context.file.workflow.graphs) {
    for (const edge of graph.edges) {
      if (!isWithin(context.path, edge.path)) continue;
      for (const side of SIDES) {
        const { at, handlePath, node } = edge[side];
        const isWholeValue = at.part !== "key" && at.start === undefined;
        if (isWholeValue && isAt(context, at.path)) return nodeIds(context, graph, ({ role }) => role !== "note");
        if (!node || !isAt(context, handlePath)) continue;
        return [
          ...handles(context, { graph, node }, edge, side),
          ...(knowsPortsOn(node, side) ? [] : likelyHandles(context, graph, node, side)),
        ];
      }
    }
  }
  return [];
}

function nodeIds({ file }: CompletionContext, graph: Graph, fits: (node: GraphNode) => boolean): Candidate[] {
  return [...graph.nodesById.values()].filter(fits).map((node) => {
    const { id, idAt } = node;
    const isNumber = holdsNumber(file, idAt) && Number.isSafeInteger(Number(id));
    return { kind: "node", value: isNumber ? Number(id) : id, detail: node.title ?? typeNameOf(file, node) };
  });
}

/** The first is what the editor proposes, so an input that already has a value, or is for a script, comes last. */
function handles(context: CompletionContext, found: NodeInGraph, edge: GraphEdge, side: Side): Candidate[] {
  const { node } = found;
  const settings = side === "target" ? node.settings : [];
  const filled = new Set(
    settings.flatMap(({ name, value, blank, spec }) => ((blank || isEmpty(value)) && !spec?.language ? [] : name)),
  );
  const ports = portsOn(node, side);
  return [
    ...listedPorts(
      context,
      ports.filter(({ id }) => !filled.has(id)),
    ),
    ...unlistedPorts(context, found, edge, side),
    ...listedPorts(
      context,
      ports.filter(({ id }) => filled.has(id)),
    ),
  ];
}

/** The ports that the node's type has and the node leaves out, where connecting to them adds them to it. */
function unlistedPorts(
  { file }: CompletionContext,
  { graph, node }: NodeInGraph,
  edge: GraphEdge,
  side: Side,
): Candidate[] {
  const specs = node.definition?.[side === "source" ? "outputs" : "inputs"] ?? [];
  return specs.flatMap(({ id, description }) => {
    if (!unlistedPort(node, side, id) || portsOn(node, side).some((port) => port.id === id)) return [];
    const changes = tryEdit(file, reattachment({ file, graph }, edge, side, node, id)) ?? [];
    const needs = changes.filter(
      ({ path }) => isWithin(path, node.path) && file.dialect.fields.fieldAt(file, path)?.kind === "essential",
    );
    return needs.length > 0 ? { kind: "port", value: id, detail: "new on this node", description, needs } : [];
  });
}

function listedPorts({ cursor }: CompletionContext, ports: readonly Port[]): Candidate[] {
  return ports.map(({ id, handle, title, type, spec }) => {
    // A slot goes by its number.
    const isSlot = isInteger(handle) && handle !== id;
    return {
      kind: "port",
      value: isSlot && !cursor.string ? Number(handle) : handle,
      detail: isSlot ? id : (type ?? title),
      description: spec?.description,
    };
  });
}

/** Where the node does not list its ports, the best evidence is its type's, and the edges of nodes of that type. */
function likelyHandles(context: CompletionContext, graph: Graph, own: GraphNode, side: Side): Candidate[] {
  const declared = side === "source" ? own.definition?.outputs : undefined;
  const inUse = graph.edges.flatMap(({ [side]: { node, handlePath } }) => {
    const isAlike = node && (node === own || (own.type !== undefined && node.type === own.type));
    const value = isAlike && handlePath && !isAt(context, handlePath) && context.file.document.valueAt(handlePath);
    if (!value || typeof value !== "string") return [];
    // Some formats begin a handle with its node's id.
    return value.startsWith(`${node.id}-`) ? own.id + value.slice(node.id.length) : value;
  });
  return [...(declared ?? []).map(({ id }) => id), ...inUse].map((value) => ({ kind: "port", value }));
}

function inNode(context: CompletionContext, { graph, node }: NodeInGraph): Candidate[] {
  if (isAt(context, node.typePath)) return nodeTypes(context, node);
  if (node.parentPaths?.some((path) => isAt(context, path))) {
    return nodeIds(context, graph, (other) => other !== node && other.role !== "note");
  }
  const setting = node.settings.find((each) => recordsOf(each).some((path) => isAt(context, path)));
  if (!setting) return portNames(context, node);
  const { options, types } = setting.spec ?? {};
  return (options ?? (types?.includes("boolean") ? [true, false] : [])).map(plainValue);
}

function nodeTypes({ file }: CompletionContext, own: GraphNode): Candidate[] {
  const { catalogue, graphs } = file.workflow;
  if (catalogue) {
    return [...catalogue.keys()].flatMap((name) => {
      const type = catalogue.get(name);
      return type?.retired ? [] : { kind: "type", value: name, description: type?.description };
    });
  }
  return graphs.flatMap(({ nodes }) =>
    nodes.flatMap((node) => {
      if (node === own || !node.type) return [];
      const name = typeNameOf(file, node);
      return { kind: "type", value: node.type, detail: name === node.type ? undefined : name };
    }),
  );
}

/** In the entry of a port, the ports of the node's definition that it does not have yet. */
function portNames(context: CompletionContext, node: GraphNode): Candidate[] {
  const [list, index, key] = context.path.slice(-3);
  const isName = typeof index === "number" && (key === "id" || key === "name");
  if (!node.definition || !isName || (list !== "inputs" && list !== "outputs")) return [];
  const taken = new Set(node[list].flatMap(({ id, idPath }) => (idPath && !isAt(context, idPath) ? id : [])));
  return node.definition[list]
    .filter(({ id }) => !taken.has(id))
    .map(({ id, description }) => ({ kind: "port", value: id, description }));
}

function fromSchema({ file, path }: CompletionContext): Candidate[] {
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
