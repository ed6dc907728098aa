// What the server would be sent, and which part of that it would run. The same routes make the exported prompt.
import type { Draft, Setting } from "../../../graph/model";
import { typesClash } from "../../../graph/wiring";
import { codeOf } from "../../../syntax/error";
import { samePath } from "../../../syntax/path";
import { valueAt } from "../../../syntax/value";
import { oncePer } from "../../../util/once";
import { fieldPath } from "../links";
import { type ComfyGraph, type ComfyNode, outputsOf, type Slot } from "../model";
import { PANELS } from "../node-types";
import { usableOutputs } from "../policy";
import { ANY_TYPE } from "../slot-types";
import { flatten, type Frame, isEmitted, type Placed } from "./flatten";
import { type Gap, linkInto, type Route, routeOf } from "./resolve";
import { starvationOf } from "./starvation";
import { broadcastIn, isBroadcaster } from "./use-everywhere";

/** A file is checked on every keystroke, so its subgraphs are expanded only to a multiple of its own size. */
const MAX_GROWTH = 20;
const MIN_LIMIT = 20_000;

/** A node of the prompt, with the route of each of its inputs. */
interface Entry extends Placed {
  routes: readonly (Route | undefined)[];
}

/** Fills each graph's `idle` and `starved`, and says on each link where its value comes from. */
export function markRun(graphs: readonly ComfyGraph[]): { lacksOutput: boolean } {
  const root = graphs[0]!;
  const expanded = expand(graphs);
  const entries = (expanded ?? []).flatMap((placed): Entry | [] => {
    const { frame, node } = placed;
    return isEmitted(node) ? { frame, node, routes: node.inputs.map((slot) => routeOf(placed, slot)) } : [];
  });
  // A node of an unknown class could be an output.
  const outputs = entries.filter(({ node }) => (node.nodeClass?.isOutput ?? true) || isBroadcaster(node));
  const running = outputs.length > 0 ? feeding(outputs, entries) : undefined;

  // With no output yet, every node is taken to be meant to run.
  const present = running?.nodes ?? (expanded ? new Set(expanded.map(({ node }) => node)) : undefined);
  for (const graph of graphs) {
    const isUsed = graph === root || graph.nodes.some((node) => present?.has(node));
    for (const node of graph.nodes) {
      const isPassive = node.role !== "step" || PANELS.has(node.type);
      const takesPart = present ? (isPassive ? isUsed : present.has(node)) : !graph.unread.has(node);
      if (node.mode !== "normal" || !takesPart) graph.idle.add(node);
    }
  }

  const steps = root.nodes.filter(({ role }) => role === "step");
  // A blueprint is a lone instance, whose inputs and outputs are for its user to connect.
  const isBlueprint =
    root.edges.length === 0 && steps.every(({ subgraph }) => subgraph && (!running || outputsOf(subgraph).length > 0));
  const isBroadcast = broadcastIn(graphs);
  for (const entry of entries) {
    const { frame, node, routes } = entry;
    // Of the uses of a subgraph, only those that run count, if any does.
    if (running?.nodes.has(node) && !running.entries.has(entry)) continue;
    for (const slot of node.inputs) {
      const route = routes[slot.index];
      if (route) markValue(entry, slot, route);
      if (route && route.end.kind !== "gap" && route.end.kind !== "broken") continue;
      if (slot.spec?.required && isBroadcast(slot)) frame.graph.wired.add(slot);
      else if (route?.end.kind === "gap" && !(isBlueprint && route.end.cause === "open input"))
        starve(frame.graph, slot, route.end);
    }
  }
  return { lacksOutput: expanded !== undefined && !running && !isBlueprint };
}

/** Gives nothing for a file that cannot be expanded. Other rules say why. */
function expand(graphs: readonly ComfyGraph[]): Placed[] | undefined {
  const sizeOf = (nodes: readonly ComfyNode[]): number => nodes.reduce((sum, { inputs }) => sum + 1 + inputs.length, 0);
  const limit = Math.max(sizeOf(graphs.flatMap(({ nodes }) => nodes)) * MAX_GROWTH, MIN_LIMIT);
  try {
    const placed = flatten(graphs[0]!, limit);
    return graphs.length === 1 || sizeOf(placed.map(({ node }) => node)) <= limit ? placed : undefined;
  } catch (error) {
    if (codeOf(error) === "refused") return undefined;
    throw error;
  }
}

/** The outputs that the server runs and the entries that feed them. `nodes` also has all that lies on the way. */
function feeding(outputs: readonly Entry[], all: readonly Entry[]): { entries: Set<Entry>; nodes: Set<ComfyNode> } {
  const entriesOf = oncePer<Frame, Map<ComfyNode, Entry>>(() => new Map());
  for (const entry of all) entriesOf(entry.frame).set(entry.node, entry);
  const isFed = ({ routes }: Entry): boolean =>
    routes.some((route) => route?.end.kind === "output" || route?.end.kind === "broken");
  const entries = new Set(usableOutputs(outputs, isFed));
  const nodes = new Set<ComfyNode>();
  const walked = new Set<Route>();
  for (const entry of entries) {
    for (let placed: Placed | undefined = entry; placed; placed = placed.frame.instance) nodes.add(placed.node);
    for (const first of entry.routes) {
      for (let route = first; route?.via && !walked.has(route); route = route.rest) {
        walked.add(route);
        nodes.add(route.via.node);
      }
      if (first?.end.kind === "primitive") nodes.add(first.end.origin.node);
      const next = first?.end.kind === "output" && entriesOf(first.end.origin.frame).get(first.end.origin.node);
      if (next) entries.add(next);
    }
  }
  return { entries, nodes };
}

function markValue({ frame, node }: Entry, slot: Slot, { end, via }: Route): void {
  if (end.kind === "primitive") {
    // A primitive's value is sent in place of its target's, and so has the same limits.
    const value: Draft<Setting> | undefined = end.origin.node.settings[0];
    if (value && !frame.graph.idle.has(node)) value.spec ??= slot.spec;
  }
  const link = linkInto(frame.graph, slot);
  if (!link || "error" in link || link.target.port !== slot) return;
  const output = end.kind === "output" ? end.origin.node.outputs[end.index] : undefined;
  if (!via && output) {
    // An end that took anything when the link was drawn has since been given a type by its node, and takes anything still.
    const wasOpen = (): boolean =>
      valueAt(frame.graph.raw, fieldPath(link, "type").slice(frame.graph.path.length)) === ANY_TYPE;
    if ((slot.isTypedByFile || output.isTypedByFile) && typesClash(output, slot) && wasOpen()) link.givenBy = [];
    return;
  }
  // One output that does not fit is enough to tell of, however many uses the subgraph has.
  if (output && (!link.givenBy?.length || typesClash(output, slot))) link.givenBy = [{ ...output }];
  link.givenBy ??= [];
  if (end.kind === "output" && end.origin.frame === frame) link.startsAt = end.origin.node;
}

/** More uses of one subgraph that lack the same input would only repeat the lesson. */
const MAX_CAUSES = 10;

function starve({ starved }: ComfyGraph, slot: Slot, gap: Gap): void {
  const causes = starved.get(slot) ?? [];
  starved.set(slot, causes);
  if (!slot.spec?.required || causes.length === MAX_CAUSES) return;
  const cause = starvationOf(gap, slot);
  if (!causes.some(({ at }) => samePath(at, cause.at))) causes.push(cause);
}
