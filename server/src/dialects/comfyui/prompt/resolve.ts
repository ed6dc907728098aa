// Follows an input back through everything that only the editor has, to what the server should read.
import { FlowsiftError } from "../../../syntax/error";
import type { JsonPath } from "../../../syntax/path";
import { quote } from "../../../text/wording";
import { uncitedRowInto } from "../links";
import { INPUT_NODE, inputsOf, type Link, outputsOf, type Slot } from "../model";
import { GETTER, PRIMITIVE, REROUTES, SETTER } from "../node-types";
import { promotedValuePath, proxiedValuePath } from "../promoted";
import { setterIn, variableOf } from "../variables";
import { showId } from "../wording";
import { bypassChoice } from "./bypass";
import { flatId, type Frame, type Placed } from "./flatten";

export type Source =
  | { kind: "output"; origin: Placed; index: number }
  | { kind: "primitive"; origin: Placed }
  | { kind: "promoted"; path: JsonPath };

export function resolveInput(consumer: Placed, input: Slot): Source | undefined {
  const refusal = (error: string): FlowsiftError =>
    new FlowsiftError(
      "refused",
      `Input ${quote(input.id)} of node ${quote(flatId(consumer))} ${error}. \`flowsift check\` shows where.`,
    );
  const linkInto = ({ graph }: Frame, slot: Slot | undefined): Link | undefined => {
    const id = slot?.cited[0];
    const link = id === undefined ? uncitedRowInto(graph, slot) : graph.linksById.get(id);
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
      promoted = heldValue(instance, port.id) ?? sharedValue(instance, port, link) ?? promoted;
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
    } else if (REROUTES.has(node.type) || node.type === SETTER) {
      link = linkInto(frame, node.inputs[0]);
    } else if (node.type === GETTER) {
      const setter = setterFor(origin);
      frame = setter?.frame ?? frame;
      link = linkInto(frame, setter?.node.inputs[0]);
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

function setterFor(getter: Placed): Placed | undefined {
  const name = variableOf(getter.node, GETTER);
  for (let frame: Frame | undefined = getter.frame; frame && name; frame = frame.instance?.frame) {
    const node = setterIn(frame.graph, name);
    if (node) return { frame, node };
  }
  return undefined;
}

function heldValue(instance: Placed, name: string): JsonPath | undefined {
  return proxiedValueOf(instance, name) ?? promotedValuePath(instance.node, name);
}

/** An input for which its instance holds no value has that of the first widget it feeds, and gives it to its other links. */
function sharedValue(instance: Placed, input: Slot, asking?: Link): JsonPath | undefined {
  const frame = instance.frame.children.get(instance.node)!;
  for (const id of input.cited) {
    const link = frame.graph.linksById.get(id ?? "");
    if (!link?.attached || link.source.port !== input) continue;
    const target = { frame, node: link.target.node! };
    const { id: name, isWidget } = link.target.port!;
    const inner = target.node.subgraph && inputsOf(target.node.subgraph).find((slot) => slot.id === name);
    const value = inner ? (heldValue(target, name) ?? sharedValue(target, inner)) : isWidget && heldValue(target, name);
    if (value) return link === asking ? undefined : value;
  }
  return undefined;
}

/** Where the instance around a node holds a value for one of the node's widgets. */
export function proxiedValueOf({ frame, node }: Placed, name: string): JsonPath | undefined {
  return frame.instance && proxiedValuePath(frame.instance.node, node, name);
}
