// Which ports of two nodes a wire is meant to join.
import { type GraphNode, knowsPortsOn, type Port, portFor, portsOn, type Side } from "../../graph/model";
import { typesClash, unlistedPort } from "../../graph/wiring";
import { isHash } from "../../secrets/stand-ins";
import { refuse } from "../../syntax/error";
import { quote, quoteList, suggest } from "../../text/wording";
import { groupBy } from "../../util/collections";
import type { WireEdit } from "./model";

/** A way to wire two nodes. A port is absent where the node has none to name. */
export interface PortPair {
  output?: Port;
  input?: Port;
}

export function onlyPair(source: GraphNode, target: GraphNode, edit: WireEdit): PortPair {
  const outputs = edit.output === undefined ? usualPorts(source, "source") : [namedPort(source, "source", edit.output)];
  const inputName = edit.input ?? (outputs.length === 1 ? outputs[0]?.feeds : undefined);
  const inputs = inputName === undefined ? usualPorts(target, "target") : [namedPort(target, "target", inputName)];
  const all = outputs.flatMap((output) => inputs.map((input) => ({ output, input })));
  // With no choice left, the check of the result says why the two do not fit.
  const pairs = all.length === 1 ? all : likeliest(all);
  if (pairs.length === 1) return pairs[0]!;

  if (pairs.length === 0)
    refuse(
      `No output of ${quote(source.id)} (${namesOf(outputs) || "it has none"}) fits an input of ${quote(target.id)} (${namesOf(inputs) || "it has none"}).`,
    );
  const asks = (["output", "input"] as const).flatMap((key) => {
    const ports = pairs.map((pair) => pair[key]);
    return new Set(ports).size > 1 ? `Name the ${key}: ${namesOf(ports)}.` : [];
  });
  refuse(`There are several ways to connect ${quote(source.id)} to ${quote(target.id)}. ${asks.join(" ")}`);
}

/** An id that was drawn at random says nothing, so such a port goes by its title, if no other has the same. */
function namesOf(ports: readonly (Port | undefined)[]): string {
  const distinct = [...new Set(ports)].filter((port) => port !== undefined);
  const titled = groupBy(distinct, ({ title }) => title || undefined);
  const names = distinct.map(({ id, title = "" }) => (isHash(id) && titled.get(title)?.length === 1 ? title : id));
  return quoteList([...new Set(names)], "or", 20);
}

/** Every way to wire two nodes that is not known to clash. */
export function fittingPairs(source: GraphNode, target: GraphNode): PortPair[] {
  const inputs = allPorts(target, "target");
  const pairs = allPorts(source, "source").flatMap((output) => inputs.map((input) => ({ output, input })));
  return pairs.filter(({ output, input }) => !typesClash(output, input));
}

/** Those of them that could be meant when no port is named. */
export function usualPairs(source: GraphNode, target: GraphNode): PortPair[] {
  const inputs = usualPorts(target, "target");
  return likeliest(usualPorts(source, "source").flatMap((output) => inputs.map((input) => ({ output, input }))));
}

/** Ports whose types are known to agree come before those of which nothing is known. */
function likeliest(pairs: PortPair[]): PortPair[] {
  const fitting = pairs.filter(({ output, input }) => !typesClash(output, input));
  const certain = fitting.filter(({ output, input }) => output?.types && input?.types);
  return certain.length > 0 ? certain : fitting;
}

/** Those that it lists, and those of its type that connecting would add. */
function allPorts(node: GraphNode, side: Side): (Port | undefined)[] {
  const specs = node.definition?.[side === "source" ? "outputs" : "inputs"] ?? [];
  const listed = portsOn(node, side);
  const unlisted = specs.flatMap(({ id }) =>
    listed.some((port) => port.id === id) ? [] : (portOfType(node, side, id) ?? []),
  );
  const ports = [...listed, ...unlisted.filter((port) => port.types !== undefined || port.spec?.needsEdge)];
  return ports.length > 0 || knowsPortsOn(node, side) ? ports : [undefined];
}

function usualPorts(node: GraphNode, side: Side): (Port | undefined)[] {
  const ports = allPorts(node, side);
  const main = ports.filter((port) => !port?.isSecondary);
  return main.length > 0 ? main : ports;
}

function portOfType(node: GraphNode, side: Side, name: string): Port | undefined {
  const spec = unlistedPort(node, side, name);
  return spec && { id: name, handle: name, spec, types: spec.accepts };
}

function namedPort(node: GraphNode, side: Side, name: string): Port {
  const noun = side === "source" ? "output" : "input";
  const ports = portsOn(node, side);
  const named = ports.filter(({ id }) => id === name);
  if (named.length > 1 && named.some(({ handle }) => handle !== named[0]!.handle) && !portFor(node, side, name)) {
    refuse(
      `${quote(node.id)} has several ${noun}s called ${quote(name)}. Name one as ${quoteList(named.map(({ handle }) => handle))}.`,
    );
  }
  const titled = ports.filter(({ title }) => title === name);
  const port =
    portFor(node, side, name) ??
    named[0] ??
    portOfType(node, side, name) ??
    (titled.length === 1 ? titled[0] : undefined);
  if (port) return port;
  const names = allPorts(node, side).flatMap((each) => each?.id ?? []);
  if (knowsPortsOn(node, side))
    refuse(`${quote(node.id)} has no ${noun} ${quote(name)}.${suggest(name, names, `${noun}s`)}`);
  return { id: name, handle: name };
}
