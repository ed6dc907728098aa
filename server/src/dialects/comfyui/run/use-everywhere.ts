// Use Everywhere, an extension, feeds inputs that the file shows as unconnected.
import { asId } from "../../../contract/ids";
import { edgesAt } from "../../../graph/wiring";
import { asArray, asObject } from "../../../syntax/value";
import { oncePer } from "../../../util/once";
import type { ComfyGraph, ComfyNode, Slot } from "../model";
import { ANY_TYPE } from "../slot-types";

const BROADCASTERS = /^(?:(?:Anything|Prompts|Seed) Everywhere|UE\?? )/;

export function isBroadcaster({ type, mode, raw }: ComfyNode): boolean {
  return mode === "normal" && (BROADCASTERS.test(type ?? "") || asObject(raw.properties).ue_convert === true);
}

export function hasUnseenLinks(graphs: readonly ComfyGraph[]): boolean {
  return (
    asArray(asObject(graphs[0]!.raw.extra).ue_links).length > 0 || graphs.some(({ nodes }) => nodes.some(isBroadcaster))
  );
}

/** Tells whether an input may be fed unseen. The rules by title, colour and group are not followed, only the types. */
export function broadcastIn(graphs: readonly ComfyGraph[]): (input: Slot) => boolean {
  const types = new Set<string>();
  for (const graph of graphs) {
    for (const node of graph.nodes.filter(isBroadcaster)) {
      for (const { source } of edgesAt(graph, node, "target")) types.add(source.port?.type ?? ANY_TYPE);
      for (const { type } of node.outputs) types.add(type);
    }
  }
  return ({ type }) => types.has(type) || types.has(ANY_TYPE) || (type === ANY_TYPE && types.size > 0);
}

/** The ids of the links that it drew while a prompt was built, and makes afresh for the next. */
export const passingLinks = oncePer(
  ({ raw }: ComfyGraph) => new Set(asArray(asObject(raw.extra).links_added_by_ue).map(asId)),
);
