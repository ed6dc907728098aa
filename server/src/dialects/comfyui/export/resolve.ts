// Follows an input back through everything that only the editor has, to what the server should read.
import { quote } from "../../../graph/wording";
import { FlowsiftError } from "../../../json/error";
import type { JsonPath } from "../../../json/path";
import { type ComfyNode, INPUT_NODE, inputsOf, type Link, outputsOf, PRIMITIVE, REROUTE, type Slot } from "../model";
import { AUTOGROW } from "../object-info";
import { promotedValuePath, proxiedValuePath } from "../promoted";
import { ANY_TYPE, typesConnect } from "../slot-types";
import { showId } from "../wording";
import { flatId, type Frame, type Placed } from "./flatten";

export type Source =
  | { kind: "output"; origin: Placed; index: number }
  | { kind: "primitive"; origin: Placed }
  | { kind: "promoted"; path: JsonPath };

/** An input of a node's class, which the file may have left out. */
interface Candidate {
  type: string;
  slot?: Slot;
}

export function resolveInput(consumer: Placed, input: Slot): Source | undefined {
  const refusal = (fault: string): FlowsiftError =>
    new FlowsiftError(
      "refused",
      `Input ${quote(input.id)} of node ${quote(flatId(consumer))} ${fault}. \`flowsift check\` shows where.`,
    );
  const linkInto = ({ graph }: Frame, slot: Slot | undefined): Link | undefined => {
    const id = slot?.cited[0];
    const link = id === undefined ? undefined : graph.linksById.get(id);
    if (id !== undefined && !link) throw refusal(`depends on link ${showId(id)}, which has no row`);
    return link;
  };

  const passed = new Set<string>();
  let { frame } = consumer;
  let wanted = input.type;
  /** The value of the outermost instance passed so far that holds one. */
  let promoted: JsonPath | undefined;
  for (let link = linkInto(frame, input); link;) {
    const { node, port, handle }: Link["source"] = link.source;
    const index = Number(handle);
    if (!node) throw refusal("is fed by a node that does not exist");
    if (!Number.isInteger(index) || index < 0) throw refusal("is fed by a link that names no output");
    const origin = { frame, node };

    if (node.id === INPUT_NODE && frame.instance) {
      if (!port) throw refusal("is fed by a subgraph input that does not exist");
      const instance: Placed = frame.instance;
      const outer = instance.node.inputs.find(({ id }) => id === port.id);
      frame = instance.frame;
      wanted = outer?.type ?? wanted;
      promoted = proxiedValueOf(instance, port.id) ?? promotedValuePath(instance.node, port.id) ?? promoted;
      link = linkInto(frame, outer);
      if (!link) return promoted && { kind: "promoted", path: promoted };
      continue;
    }
    if (node.mode === "muted") return undefined;
    if (node.mode === "bypassed") {
      const chosen = bypassChoice(node, index, wanted);
      wanted = chosen?.type ?? wanted;
      link = linkInto(frame, chosen?.slot);
    } else if (node.subgraph) {
      const output = outputsOf(node.subgraph)[index];
      frame = frame.children.get(node)!;
      link = output && node.subgraph.edges.find(({ attached, target }) => attached && target.port === output);
    } else if (node.type === REROUTE) {
      link = linkInto(frame, node.inputs[0]);
    } else if (node.type === PRIMITIVE) {
      // It hands its value only to the links that it lists.
      return port?.cited.includes(link.id) ? { kind: "primitive", origin } : undefined;
    } else {
      return { kind: "output", origin, index };
    }
    promoted = undefined;
    const step = `${flatId(origin)} ${index} ${wanted}`;
    if (passed.has(step)) throw refusal("is fed by a loop of reroutes, subgraphs or bypassed nodes");
    passed.add(step);
  }
  return undefined;
}

/** Where the instance around a node holds a value for one of the node's widgets. */
export function proxiedValueOf({ frame, node }: Placed, name: string): JsonPath | undefined {
  return frame.instance && proxiedValuePath(frame.instance.node, node, name);
}

/** The input that a bypassed node passes to an output. Whether it is linked plays no part. */
function bypassChoice(node: ComfyNode, index: number, wanted: string): Candidate | undefined {
  const candidates = candidatesOf(node);
  const opposite = candidates[index];
  if (wanted === ANY_TYPE) return opposite ?? candidates[0];
  const outputType = node.outputs[index]?.type ?? ANY_TYPE;
  const fits = ({ type }: Candidate): boolean => typesConnect(type, outputType) && typesConnect(type, wanted);
  if (opposite && fits(opposite)) return opposite;
  return candidates.find(({ type }) => type === wanted) ?? candidates.find(fits);
}

/** A node's inputs as they are once it is loaded: sockets, then widgets. An instance has those of its definition. */
function candidatesOf({ inputs, layout, subgraph }: ComfyNode): Candidate[] {
  const saved = (slot: Slot): Candidate => ({ type: slot.type, slot });
  const named = (name: string, type: string): Candidate => {
    const slot = inputs.find(({ id }) => id === name);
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
}
