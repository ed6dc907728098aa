// Words for a link that brings nothing.
import type { InputSpec } from "../../../graph/catalogue";
import type { Starvation } from "../../../graph/model";
import { replace } from "../../../syntax/changes";
import { quote } from "../../../text/wording";
import type { Slot } from "../model";
import { describeNode, showId } from "../wording";
import type { Placed } from "./flatten";
import { type Gap, routeOf } from "./resolve";

export function starvationOf(gap: Gap, input: Slot): Starvation {
  const { cause, at, slot } = gap;
  const { node } = at;
  const name = describeNode({ id: node.id, type: node.subgraph?.title ?? node.type });
  const mode = [...node.path, "mode"];
  switch (cause) {
    case "muted":
      return {
        why: `${name} is muted. Unmute it, or connect another output.`,
        at: mode,
        repair: revival(at, "Unmute"),
      };
    case "bypassed": {
      const lack = slot ? `its input ${quote(slot.id)} is not connected` : `has no ${quote(input.type)} to pass on`;
      return {
        why: `${name} is bypassed, and ${lack}. Stop bypassing it, or connect another output.`,
        at: mode,
        repair: revival(at, "Stop bypassing"),
      };
    }
    case "loose relay":
      return { why: `nothing is connected to ${name}. Connect its input.`, at: node.inputs[0]?.path ?? node.idAt.path };
    case "no setter":
      return {
        why: `no SetNode in reach has the name that ${name} asks for. Add one, or correct the name.`,
        at: node.idAt.path,
      };
    case "open input": {
      const place = slot?.edgeIdsKey === "link" ? slot.path : undefined;
      return {
        why: `the input ${quote(slot!.id)} of ${name}, the subgraph around it, is not connected. Connect it.`,
        at: place ?? node.idAt.path,
        isInUse: true,
      };
    }
    case "open output":
      return {
        why: `inside ${name}, nothing is connected to that output. Connect it there.`,
        at: slot?.path ?? node.idAt.path,
      };
    case "unlisted":
      return {
        why: `${name} does not list the link, and so passes no value on. Add it to the list.`,
        at: node.idAt.path,
      };
  }
}

/** Switching a node back on is a repair only if it is known to have what it needs itself. */
function revival(placed: Placed, verb: string): Starvation["repair"] {
  const { id, path, nodeClass, definition, inputs } = placed.node;
  const isFed = (spec: InputSpec): boolean =>
    inputs.some((slot) => slot.spec === spec && routeOf(placed, slot)?.end.kind === "output");
  if (!nodeClass || !definition!.inputs.every((spec) => !spec.required || isFed(spec))) return undefined;
  return { title: `${verb} node ${showId(id)}`, changes: [replace([...path, "mode"], 0)] };
}
