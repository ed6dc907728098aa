import { isInteger } from "../../contract/editing";
import {
  type Graph,
  type GraphNode,
  knowsPortsOn,
  type Port,
  portsOn,
  recordsOf,
  type Side,
  SIDES,
} from "../../graph/model";
import { isWithin, type JsonPath, samePath } from "../../syntax/path";
import { asArray, isEmpty, type JsonValue } from "../../syntax/value";
import { schemasAt } from "../schema";
import { nodeAround, type NodeRef } from "../selection";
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
          ...handles(context, { graph, node }, side),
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
    const isNumber = isInteger(id) && idAt.part !== "key" && typeof file.json.valueAt(idAt.path) === "number";
    return { kind: "node", value: isNumber ? Number(id) : id, detail: node.title ?? typeNameOf(file, node) };
  });
}

/** The first is what the editor proposes, so an input that already has a value comes last. */
function handles(context: CompletionContext, found: NodeRef, side: Side): Candidate[] {
  const { node } = found;
  const settings = side === "target" ? node.settings : [];
  const filled = new Set(settings.flatMap(({ name, value, blank }) => (blank || isEmpty(value) ? [] : name)));
  const ports = portsOn(node, side);
  return [
    ...listedPorts(
      context,
      ports.filter(({ id }) => !filled.has(id)),
    ),
    ...unlistedPorts(context, found, side),
    ...listedPorts(
      context,
      ports.filter(({ id }) => filled.has(id)),
    ),
  ];
}

/** The ports that the node's type has and the node leaves out, where the format can add them. */
function unlistedPorts({ file }: CompletionContext, { graph, node }: NodeRef, side: Side): Candidate[] {
  const { editing } = file.dialect;
  // Only a format that lists ports on its nodes can add an output. In the others, a new input is a value and no port.
  if (!editing?.addOutput) return [];
  const specs = node.definition?.[side === "source" ? "outputs" : "inputs"] ?? [];
  return specs.flatMap((spec) => {
    if (portsOn(node, side).some((port) => port.id === spec.id || port.spec === spec)) return [];
    const needs = editing[side === "source" ? "addOutput" : "addInput"]?.({ file, graph }, node, spec);
    return needs
      ? { kind: "port", value: spec.id, detail: "new on this node", description: spec.description, needs }
      : [];
  });
}

function listedPorts({ cursor }: CompletionContext, ports: readonly Port[]): Candidate[] {
  return ports.map(({ id, handle, title, type, spec }) => {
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
function likelyHandles(context: CompletionContext, graph: Graph, own: GraphNode, side: Side): Candidate[] {
  const declared = side === "source" ? own.definition?.outputs : undefined;
  const inUse = graph.edges.flatMap(({ [side]: { node, handlePath } }) => {
    const isAlike = node && (node === own || (own.type !== undefined && node.type === own.type));
    const value = isAlike && handlePath && !isAt(context, handlePath) && context.file.json.valueAt(handlePath);
    if (!value || typeof value !== "string") return [];
    // Some formats begin a handle with its node's id.
    return value.startsWith(`${node.id}-`) ? own.id + value.slice(node.id.length) : value;
  });
  return [...(declared ?? []).map(({ id }) => id), ...inUse].map((value) => ({ kind: "port", value }));
}

function inNode(context: CompletionContext, { graph, node }: NodeRef): Candidate[] {
  if (isAt(context, node.typePath)) return nodeTypes(context, node);
  const parentKeys = context.file.dialect.keys?.parent ?? [];
  if (recordsOf(node).some((record) => parentKeys.some((key) => isAt(context, [...record, key])))) {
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
