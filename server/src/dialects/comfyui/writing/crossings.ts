import { asWritten } from "../../../contract/ids";
import { type Change, set } from "../../../syntax/changes";
import { groupBy } from "../../../util/collections";
import { cite, recordPath, type Row, rowBetween } from "../links";
import { type ComfyNode, INPUT_NODE, OUTPUT_NODE, type Slot } from "../model";
import { ANY_TYPE } from "../slot-types";
import { uniqueNames } from "../widgets";
import type { Cut, Wire } from "./cut";
import type { Makers } from "./promote-widgets";

/** An input or output of a new subgraph. */
export interface Crossing {
  name: string;
  type: string;
  /** The links that it replaces. */
  wires: Wire[];
  /** The links between it and the inner nodes. */
  rows: Row[];
}

/** The boundary of a new subgraph. `inner` records its links on the nodes inside. */
export function crossings(
  nodes: readonly ComfyNode[],
  cut: Cut,
  { linkIds }: Makers,
): { inputs: Crossing[]; outputs: Crossing[]; inner: Change[] } {
  const inner: Change[] = [];
  const inputName = uniqueNames();
  const inputs = cut.entering.map((wires, index): Crossing => {
    const { from, to } = wires[0]!;
    // A Reroute takes anything, and has no name for its input.
    const type = to.slot.type === ANY_TYPE ? from.slot.type : to.slot.type;
    const rows = wires.map((wire) => {
      const id = linkIds.next();
      inner.push(cite(wire.to.slot, id));
      return { ...rowBetween(id, from, wire.to), origin_id: asWritten(INPUT_NODE), origin_slot: index, type };
    });
    return { name: inputName(to.slot.id || type), type, wires, rows };
  });

  const outputName = uniqueNames();
  const exits = new Map<Slot, string>();
  const outputs = cut.leaving.map((wires, index): Crossing => {
    const { from, to } = wires[0]!;
    const id = linkIds.next();
    exits.set(from.slot, id);
    const row = { ...rowBetween(id, from, to), target_id: asWritten(OUTPUT_NODE), target_slot: index };
    return { name: outputName(from.slot.id || from.slot.type), type: from.slot.type, wires, rows: [row] };
  });

  const staying = groupBy(cut.inner, ({ from }) => from.slot);
  for (const slot of nodes.flatMap((node) => node.outputs)) {
    const kept = new Set<string | undefined>(staying.get(slot)?.map(({ id }) => id));
    const ids = [...slot.cited.filter((id) => kept.has(id)), exits.get(slot)].filter((id) => id !== undefined);
    if (exits.has(slot) || ids.length !== slot.cited.length) inner.push(set(recordPath(slot), ids.map(asWritten)));
  }
  return { inputs, outputs, inner };
}
