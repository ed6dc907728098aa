import { type Group, makeGraph, type Point } from "../../graph/model";
import type { JsonPath } from "../../syntax/path";
import { asArray, asNumber, asObject, asString, childOf, isObject, mapObjects } from "../../syntax/value";
import type { JsonObject, MaybeJson } from "../../syntax/value";
import { asId } from "../../contract/shared/canvas";
import { type ComfyGraph, type ComfyNode, INPUT_NODE, type Link, OUTPUT_NODE, type Slot } from "./model";
import { NOTES } from "./node-types";
import type { NodeClasses } from "./object-info";
import { attach, readLink } from "./read-links";
import { slotType } from "./slot-types";
import { layOut } from "./widgets";

const NONE: readonly never[] = [];
const MUTED = 2;
const BYPASSED = 4;

/** The root graph or a definition. Settings and instances need the whole file, so `read` adds them. */
export function readGraph(raw: JsonObject, path: JsonPath, classes: NodeClasses | undefined): ComfyGraph {
  const isRoot = path.length === 0;
  const nodes = mapObjects(raw.nodes, [...path, "nodes"], (node, at) => readNode(node, at, classes));
  if (!isRoot) nodes.push(readBoundary(raw, path, "input"), readBoundary(raw, path, "output"));

  const edges: Link[] = [];
  const linksById = new Map<string, Link>();
  asArray(raw.links).forEach((row, index) => {
    if (!Array.isArray(row) && !isObject(row)) return;
    const link = readLink(row, [...path, "links", index]);
    edges.push(link);
    if (link.id !== undefined) linksById.set(link.id, link);
  });

  const names = isRoot ? undefined : { id: asString(raw.id), title: asString(raw.name) };
  const nodesById = makeGraph({ path, nodes, edges }).nodesById as ReadonlyMap<string, ComfyNode>;
  const isLegacy = isRoot && raw.version !== 1;
  attach(edges);
  for (const node of nodes) {
    if (node.role === "boundary") continue;
    // The prompt takes a link's origin from its row, and never looks at the row's target.
    for (const slot of node.inputs) slot.wired = linksById.get(slot.cited[0] ?? "")?.source.node !== undefined;
  }
  const groups = mapObjects(raw.groups, [...path, "groups"], readGroup);
  return { path, ...names, raw, nodes, edges, groups, nodesById, linksById, isLegacy };
}

function readGroup({ title, bounding }: JsonObject, path: JsonPath): Group | undefined {
  const position = asPair(bounding);
  const size = asPair(asArray(bounding).slice(2));
  return position && size && { path, title: asString(title), position, size: { width: size.x, height: size.y } };
}

function readNode(raw: JsonObject, path: JsonPath, classes: NodeClasses | undefined): ComfyNode | undefined {
  const id = asId(raw.id);
  if (id === undefined) return undefined;
  const type = asString(raw.type);
  const nodeClass = type === undefined ? undefined : classes?.get(type);
  const size = asPair(raw.size);
  const inputs = readSlots(raw.inputs, path, "inputs", "link");
  const outputs = readSlots(raw.outputs, path, "outputs", "links");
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
    slot.declaredType = input.type;
    slot.isWidget = input.widget !== undefined;
  }
  nodeClass?.outputTypes.forEach((outputType, index) => {
    outputs[index] ??= makeSlot(nodeClass.outputs[index]!.id, outputType, index, "links");
    outputs[index].declaredType = outputType;
  });

  return {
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
    definition: nodeClass,
    idle: false,
    raw,
    mode: raw.mode === MUTED ? "muted" : raw.mode === BYPASSED ? "bypassed" : "normal",
    nodeClass,
    layout,
    subgraphId: undefined,
    subgraph: undefined,
    unread: false,
  };
}

function readBoundary(definition: JsonObject, base: JsonPath, side: "input" | "output"): ComfyNode {
  const path = [...base, `${side}Node`];
  const raw = asObject(definition[`${side}Node`]);
  const slots = readSlots(definition[`${side}s`], base, `${side}s`, "linkIds");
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

function makeSlot(id: string, type: string, index: number, record: Slot["record"]): Slot {
  return {
    id,
    handle: String(index),
    title: undefined,
    type,
    path: undefined,
    idPath: undefined,
    spec: undefined,
    wired: false,
    declaredType: undefined,
    index,
    record,
    cited: NONE,
    isWidget: false,
  };
}

/** An entry that is not an object still takes up its index. */
function readSlots(list: MaybeJson, owner: JsonPath, key: string, record: Slot["record"]): Slot[] {
  return asArray(list).map((entry, index) => {
    const raw = asObject(entry);
    const slot = makeSlot(asString(raw.name) ?? String(index), slotType(raw.type), index, record);
    if (!isObject(entry)) return slot;
    const links = raw[record];
    slot.title = asString(raw.label);
    slot.path = [...owner, key, index];
    slot.idPath = [...owner, key, index, "name"];
    slot.isWidget = isObject(raw.widget);
    if (links != null) slot.cited = record === "link" ? [asId(links)] : asArray(links).map(asId);
    return slot;
  });
}
