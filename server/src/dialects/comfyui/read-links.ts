import type { JsonPath } from "../../syntax/path";
import { childOf, type JsonValue } from "../../syntax/value";
import { asId } from "../../contract/shared/canvas";
import { linkField, type LinkField } from "./links";
import type { Link, LinkEnd, Slot } from "./model";

export function readLink(row: JsonValue, path: JsonPath): Link {
  const isArray = Array.isArray(row);
  const readEnd = (idField: LinkField, slotField: LinkField): LinkEnd => {
    const idStep = linkField(isArray, idField);
    const slotStep = linkField(isArray, slotField);
    return {
      nodeId: asId(childOf(row, idStep)),
      at: { path: [...path, idStep] },
      handle: asId(childOf(row, slotStep)),
      handlePath: [...path, slotStep],
      node: undefined,
      port: undefined,
    };
  };
  const idStep = linkField(isArray, "id");
  return {
    id: asId(childOf(row, idStep)),
    idPath: [...path, idStep],
    path,
    source: readEnd("origin_id", "origin_slot"),
    target: readEnd("target_id", "target_slot"),
    mayLoop: false,
    inert: false,
    isArray,
    attached: false,
  };
}

/** An input is fed by the link that it cites. A subgraph's output that cites none of its rows is fed by the first. */
export function attach(links: readonly Link[]): void {
  for (const { target } of links) if (target.port) target.port.wired = false;
  for (const link of links) {
    const { id, target } = link;
    const cites = (slot: Slot): boolean => id !== undefined && slot.cited.includes(id);
    const mayMove = !target.port || target.node?.role !== "boundary";
    const slot = target.port && cites(target.port) ? target.port : mayMove && target.node?.inputs.find(cites);
    if (!slot) continue;
    target.port = slot;
    target.handle = slot.handle;
    link.attached = slot.wired = true;
  }
  for (const link of links) {
    const { node, port } = link.target;
    if (node?.role === "boundary" && port && !port.wired) link.attached = port.wired = true;
  }
}
