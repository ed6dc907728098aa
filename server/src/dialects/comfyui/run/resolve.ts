// Follows an input back through everything that only the editor has, to what the server should read.
import type { JsonPath } from "../../../syntax/path";
import { groupBy } from "../../../util/collections";
import { oncePer } from "../../../util/once";
import { inputSlot, uncitedRowInto } from "../links";
import { type ComfyGraph, type ComfyNode, INPUT_NODE, type Link, OUTPUT_NODE, outputsOf, type Slot } from "../model";
import { GETTER, PRIMITIVE, REROUTES, SETTER } from "../node-types";
import { setterIn, variableOf } from "../variables";
import { showId } from "../wording";
import { bypassChoice } from "./bypass";
import { type Frame, isEmitted, type Placed } from "./flatten";
import { heldValue, sharedValue } from "./held-values";

export type Source =
  | { kind: "output"; origin: Placed; index: number }
  | { kind: "primitive"; origin: Placed }
  | { kind: "promoted"; path: JsonPath };

/** The link brings nothing, because of what happens `at` a node, or at one `slot` of it. */
export interface Gap {
  kind: "gap";
  cause: "muted" | "bypassed" | "loose relay" | "no setter" | "open input" | "open output" | "unlisted";
  at: Placed;
  slot?: Slot;
}

/** The editor cannot build a prompt. `error` completes "The input …". */
interface Broken {
  kind: "broken";
  error: string;
}

/** Where a link leads back to. Routes that join share their `rest`. */
export interface Route {
  end: Source | Gap | Broken;
  /** The first node on the way that only hands the value on. */
  via?: Placed;
  rest?: Route;
}

/** One step back along a route. With no `slot`, or no link on it, the route ends in the `gap`. */
interface Step {
  frame: Frame;
  slot: Slot | undefined;
  wanted: string;
  gap: Gap;
  /** What a subgraph's input gives when it has no link. */
  promoted?: JsonPath;
}

const broken = (error: string): Broken => ({ kind: "broken", error });
const LOOP = broken("is fed by a loop of reroutes, subgraphs or bypassed nodes");

/** The routes from the outputs of a frame's relays, so that a long chain is walked once. */
const knownRoutes = oncePer<Frame, Map<string, Route>>(() => new Map());

/** Gives nothing for an input that has no link. */
export function routeOf(consumer: Placed, input: Slot): Route | undefined {
  let { frame } = consumer;
  let link = linkInto(frame.graph, input);
  if (!link) return undefined;
  let wanted = input.type;
  /** The value of the outermost instance passed so far that holds one. */
  let promoted: JsonPath | undefined;
  const passed: Route[] = [];
  const finish = (last: Route): Route => {
    const { end } = last;
    return passed.reduceRight((rest, route) => Object.assign(route, { end, rest }), last);
  };

  for (;;) {
    if ("error" in link) return finish({ end: link });
    const step: Step | Route["end"] = stepBack(frame, link, wanted);
    if ("kind" in step) return finish({ end: step });
    const node = link.source.node!;
    // Until it is finished, coming back to a route is a loop.
    const route: Route = { end: LOOP, via: step.gap.at };
    if (node.role === "boundary") {
      promoted = step.promoted ?? promoted;
    } else {
      promoted = undefined;
      const key = `${node.id} ${link.source.handle} ${wanted}`;
      const known = knownRoutes(frame).get(key);
      if (known) return finish(known);
      knownRoutes(frame).set(key, route);
      if (node !== step.gap.at.node) passed.push({ end: LOOP, via: { frame, node } });
    }
    passed.push(route);
    ({ frame, wanted } = step);
    link = step.slot && linkInto(frame.graph, step.slot);
    if (!link) return finish({ end: promoted ? { kind: "promoted", path: promoted } : step.gap });
  }
}

const boundaryLinks = oncePer(({ edges }: ComfyGraph) =>
  groupBy(edges, ({ attached, target }) => (attached && target.nodeId === OUTPUT_NODE ? target.port : undefined)),
);

/** The link that the editor reads for an input, or for one of a subgraph's outputs. */
export function linkInto(graph: ComfyGraph, slot: Slot): Link | Broken | undefined {
  if (slot.edgeIdsKey === "linkIds") return boundaryLinks(graph).get(slot)?.[0];
  const id = slot.cited[0];
  if (id === undefined) return uncitedRowInto(graph, slot);
  return graph.linksById.get(id) ?? broken(`depends on link ${showId(id)}, which has no row`);
}

function stepBack(frame: Frame, link: Link, wanted: string): Step | Route["end"] {
  const { node, port, handle } = link.source;
  const index = Number(handle);
  if (!node) return broken("is fed by a node that does not exist");
  if (!Number.isInteger(index) || index < 0) return broken("is fed by a link that names no output");
  const origin = { frame, node };
  if (isEmitted(node)) return { kind: "output", origin, index };
  const gap = (cause: Gap["cause"], at: Placed = origin, slot?: Slot): Gap => ({ kind: "gap", cause, at, slot });

  if (node.id === INPUT_NODE && frame.instance) {
    if (!port) return broken("is fed by a subgraph input that does not exist");
    const { instance } = frame;
    const slot = inputSlot(instance.node, port.id);
    const promoted = heldValue(instance, port.id) ?? sharedValue(instance, port, link);
    return {
      frame: instance.frame,
      slot,
      wanted: slot?.type ?? wanted,
      gap: gap("open input", instance, slot ?? port),
      promoted,
    };
  }
  if (node.mode === "muted") return gap("muted");
  if (node.mode === "bypassed") {
    const chosen = bypassChoice(node, index, wanted);
    return { frame, slot: chosen?.slot, wanted: chosen?.type ?? wanted, gap: gap("bypassed", origin, chosen?.slot) };
  }
  if (node.subgraph) {
    const slot = outputsOf(node.subgraph)[index];
    return { frame: frame.children.get(node)!, slot, wanted, gap: gap("open output", origin, slot) };
  }
  // It hands its value only to the links that it lists.
  if (node.type === PRIMITIVE)
    return listedBy(node).has(link.id) && port ? { kind: "primitive", origin } : gap("unlisted");
  if (!REROUTES.has(node.type) && node.type !== SETTER && node.type !== GETTER)
    return { kind: "output", origin, index };
  const relay = node.type === GETTER ? setterFor(origin) : origin;
  return relay
    ? { frame: relay.frame, slot: relay.node.inputs[0], wanted, gap: gap("loose relay", relay) }
    : gap("no setter");
}

const listedBy = oncePer(({ outputs }: ComfyNode) => new Set(outputs[0]?.cited));

function setterFor(getter: Placed): Placed | undefined {
  const name = variableOf(getter.node, GETTER);
  for (let frame: Frame | undefined = getter.frame; frame && name; frame = frame.instance?.frame) {
    const node = setterIn(frame.graph, name);
    if (node) return { frame, node };
  }
  return undefined;
}
