// The things to draw for one graph, before they have places.
import type { ChangeKind } from "../../compare/model";
import {
  type Graph,
  type GraphEdge,
  type GraphNode,
  type Group,
  opposite,
  type Point,
  type Side,
  SIDES,
} from "../../graph/model";
import type { RawFinding } from "../../operations/run-rule";
import type { Place } from "../../syntax/path";
import { type Card, cardOf, plainCard } from "./card";
import { groupsAround } from "./groups";
import type { Positioned } from "./own-positions";
import { containersIn } from "./structure";
import type { Words } from "./words";

/** In a comparison, what became of a node or a wire. */
export interface Remark {
  change: ChangeKind;
  /** Its part of the diff, as text. */
  lines: string[];
  /** Of the values that changed. */
  names: ReadonlySet<string>;
}

export type Remarks = ReadonlyMap<GraphNode | GraphEdge, Remark>;

export interface Box extends Positioned {
  /** Among all the boxes of the picture. */
  index: number;
  /** Tells it from the others from one picture to the next. */
  key: string;
  /** Where it was in the last picture. */
  previous?: Point;
  /** `missing`: a node that an edge names and the file lacks. */
  role: GraphNode["role"] | "missing" | "group";
  id: string;
  idAt: Place;
  /** Its names in full, which the card may have had to shorten. */
  description: string;
  node?: GraphNode;
  /** The application will not run it. */
  isIdle?: boolean;
  card: Card;
  parent?: Box;
  depth: number;
  findings: RawFinding[];
  remark?: Remark;
}

export interface WireEnd {
  box: Box;
  /** Absent when the wire meets the card itself. */
  handle?: string;
  /** The node's title, and the port's name. */
  description: string;
}

export interface Wire extends Record<Side, WireEnd> {
  edge: GraphEdge;
  findings: RawFinding[];
  remark?: Remark;
}

/** A wire between siblings, as a layout sees it. */
export type Link = readonly [source: Box, target: Box];

/** One graph of the file. */
export interface Part {
  boxes: Box[];
  wires: Wire[];
  /** The title of the frame around a subgraph. */
  frame?: string;
}

/** Further out than any canvas goes, and where arithmetic on positions stops being exact. */
const MAX_COORDINATE = 1e7;

export function boxesOf(
  graph: Graph,
  typeOf: (node: GraphNode) => string | undefined,
  words: Words,
  remarks?: Remarks,
): Part {
  const handles = new Map(graph.nodes.map((node) => [node, { source: new Set<string>(), target: new Set<string>() }]));
  for (const edge of graph.edges) {
    for (const side of SIDES) {
      const handle = handleOf(edge, side);
      if (handle !== undefined) handles.get(edge[side].node!)![side].add(handle);
    }
  }

  const byNode = new Map<GraphNode, Box>();
  for (const node of graph.nodes) {
    const { id, idAt, role, title, position } = node;
    const remark = remarks?.get(node);
    const box = newBox(
      role,
      words.label(id),
      idAt,
      cardOf(node, node.shortType ?? typeOf(node), handles.get(node)!, words, remark?.names),
    );
    box.remark = remark;
    box.isIdle = graph.idle.has(node);
    box.description = [words.label(title), words.label(typeOf(node)), title !== node.id && `id ${box.id}`]
      .filter(Boolean)
      .join(" · ");
    box.node = node;
    box.position = usable(position);
    box.ownSize = node.size;
    byNode.set(node, box);
  }
  const boxes = [...byNode.values(), ...groupBoxes(graph, byNode, words)];
  for (const [node, container] of containersIn(graph)) byNode.get(node)!.parent = byNode.get(container);
  for (const box of boxes) for (let outer = box.parent; outer; outer = outer.parent) box.depth++;

  const missing = new Map<string | undefined, Box>();
  const endOf = (edge: GraphEdge, side: Side): WireEnd => {
    const { node, nodeId, at, port } = edge[side];
    if (node) {
      const [box, handle] = [byNode.get(node)!, handleOf(edge, side)];
      const portName =
        handle === undefined || port?.id === node.id ? "" : words.label(port?.title || port?.id || handle);
      return { box, handle, description: portName === "" ? box.card.name : `${box.card.name} (${portName})` };
    }
    let box = missing.get(nodeId);
    if (!box) {
      const other = edge[opposite(side)].node;
      const { parent, depth = 0 } = (other && byNode.get(other)) ?? {};
      const id = words.label(nodeId ?? "?");
      box = { ...newBox("missing", id, at, plainCard(id, "no such node")), parent, depth };
      boxes.push(box);
      if (nodeId !== undefined) missing.set(nodeId, box);
    }
    return { box, description: box.id };
  };
  const wires = graph.edges.map((edge): Wire => {
    // What serves a node hangs from it, so that wire is drawn from the user.
    const [source, target] = (edge.aside === "serves" ? SIDES.toReversed() : SIDES).map((side) => endOf(edge, side));
    return { edge, source: source!, target: target!, findings: [], remark: remarks?.get(edge) };
  });
  hangServers(wires.filter(({ edge }) => edge.aside === "serves"));
  return { boxes, wires };
}

/** A tool may have a store, and that a model, but no chain is much longer. */
const MAX_SERVING_DEPTH = 5;

/** Lowers whatever serves a node until it is underneath that, wherever the file has it. */
function hangServers(wires: readonly Wire[]): void {
  for (let depth = 0; depth < MAX_SERVING_DEPTH; depth++) {
    for (const { source, target } of wires) {
      const [user, server] = [source.box, target.box];
      if (!user.position || !server.position || user === server) continue;
      const y = Math.max(server.position.y, user.position.y + (user.ownSize ?? user).height);
      server.position = { x: server.position.x, y };
    }
  }
}

/** Makes a container of each group that has something in it. */
function groupBoxes(graph: Graph, byNode: ReadonlyMap<GraphNode, Box>, words: Words): Box[] {
  const around = groupsAround(graph);
  const byGroup = new Map<Group, Box>();
  for (const group of new Set(around.values())) {
    const title = words.label(group.title) || "Group";
    const box = newBox("group", title, { path: group.path }, plainCard(title));
    byGroup.set(group, { ...box, position: usable(group.position), ownSize: group.size });
  }
  for (const [member, group] of around) {
    ("idAt" in member ? byNode.get(member) : byGroup.get(member))!.parent = byGroup.get(group);
  }
  return [...byGroup.values()];
}

function usable(position: Point | undefined): Point | undefined {
  return position && Math.hypot(position.x, position.y) < MAX_COORDINATE ? position : undefined;
}

/** An edge from an owner to what it owns or uses hangs from the card, and needs no port. */
function handleOf(edge: GraphEdge, side: Side): string | undefined {
  const { node, port, handle } = edge[side];
  if (port?.isPlain || edge.aside === "serves") return undefined;
  return node && (port?.path ?? !edge.owns) ? handle : undefined;
}

function newBox(role: Box["role"], id: string, idAt: Place, card: Card): Box {
  const { width, height } = card;
  return {
    index: 0,
    key: "",
    role,
    id,
    idAt,
    description: id,
    card,
    x: 0,
    y: 0,
    width,
    height,
    depth: 0,
    findings: [],
  };
}
