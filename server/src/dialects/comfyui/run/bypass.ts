import { oncePer } from "../../../util/once";
import { inputSlot } from "../links";
import { type ComfyNode, inputsOf, type Slot } from "../model";
import { AUTOGROW } from "../object-info";
import { ANY_TYPE, typesConnect } from "../slot-types";

/** An input of a node's class, which the file may have left out. */
interface Candidate {
  type: string;
  slot?: Slot;
}

/** The input that a bypassed node passes to an output. Whether it is linked plays no part. */
export function bypassChoice(node: ComfyNode, index: number, wanted: string): Candidate | undefined {
  const candidates = candidatesOf(node);
  const opposite = candidates[index];
  if (wanted === ANY_TYPE) return opposite ?? candidates[0];
  const outputType = node.outputs[index]?.type ?? ANY_TYPE;
  const fits = ({ type }: Candidate): boolean => typesConnect(type, outputType) && typesConnect(type, wanted);
  if (opposite && fits(opposite)) return opposite;
  return candidates.find(({ type }) => type === wanted) ?? candidates.find(fits);
}

/** A node's inputs as they are once it is loaded: sockets, then widgets. An instance has those of its definition. */
const candidatesOf = oncePer((node: ComfyNode): Candidate[] => {
  const { inputs, layout, subgraph } = node;
  const saved = (slot: Slot): Candidate => ({ type: slot.type, slot });
  const named = (name: string, type: string): Candidate => {
    const slot = inputSlot(node, name);
    return slot ? saved(slot) : { type };
  };
  if (subgraph) return inputsOf(subgraph).map(({ id, type }) => named(id, type));

  const declared = layout?.inputs ?? [];
  const sockets = declared.flatMap(({ name, type, widget }) => {
    if (type === AUTOGROW) return inputs.filter(({ id }) => id.startsWith(`${name}.`)).map(saved);
    return widget === undefined ? named(name, type) : [];
  });
  const widgets = declared.flatMap(({ name, type, widget }) => (widget === undefined ? [] : named(name, type)));
  const listed = new Set([...sockets, ...widgets].map(({ slot }) => slot));
  const others = inputs.filter((slot) => !listed.has(slot));
  return [
    ...sockets,
    ...others.filter((slot) => !slot.isWidget).map(saved),
    ...widgets,
    ...others.filter((slot) => slot.isWidget).map(saved),
  ];
});
