import { idAt } from "../../contract/ids";
import type { Draft } from "../../graph/model";
import type { SourceDocument } from "../../syntax/document";
import { below, type JsonPath } from "../../syntax/path";
import { asArray, asObject, asString, isObject, type MaybeJson } from "../../syntax/value";
import type { Slot } from "./model";
import { savedPortTypes, slotType } from "./slot-types";

const NONE: readonly never[] = [];

export function makeSlot(id: string, type: string, index: number, edgeIdsKey: Slot["edgeIdsKey"]): Draft<Slot> {
  return {
    id,
    handle: String(index),
    title: undefined,
    type,
    path: undefined,
    idPath: undefined,
    spec: undefined,
    types: undefined,
    takesOneEdge: true,
    index,
    edgeIdsKey,
    cited: NONE,
    isWidget: false,
    isTypedByFile: false,
  };
}

/** An entry that is not an object still takes up its index. */
export function readSlots(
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
    slot.path = below(owner, key, index);
    slot.idPath = below(slot.path, "name");
    slot.isWidget = isObject(raw.widget);
    if (links == null) return slot;
    const at = below(slot.path, record);
    slot.cited =
      record === "link"
        ? [idAt(document, at, links)]
        : asArray(links).map((id, position) => idAt(document, below(at, position), id));
    return slot;
  });
}

/** Gives a server node's slots the types that the file shows, for want of better. */
export function trustSavedTypes(slots: readonly Draft<Slot>[]): void {
  for (const slot of slots) {
    slot.types = savedPortTypes(slot.type, slot.isWidget);
    slot.isTypedByFile = true;
  }
}
