import type { ReadContext } from "../../contract/dialect";
import { idAt } from "../../contract/ids";
import { type Draft, type Group, makeGraph, type Point } from "../../graph/model";
import type { SourceDocument } from "../../syntax/document";
import type { JsonPath } from "../../syntax/path";
import {
  asArray,
  asNumber,
  asObject,
  asString,
  childOf,
  isObject,
  type JsonObject,
  mapObjects,
  type MaybeJson,
} from "../../syntax/value";
import { type ComfyGraph, type ComfyNode, INPUT_NODE, OUTPUT_NODE, type Slot } from "./model";
import { EDITOR_TYPES, isLegacyGroup, isUuid, NOTES, PRIMITIVE } from "./node-types";
import type { NodeClasses } from "./object-info";
import { attach, readLink } from "./read-links";
import { readSettings } from "./settings";
import { portTypes, slotType } from "./slot-types";
import { layOut } from "./widgets";

const NONE: readonly never[] = [];
const MUTED = 2;
const BYPASSED = 4;

/** What reading any graph of a file needs. */
export interface GraphContext extends ReadContext {
  classes: NodeClasses | undefined;
  /** The ids of the file's subgraph definitions. */
  definitionIds: ReadonlySet<MaybeJson>;
}

/** The root graph or a definition. Instances and primitives depend on other nodes, so `read` completes them. */
export function readGraph(context: GraphContext, path: JsonPath): ComfyGraph {
  const { document, cache, definitionIds } = context;
  const raw = asObject(document.valueAt(path));
  const isRoot = path.length === 0;
  const [nodesPath, edgesPath] = [
    [...path, "nodes"],
    [...path, "links"],
  ];
  const nodes = mapObjects(raw.nodes, nodesPath, (node, at) => {
    const read = (): ComfyNode | undefined => readNode(context, node, at);
    const isSelfContained = !definitionIds.has(node.type) && node.type !== PRIMITIVE;
    return isSelfContained ? cache.node(node, at, read, [isEditorType(document, asString(node.type))]) : read();
  });
  if (!isRoot) nodes.push(readBoundary(document, raw, path, "input"), readBoundary(document, raw, path, "output"));
  const edges = asArray(raw.links).flatMap((row, index) =>
    Array.isArray(row) || isObject(row) ? readLink(document, row, [...edgesPath, index]) : [],
  );
  const names = isRoot ? undefined : { id: asString(raw.id), title: asString(raw.name) };
  const { nodesById, wired } = makeGraph({ path, nodes, edges });
  const graph: ComfyGraph = {
    ...names,
    path,
    nodesPath,
    edgesPath,
    raw,
    nodes,
    edges,
    groups: mapObjects(raw.groups, [...path, "groups"], readGroup),
    nodesById: nodesById as ReadonlyMap<string, ComfyNode>,
    linksById: new Map(edges.flatMap((link) => (link.id === undefined ? [] : [[link.id, link] as const]))),
    isLegacy: isRoot && raw.version !== 1,
    wired: new Set(wired),
    idle: new Set(),
    unread: new Set(),
  };
  attach(graph);
  return graph;
}

/** Whether the editor supplies the type. A subgraph type without a definition is left to `missing-subgraph`. */
function isEditorType(document: SourceDocument, type: string | undefined): boolean {
  const isGroup =
    isLegacyGroup(type) && document.valueAt(["extra", "groupNodes", type!.slice("workflow>".length)]) !== undefined;
  return EDITOR_TYPES.has(type) || isUuid(type) || isGroup;
}

function readGroup({ title, bounding }: JsonObject, path: JsonPath): Group | undefined {
  const position = asPair(bounding);
  const size = asPair(asArray(bounding).slice(2));
  return position && size && { path, title: asString(title), position, size: { width: size.x, height: size.y } };
}

function readNode(
  { document, classes, definitionIds }: GraphContext,
  raw: JsonObject,
  path: JsonPath,
): ComfyNode | undefined {
  const id = idAt(document, [...path, "id"], raw.id ?? null);
  if (id === undefined) return undefined;
  const type = asString(raw.type);
  const nodeClass = type === undefined ? undefined : classes?.get(type);
  const size = asPair(raw.size);
  const inputs = readSlots(document, raw.inputs, path, "inputs", "link");
  const outputs = readSlots(document, raw.outputs, path, "outputs", "links");
  const layout =
    nodeClass &&
    layOut(
      nodeClass,
      raw.widgets_values,
      inputs.filter((slot) => slot.isWidget),
    );

  // The editor matches saved inputs to the class by name, and outputs by position.
  for (const slot of inputs) {
    const input = layout?.inputs.find(({ name }) => name === slot.id);
    if (!input) continue;
    slot.spec = input.spec;
    slot.types = portTypes(input.type);
    slot.isWidget = input.widget !== undefined;
  }
  nodeClass?.outputTypes.forEach((outputType, index) => {
    outputs[index] ??= makeSlot(nodeClass.outputs[index]!.id, outputType, index, "links");
    outputs[index].types = portTypes(outputType);
  });
  const isInstance = !nodeClass && definitionIds.has(type);
  const isSupplied = classes && !isInstance && isEditorType(document, type);
  const node: Draft<ComfyNode> = {
    id,
    idAt: { path: [...path, "id"] },
    path,
    role: NOTES.has(type) ? "note" : "step",
    type,
    typePath: [...path, "type"],
    title: asString(raw.title),
    position: asPair(raw.pos),
    positionPath: [...path, "pos"],
    size: size && { width: size.x, height: size.y },
    inputs,
    outputs,
    // A wrong `target_slot` is recomputed on load, which makes it a matter for `link-mismatch`.
    knownInputs: false,
    knownOutputs: outputs.length > 0 || nodeClass !== undefined,
    settings: NONE,
    definition: nodeClass ?? (isSupplied ? { name: type!, inputs: [], outputs: [] } : undefined),
    raw,
    mode: raw.mode === MUTED ? "muted" : raw.mode === BYPASSED ? "bypassed" : "normal",
    nodeClass,
    layout,
    subgraphId: isInstance ? type : undefined,
  };
  if (!isInstance) node.settings = readSettings(node, undefined);
  return node;
}

function readBoundary(
  document: SourceDocument,
  definition: JsonObject,
  base: JsonPath,
  side: "input" | "output",
): ComfyNode {
  const path = [...base, `${side}Node`];
  const raw = asObject(definition[`${side}Node`]);
  const slots = readSlots(document, definition[`${side}s`], base, `${side}s`, "linkIds");
  const isInput = side === "input";
  return {
    id: isInput ? INPUT_NODE : OUTPUT_NODE,
    idAt: { path: [...path, "id"] },
    path,
    role: "boundary",
    title: isInput ? "Inputs" : "Outputs",
    position: asPair(raw.bounding),
    inputs: isInput ? NONE : slots,
    outputs: isInput ? slots : NONE,
    knownInputs: true,
    knownOutputs: true,
    settings: NONE,
    raw,
    mode: "normal",
  };
}

/** `[x, y]`, or the same as an object keyed "0" and "1". */
function asPair(value: MaybeJson): Point | undefined {
  const x = asNumber(childOf(value, 0));
  const y = asNumber(childOf(value, 1));
  return x === undefined || y === undefined ? undefined : { x, y };
}

function makeSlot(id: string, type: string, index: number, edgeIdsKey: Slot["edgeIdsKey"]): Draft<Slot> {
  return {
    id,
    handle: String(index),
    title: undefined,
    type,
    path: undefined,
    idPath: undefined,
    spec: undefined,
    types: undefined,
    index,
    edgeIdsKey,
    cited: NONE,
    isWidget: false,
  };
}

/** An entry that is not an object still takes up its index. */
function readSlots(
  document: SourceDocument,
  list: MaybeJson,
  owner: JsonPath,
  key: string,
  record: Slot["edgeIdsKey"],
): Draft<Slot>[] {
  return asArray(list).map((entry, index) => {
    const raw = asObject(entry);
    const slot = makeSlot(asString(raw.name) ?? String(index), slotType(raw.type), index, record);
    if (!isObject(entry)) return slot;
    const links = raw[record];
    slot.title = asString(raw.label);
    slot.path = [...owner, key, index];
    slot.idPath = [...owner, key, index, "name"];
    slot.isWidget = isObject(raw.widget);
    if (links == null) return slot;
    const at = [...slot.path, record];
    slot.cited =
      record === "link"
        ? [idAt(document, at, links)]
        : asArray(links).map((id, position) => idAt(document, [...at, position], id));
    return slot;
  });
}
