import { asId, idAt } from "../../contract/ids";
import { type Side, SIDES } from "../../graph/model";
import type { SourceDocument } from "../../syntax/document";
import { below, type JsonPath } from "../../syntax/path";
import { childOf, type JsonValue } from "../../syntax/value";
import { citationsIn, citationsOf, type LinkField, linkField } from "./links";
import type { ComfyGraph, Link, LinkEnd, Slot } from "./model";

export function readLink(document: SourceDocument, row: JsonValue, path: JsonPath): Link {
  const isArray = Array.isArray(row);
  const readEnd = (idField: LinkField, slotField: LinkField): LinkEnd => {
    const idStep = linkField(isArray, idField);
    const slotStep = linkField(isArray, slotField);
    return {
      nodeId: idAt(document, below(path, idStep), childOf(row, idStep) ?? null),
      at: { path: below(path, idStep) },
      handle: asId(childOf(row, slotStep)),
      handlePath: below(path, slotStep),
      node: undefined,
      port: undefined,
    };
  };
  const idStep = linkField(isArray, "id");
  return {
    id: idAt(document, below(path, idStep), childOf(row, idStep) ?? null),
    idPath: below(path, idStep),
    path,
    source: readEnd("origin_id", "origin_slot"),
    target: readEnd("target_id", "target_slot"),
    mayLoop: false,
    inert: false,
    givenBy: undefined,
    startsAt: undefined,
    isArray,
    attached: false,
  };
}

/** Settles which link feeds each input, and so which inputs are wired. */
export function attach(graph: ComfyGraph): void {
  const { edges, wired, linksById } = graph;
  for (const { target } of edges) wired.delete(target.port!);
  // An input is fed by the link that it cites.
  for (const link of edges) {
    const { id, target } = link;
    const cites = (slot: Slot): boolean => id !== undefined && slot.cited.includes(id);
    const mayMove = !target.port || target.node?.role !== "boundary";
    const slot = target.port && cites(target.port) ? target.port : mayMove && target.node?.inputs.find(cites);
    if (!slot) continue;
    target.port = slot;
    target.handle = slot.handle;
    link.attached = true;
    if (target.node!.role === "boundary") wired.add(slot);
  }
  for (const link of edges) {
    const { node, port } = link.target;
    if (link.attached || !port || wired.has(port)) continue;
    // A subgraph's output that cites none of its rows is fed by the first.
    link.attached = node!.role === "boundary";
    // Current editors connect a row that no input cites, so its input must not be reported as unconnected.
    if (link.attached || (port.cited.length === 0 && link.source.node)) wired.add(port);
  }
  // Older editors take a link's origin from its row, and never look at the row's target.
  for (const { node, slot, id } of citationsIn(graph.nodes, "inputs")) {
    if (node.role !== "boundary" && linksById.get(id)?.source.node) wired.add(slot);
  }
  for (const link of edges) for (const side of SIDES) if (!link[side].node) findRecordedEnd(graph, link, side);
}

/** A row that names a missing node may only be miswritten, if one slot still cites it. */
function findRecordedEnd(graph: ComfyGraph, link: Link, side: Side): void {
  const [only, ...others] = citationsOf(graph, side, link.id);
  if (only && others.length === 0) link[side].recordedAt = { node: only.node, port: only.slot };
}
