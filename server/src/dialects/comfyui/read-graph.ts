import type { ReadContext } from "../../contract/dialect";
import { idAt } from "../../contract/ids";
import { type Draft, type Group, makeGraph, type Point } from "../../graph/model";
import type { SourceDocument } from "../../syntax/document";
import { below, type JsonPath } from "../../syntax/path";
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
import type { NodeClasses } from "./catalogue";
import { type ComfyGraph, type ComfyNode, INPUT_NODE, OUTPUT_NODE } from "./model";
import { classify } from "./node-class";
import { EDITOR_TYPES, isLegacyGroup, isUuid, NOTES, PRIMITIVE } from "./node-types";
import { attach, readLink } from "./read-links";
import { readSlots, trustSavedTypes } from "./read-slots";
import { readSettings } from "./settings";

const NONE: readonly never[] = [];
const MUTED = 2;
const BYPASSED = 4;

/** What reading any graph of a file needs. */
export interface GraphContext extends ReadContext {
  classes: NodeClasses;
  /** The ids of the file's subgraph definitions. */
  definitionIds: ReadonlySet<MaybeJson>;
}

/** The root graph or a definition. Instances and primitives depend on other nodes, so `read` completes them. */
export function readGraph(context: GraphContext, path: JsonPath): ComfyGraph {
  const { document, cache, definitionIds } = context;
  const raw = asObject(document.valueAt(path));
  const isRoot = path.length === 0;
  const [nodesPath, edgesPath] = [below(path, "nodes"), below(path, "links")];
  const nodes = mapObjects(raw.nodes, nodesPath, (node, at) => {
    const read = (): ComfyNode | undefined => readNode(context, node, at);
    const isSelfContained = !definitionIds.has(node.type) && node.type !== PRIMITIVE;
    return isSelfContained ? cache.node(node, at, read, [isEditorType(document, asString(node.type))]) : read();
  });
  if (!isRoot) nodes.push(readBoundary(document, raw, path, "input"), readBoundary(document, raw, path, "output"));
  const edges = asArray(raw.links).flatMap((row, index) =>
    Array.isArray(row) || isObject(row) ? readLink(document, row, below(edgesPath, index)) : [],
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
    groups: mapObjects(raw.groups, below(path, "groups"), readGroup),
    nodesById: nodesById as ReadonlyMap<string, ComfyNode>,
    linksById: new Map(edges.flatMap((link) => (link.id === undefined ? [] : [[link.id, link] as const]))),
    isLegacy: isRoot && raw.version !== 1,
    wired: new Set(wired),
    idle: new Set(),
    unread: new Set(),
    starved: new Map(),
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

export function readNode(
  { document, classes, definitionIds }: GraphContext,
  raw: JsonObject,
  path: JsonPath,
): ComfyNode | undefined {
  const id = idAt(document, below(path, "id"), raw.id ?? null);
  if (id === undefined) return undefined;
  const type = asString(raw.type);
  const size = asPair(raw.size);
  const inputs = readSlots(document, raw.inputs, path, "inputs", "link");
  const outputs = readSlots(document, raw.outputs, path, "outputs", "links");
  const listsOutputs = outputs.length > 0;
  const isInstance = type !== undefined && definitionIds.has(type) && !classes.get(type);
  const isSupplied = !isInstance && isEditorType(document, type) && !classes.get(type!);
  const isServers = type !== undefined && !isInstance && !isSupplied;
  // The slots of a node that only hands values on keep the type of whatever was once connected.
  if (isServers && !EDITOR_TYPES.has(type)) [inputs, outputs].forEach(trustSavedTypes);
  const { nodeClass, layout, definition, isFromExtension } = isServers
    ? classify(classes, type, raw, inputs, outputs)
    : {};
  const node: Draft<ComfyNode> = {
    id,
    idAt: { path: below(path, "id") },
    path,
    role: NOTES.has(type) ? "note" : "step",
    type,
    typePath: below(path, "type"),
    title: asString(raw.title),
    position: asPair(raw.pos),
    positionPath: below(path, "pos"),
    size: size && { width: size.x, height: size.y },
    inputs,
    outputs,
    // A wrong `target_slot` is recomputed on load, which makes it a matter for `link-mismatch`.
    knownInputs: false,
    knownOutputs: listsOutputs || (nodeClass !== undefined && !nodeClass.origin),
    settings: NONE,
    definition: isSupplied ? { name: type!, inputs: [], outputs: [] } : definition,
    isFromExtension,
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
    idAt: { path: below(path, "id") },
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
