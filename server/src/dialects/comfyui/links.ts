// A link is recorded three times: as a row, on the input that it enters and on the output that it leaves.
import { asId, asWritten } from "../../contract/ids";
import type { Side } from "../../graph/model";
import { append, type Change, type NewValue, remove, replace, set } from "../../syntax/changes";
import type { JsonPath, PathStep, Place } from "../../syntax/path";
import { asArray, asObject, mapObjects, type MaybeJson, valueAt } from "../../syntax/value";
import { groupBy } from "../../util/collections";
import { oncePer } from "../../util/once";
import type { ComfyGraph, ComfyNode, Link, Slot } from "./model";

const LINK_FIELDS = ["id", "origin_id", "origin_slot", "target_id", "target_slot", "type"] as const;
export type LinkField = (typeof LINK_FIELDS)[number];

export interface Socket {
  node: ComfyNode;
  slot: Slot;
}

/** One place where a slot names a link. */
export interface Citation extends Socket {
  id: string;
  position: number;
}

export type Row = Record<LinkField, NewValue> & { parentId?: NewValue };

export function linkField(isArray: boolean, field: LinkField): PathStep {
  return isArray ? LINK_FIELDS.indexOf(field) : field;
}

export function fieldPath(link: Link, field: LinkField): JsonPath {
  return [...link.path, linkField(link.isArray, field)];
}

/** A node's id with the type that its own entry gives it, since the editor compares them strictly. */
export function idOf(node: ComfyNode): NewValue {
  return typeof node.raw.id === "string" ? node.id : asWritten(node.id);
}

export function citationsIn(nodes: readonly ComfyNode[], side: "inputs" | "outputs"): Citation[] {
  const citations: Citation[] = [];
  for (const node of nodes) {
    for (const slot of node[side]) {
      for (let position = 0; position < slot.cited.length; position++) {
        const id = slot.cited[position];
        if (id !== undefined) citations.push({ node, slot, id, position });
      }
    }
  }
  return citations;
}

export function allCitations(nodes: readonly ComfyNode[]): Citation[] {
  return citationsIn(nodes, "inputs").concat(citationsIn(nodes, "outputs"));
}

const citationsById = oncePer(({ nodes }: ComfyGraph) => ({
  source: groupBy(citationsIn(nodes, "outputs"), ({ id }) => id),
  target: groupBy(citationsIn(nodes, "inputs"), ({ id }) => id),
}));

/** The outputs, or the inputs, that name a link. */
export function citationsOf(graph: ComfyGraph, side: Side, id: string | undefined): readonly Citation[] {
  return (id === undefined ? undefined : citationsById(graph)[side].get(id)) ?? [];
}

const uncitedRows = oncePer(({ edges }: ComfyGraph) => {
  const rows = edges.filter(
    ({ attached, source, target: { port } }) => !attached && source.node && port?.cited.length === 0,
  );
  return new Map(rows.map((link) => [link.target.port, link]));
});

/** The row that current editors connect to an input although the input cites none. */
export function uncitedRowInto(graph: ComfyGraph, input: Slot | undefined): Link | undefined {
  return uncitedRows(graph).get(input);
}

export function recordPath(slot: Slot): JsonPath {
  return [...slot.path!, slot.edgeIdsKey];
}

export function citationPath({ slot, position }: Citation): JsonPath {
  return slot.edgeIdsKey === "link" ? recordPath(slot) : [...recordPath(slot), position];
}

/** Records a link on a slot that has an entry in the file. */
export function cite(slot: Slot, id: string): Change {
  if (slot.edgeIdsKey === "link") return set(recordPath(slot), asWritten(id));
  return slot.cited.length > 0 ? append(recordPath(slot), asWritten(id)) : set(recordPath(slot), [asWritten(id)]);
}

export function uncite(citation: Citation): Change {
  return citation.slot.edgeIdsKey === "link" ? replace(citationPath(citation), null) : remove(citationPath(citation));
}

export function rowBetween(id: string, from: Socket, to: Socket): Row {
  return {
    id: asWritten(id),
    origin_id: idOf(from.node),
    origin_slot: from.slot.index,
    target_id: idOf(to.node),
    target_slot: to.slot.index,
    type: from.slot.type,
  };
}

export function addRows(graph: ComfyGraph, rows: readonly Row[]): Change[] {
  const values = graph.isLegacy ? rows.map((row) => LINK_FIELDS.map((field) => row[field])) : rows;
  return appendAll(graph.raw.links, [...graph.path, "links"], values);
}

/** Appends to the list at `path`, whose present value is `list`, or makes one. */
export function appendAll(list: unknown, path: JsonPath, values: readonly NewValue[]): Change[] {
  return Array.isArray(list) ? values.map((value) => append(path, value)) : [set(path, values)];
}

/** Points one end of a row at a socket. */
export function repoint(link: Link, side: "source" | "target", { node, slot }: Socket): Change[] {
  return [replace(link[side].at.path, idOf(node)), replace(link[side].handlePath, slot.index)];
}

export function reroutesPath(graph: ComfyGraph): JsonPath {
  return graph.isLegacy || !graph.raw.reroutes ? [...graph.path, "extra", "reroutes"] : [...graph.path, "reroutes"];
}

/** One place that says how a link is drawn: where it names the link, and the entry that means nothing without it. */
interface Look {
  id: string | undefined;
  at: Place;
  entry: JsonPath;
}

/** The bends that each link passes through, its label, and whether it is hidden. */
export const looksByLink = oncePer((graph: ComfyGraph) => {
  const read = (path: JsonPath): MaybeJson => valueAt(graph.raw, path.slice(graph.path.length));
  const extensionsPath = [...graph.path, "extra", "linkExtensions"];
  const labelsPath = [...graph.path, "extra", "linkPresentation"];
  const extensions = mapObjects(read(extensionsPath), extensionsPath, ({ id }, entry): Look => {
    return { id: asId(id), at: { path: [...entry, "id"] }, entry };
  });
  const bends = mapObjects(read(reroutesPath(graph)), reroutesPath(graph), ({ linkIds }, at) =>
    asArray(linkIds).map((id, index): Look => {
      const entry = [...at, "linkIds", index];
      return { id: asId(id), at: { path: entry }, entry };
    }),
  );
  const labels = Object.keys(asObject(read(labelsPath))).map((id): Look => {
    const entry = [...labelsPath, id];
    return { id, at: { path: entry, part: "key" }, entry };
  });
  return groupBy([...extensions, ...bends.flat(), ...labels], ({ id }) => id);
});

/** Removes what refers to these links, but not their rows. A record that another row answers to stays. */
export function forgetLinks(graph: ComfyGraph, links: readonly Link[]): Change[] {
  const going = new Set(links);
  const ids = new Set(links.map((link) => link.id));
  const keptSlots = new Map<string, Set<Slot | undefined>>();
  for (const link of graph.edges) {
    if (link.id === undefined || going.has(link) || !ids.has(link.id)) continue;
    keptSlots.set(link.id, (keptSlots.get(link.id) ?? new Set()).add(link.source.port).add(link.target.port));
  }
  const citations = allCitations(graph.nodes).filter(({ id, slot }) => ids.has(id) && !keptSlots.get(id)?.has(slot));
  const looks = [...ids].flatMap((id) =>
    id === undefined || keptSlots.has(id) ? [] : (looksByLink(graph).get(id) ?? []),
  );
  return [...citations.map(uncite), ...looks.map(({ entry }) => remove(entry))];
}

const inputsByName = oncePer(({ inputs }: ComfyNode) => groupBy(inputs, ({ id }) => id));

/** A node's input of this name. Of several, one that has a link. */
export function inputSlot(node: ComfyNode, name: string): Slot | undefined {
  const slots = inputsByName(node).get(name);
  return slots?.find(({ cited }) => cited.length > 0) ?? slots?.[0];
}
