// The values that instances hold for what is inside them.
import type { JsonPath } from "../../../syntax/path";
import { groupBy } from "../../../util/collections";
import { oncePer } from "../../../util/once";
import { type ComfyGraph, inputsOf, type Link, type Slot } from "../model";
import { promotedValuePath, proxiedValuePath } from "../promoted";
import type { Frame, Placed } from "./flatten";

export function heldValue(instance: Placed, name: string): JsonPath | undefined {
  return proxiedValueOf(instance, name) ?? promotedValuePath(instance.node, name);
}

/** An input for which its instance holds no value has that of the first widget it feeds, and gives it to its other links. */
export function sharedValue(instance: Placed, input: Slot, asking?: Link): JsonPath | undefined {
  const frame = instance.frame.children.get(instance.node)!;
  const known = firstValues(frame);
  if (!known.has(input)) known.set(input, firstValue(frame, input));
  const first = known.get(input);
  return first?.link === asking ? undefined : first?.value;
}

interface FirstValue {
  link: Link;
  value: JsonPath;
}

const firstValues = oncePer<Frame, Map<Slot, FirstValue | undefined>>(() => new Map());

const inputsByName = oncePer((definition: ComfyGraph) => groupBy(inputsOf(definition), ({ id }) => id));

function firstValue(frame: Frame, input: Slot): FirstValue | undefined {
  for (const id of input.cited) {
    const link = frame.graph.linksById.get(id ?? "");
    if (!link?.attached || link.source.port !== input) continue;
    const target = { frame, node: link.target.node! };
    const { id: name, isWidget } = link.target.port!;
    const inner = target.node.subgraph && inputsByName(target.node.subgraph).get(name)?.[0];
    const value = inner ? (heldValue(target, name) ?? sharedValue(target, inner)) : isWidget && heldValue(target, name);
    if (value) return { link, value };
  }
  return undefined;
}

/** Where the instance around a node holds a value for one of the node's widgets. */
export function proxiedValueOf({ frame, node }: Placed, name: string): JsonPath | undefined {
  return frame.instance && proxiedValuePath(frame.instance.node, node, name);
}
