// What each kind of edit means in the model, handed to the format's writer.
import { idNounOf } from "../contract/dialect";
import type { GraphEdit, GraphRef } from "../contract/graph-edit";
import type { Assignment, Connection, Move, Writing } from "../contract/graph-writer";
import { holdsNumber, isInteger } from "../contract/ids";
import { mentionsByNode } from "../contract/mentions";
import { vetRenamings } from "../contract/writing/node-ids";
import { COLUMN_WIDTH, freePosition } from "../contract/writing/positions";
import { allSettingsOf, type GraphEdge, SIDES } from "../graph/model";
import { canvasPosition } from "../graph/traversal";
import type { Change } from "../syntax/changes";
import { refuse } from "../syntax/error";
import { plural, printable, quote } from "../text/wording";
import { repeats } from "../util/collections";
import { edgeIn, editableNodeIn, endIn, nodeIn } from "./resolve";

export type Op = GraphEdit["op"];
export type EditOf<O extends Op> = Extract<GraphEdit, { op: O }>;

/** In the order in which a batch makes them. Renames come last, so that every edit can use the old ids. */
export const OPERATIONS: { [O in Op]: (writing: Writing, edits: readonly EditOf<O>[]) => Change[] } = {
  add,
  set,
  disconnect,
  connect,
  move,
  remove,
  rename,
};

/** The graph that an edit is in. */
export function graphRefOf(edit: GraphEdit): GraphRef {
  if (edit.op === "add") return "copyOf" in edit ? edit.copyOf.graph : edit.graph;
  if (edit.op === "connect" && !edit.edge) return edit.target.node.graph;
  return "node" in edit ? edit.node.graph : edit.edge.graph;
}

function add(writing: Writing, edits: readonly EditOf<"add">[]): Change[] {
  const { file, graph } = writing;
  const { writer, title } = file.dialect;
  const nesting = edits.find((edit) => "holding" in edit);
  if (nesting) {
    if (!writer.nest) refuse(`${title} has no subgraphs.`);
    if (edits.length > 1) refuse("A subgraph must be the only thing that a batch adds.");
    return writer.nest(
      writing,
      nesting.holding.map((ref) => editableNodeIn(writing, ref)),
      nesting.widgets ?? [],
    );
  }

  const named = edits.filter((edit) => "id" in edit);
  const taken = named.find(({ id }) => graph.nodesById.has(id)) ?? repeats(named, ({ id }) => id)[0]?.[0];
  if (taken) refuse(`Another node already has the ${idNounOf(file)} ${quote(taken.id)}.`);
  const { x, y } = freePosition(graph);
  const created = named
    .filter((edit) => "type" in edit)
    .map(({ id, type, parent, position }, index) => ({
      id,
      type,
      parent,
      position: position ?? { x: x + index * COLUMN_WIDTH, y },
    }));
  const copies = named.filter((edit) => "copyOf" in edit);
  const nodes = copies.map(({ copyOf }) => editableNodeIn(writing, copyOf));
  const newIds = new Map(copies.map(({ copyOf, id }) => [copyOf.id, id]));
  if (newIds.size < copies.length) refuse("A batch can copy a node only once.");
  const edges = graph.edges.filter(({ source, target }) => newIds.has(source.nodeId!) && newIds.has(target.nodeId!));
  return writer.add(writing, created, { nodes, edges, newIds, reseed: copies.some(({ reseed }) => reseed) });
}

function set(writing: Writing, edits: readonly EditOf<"set">[]): Change[] {
  const assignments = edits.flatMap(({ node: ref, setting: name, value }): Assignment[] => {
    const node = nodeIn(writing, ref);
    const settings = allSettingsOf(node).filter((setting) => setting.name === name);
    if (settings.length > 0) return settings.map((setting) => ({ node, name, setting, spec: setting.spec, value }));
    return [{ node, name, spec: node.definition?.inputs.find(({ id }) => id === name), value }];
  });
  return writing.file.dialect.writer.set(writing, assignments);
}

function disconnect(writing: Writing, edits: readonly EditOf<"disconnect">[]): Change[] {
  return writing.file.dialect.writer.remove(writing, [], [...new Set(edits.map(({ edge }) => edgeIn(writing, edge)))]);
}

/** Edits of the two ends of one edge become one connection. */
function connect(writing: Writing, edits: readonly EditOf<"connect">[]): Change[] {
  const connections = new Map<GraphEdge | GraphEdit, Connection>();
  for (const edit of edits) {
    if (!edit.edge) {
      if (edit.source.node.graph !== edit.target.node.graph) refuse("An edge can join only nodes of the same graph.");
      connections.set(edit, {
        sides: SIDES,
        source: endIn(writing, "source", edit.source),
        target: endIn(writing, "target", edit.target),
      });
      continue;
    }
    const edge = edgeIn(writing, edit.edge);
    const connection = connections.get(edge) ?? { edge, sides: [], source: edge.source, target: edge.target };
    connection.id ??= edit.id;
    for (const side of SIDES) {
      const ref = edit[side];
      if (!ref || connection.sides.includes(side)) continue;
      connection[side] = endIn(writing, side, ref, edge[side]);
      connection.sides = [...connection.sides, side];
    }
    connections.set(edge, connection);
  }
  return writing.file.dialect.writer.connect(writing, [...connections.values()]);
}

function move(writing: Writing, edits: readonly EditOf<"move">[]): Change[] {
  const { graph } = writing;
  const moves = edits.map(({ node: ref, position, parent }): Move => {
    const node = editableNodeIn(writing, ref);
    if (parent === undefined) return { node, position };
    const container = parent === null ? undefined : nodeIn(writing, { id: parent });
    // The position of a node whose parent is missing was meant for the parent that it is now given.
    if (position || !node.position || (node.parent && !graph.nodesById.has(node.parent.id)))
      return { node, position, parent };
    const [from, to] = [canvasPosition(graph, node), container ? canvasPosition(graph, container) : { x: 0, y: 0 }];
    return { node, parent, position: { x: from.x - to.x, y: from.y - to.y } };
  });
  return writing.file.dialect.writer.move(writing, moves);
}

function remove(writing: Writing, edits: readonly EditOf<"remove">[]): Change[] {
  const nodes = new Set(edits.map(({ node }) => editableNodeIn(writing, node)));
  const edges = writing.graph.edges.filter(({ source, target }) => nodes.has(source.node!) || nodes.has(target.node!));
  return writing.file.dialect.writer.remove(writing, [...nodes], edges);
}

function rename(writing: Writing, edits: readonly EditOf<"rename">[]): Change[] {
  const { file, graph } = writing;
  const all = edits.map(({ node, id }) => [editableNodeIn(writing, node), id] as const);
  const newIds = new Map(all.filter(([node, id]) => id !== node.id));
  const given = new Set<string>();
  vetRenamings(newIds, (node, id) => {
    if (graph.nodesById.has(id) || given.has(id)) return `Another node already has that ${idNounOf(file)}.`;
    given.add(id);
    if (id.trim() === "") return `${file.dialect.titleIsId ? "A name" : "An id"} cannot be empty.`;
    if (file.dialect.titleIsId) return printable(id) === id ? undefined : "A name cannot hold control characters.";
    if (id !== id.trim() || printable(id) !== id)
      return "An id cannot hold control characters, or begin or end with a space.";
    if (holdsNumber(file, node.idAt) && !isInteger(id))
      return "This id is a number, so the new one must be a whole number too.";
    // A node that only sheds a repeated id is no worse off for keeping the form of it.
    return graph.nodesById.get(node.id) === node ? file.dialect.whyUnroutable?.(id, "node") : undefined;
  });
  for (const id of given) {
    const count = mentionsByNode(writing).get(id)?.length ?? 0;
    if (count > 0)
      writing.note(`${quote(id)} was already written in ${plural(count, "place")}, where it now means this node.`);
  }
  return file.dialect.writer.rename(writing, newIds);
}
