import { canvasWriter, connectOnCanvas, type EdgeMembers } from "../../contract/canvas/writer";
import type { Connection, GraphWriter, NewNode, Writing } from "../../contract/graph-writer";
import { mentionsByNode } from "../../contract/mentions";
import type { Scope } from "../../contract/scope";
import { copyRecords } from "../../contract/writing/copying";
import { type IdWord, nodeIdMaker, vetRenamings, whyMisread } from "../../contract/writing/node-ids";
import { renameMentions, writeMention } from "../../contract/writing/renaming";
import { type GraphNode, type Side, SIDES } from "../../graph/model";
import { unlistedPort } from "../../graph/wiring";
import { appendEach, type Change, type NewValue } from "../../syntax/changes";
import type { SourceDocument } from "../../syntax/document";
import { refuse } from "../../syntax/error";
import { isWithin, parentOf, PathMap } from "../../syntax/path";
import type { JsonObject } from "../../syntax/value";
import { quote } from "../../text/wording";
import { randomText } from "../../util/random";
import { idPrefixOf } from "./component";
import { removeProxies } from "./groups";
import { copiesOf, earlyHandleParts, encode, handleFor, QUOTE_MARK, writeHandles } from "./handles";
import type { LangflowWorkflow } from "./read";
import { serverComponent, serversOf } from "./catalogue";

const ID_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const SUFFIX_LENGTH = 5;

/** From the backend's `find_start_component_id` and `_set_inputs`. */
const ID_WORDS: readonly IdWord[] = [
  { pattern: /chat/i, meaning: "is given the user's message by Langflow, and may start the run" },
  { pattern: /webhook/i, meaning: "is where Langflow starts the run" },
];

export const writer: GraphWriter<LangflowWorkflow> = {
  ...canvasWriter,

  idMaker: (scope, isTaken, random) => (like) => {
    for (;;) {
      const suffix = randomText(random, ID_ALPHABET, SUFFIX_LENGTH);
      const id = `${idPrefixOf(like.id)}-${suffix}`;
      if (!isTaken(id) && !isInFlow(scope, id) && !ID_WORDS.some(({ pattern }) => pattern.test(suffix))) return id;
    }
  },

  add: (writing, created, copied) => [
    ...appendEach(
      writing.file.document,
      created.map((node) => [writing.graph.nodesPath!, newNode(writing, node)]),
    ),
    ...copyRecords(writing, copied, renameInsideGroups(writing, copied.nodes)),
  ],

  titleAt: [["data", "node", "display_name"]],
  blank: { name: "New flow", data: { nodes: [], edges: [] } },

  remove: (writing, nodes, edges) => [...removeProxies(writing, nodes), ...canvasWriter.remove(writing, nodes, edges)],

  rename(writing, newIds) {
    vetRenamings(newIds, (node, newId) => whyNotId(writing, node, newId));
    return renameMentions(writing, newIds);
  },

  set(writing, assignments) {
    for (const { name, setting } of assignments) {
      if (!setting || writing.file.document.valueAt([...parentOf(setting.path), "load_from_db"]) !== true) continue;
      writing.note(`Langflow reads ${quote(name)} as the name of a global variable, since its "load_from_db" is true.`);
    }
    return canvasWriter.set(writing, assignments);
  },

  connect(writing, connections) {
    const { document } = writing.file;
    const handles = connections.flatMap((connection) => rewriteHandles(document, connection));
    return [...handles, ...connectOnCanvas(writing, connections, (connection) => newEdgeMembers(document, connection))];
  },
};

/** A node carries its component's code, so only the user's server can supply a new one. */
function newNode({ file }: Scope, { id, type, position }: NewNode): NewValue {
  const node = serverComponent(serversOf(file.options), type) ?? refuse(`${quote(type)} is not a known node type.`);
  return { id, type: "genericNode", position: { ...position }, data: { id, type, node } };
}

/** Whether the flow has a node with this id, on its canvas or in any group. */
function isInFlow({ file, graph }: Scope, id: string): boolean {
  const { graphs } = file.workflow;
  const canvas = graphs.find(({ path }) => isWithin(graph.path, path))!;
  return graphs.some(({ path, nodesById }) => isWithin(path, canvas.path) && nodesById.has(id));
}

function whyNotId(scope: Scope, node: GraphNode, newId: string): string | undefined {
  if (isInFlow(scope, newId)) return "Another node has that id, and the backend runs grouped nodes with the others.";
  if (/["\\|]/.test(newId) || newId.includes(QUOTE_MARK)) {
    return `Handles cannot hold an id with a quotation mark, a backslash, "|" or "${QUOTE_MARK}".`;
  }
  if (node.role === "note") return undefined;
  const component = idPrefixOf(node.id);
  // A node may always take an id of the kind that the editor would have given it.
  if (idPrefixOf(newId) === component || idPrefixOf(newId) === node.type) return whyMisread(ID_WORDS, node, newId);
  return `Langflow picks the component by the start of the id, so it must begin with ${quote(`${component}-`)}.`;
}

/** The nodes inside a copied group need ids of their own too. */
function renameInsideGroups({ file, random }: Writing<LangflowWorkflow>, nodes: readonly GraphNode[]): Change[] {
  const copied = new PathMap(nodes.map(({ path }) => [path, true] as const));
  return file.workflow.groups.flatMap(({ inner: graph }) => {
    if (!copied.enclosing(graph.path)) return [];
    const freshId = nodeIdMaker({ file, graph }, random);
    return [...graph.nodesById.values()].flatMap((node) => {
      const id = freshId(node);
      return mentionsByNode({ file, graph })
        .get(node.id)!
        .map((mention) => writeMention(file, mention, id));
    });
  });
}

function rewriteHandles(document: SourceDocument, { edge, sides, ...ends }: Connection): Change[] {
  if (!edge) return [];
  if (sides.length > 0 && earlyHandleParts(document, edge))
    refuse("This edge is in the form of an early Langflow. Open and save the flow first.");
  const handles = sides.flatMap((side): [Side, JsonObject][] => {
    const { node, port, handle: name } = ends[side];
    if (!port && unlistedPort(node!, side, name)) refuse(`The template of ${quote(node!.id)} lacks that field.`);
    const { object, string } = copiesOf(document, edge, side);
    const old = object.handle ?? string.handle;
    const handle = port ? handleFor(document, node!, port, side) : old && { ...old, id: node!.id };
    return handle ? [[side, handle]] : [];
  });
  return writeHandles(document, edge, handles);
}

function newEdgeMembers(document: SourceDocument, connection: Connection): ReturnType<EdgeMembers> {
  const [source, target] = SIDES.map((side) => {
    const { node, port } = connection[side];
    return port
      ? handleFor(document, node!, port, side)
      : refuse(`${quote(node!.id)} does not list the port to connect.`);
  });
  const [sourceHandle, targetHandle] = [encode(source!), encode(target!)];
  const id = `reactflow__edge-${connection.source.nodeId}${sourceHandle}-${connection.target.nodeId}${targetHandle}`;
  return { id, sourceHandle, targetHandle, data: { sourceHandle: source, targetHandle: target } };
}
