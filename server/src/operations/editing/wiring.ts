import type { GraphEdit } from "../../contract/graph-edit";
import { disconnection, nodeRef } from "../../contract/refs";
import type { Scope } from "../../contract/scope";
import { type Applied, applySteps } from "../../edits/apply";
import {
  type EdgeEnd,
  type GraphEdge,
  type GraphNode,
  knowsPortsOn,
  type Port,
  portFor,
  portsOn,
  type Side,
} from "../../graph/model";
import { edgesAt, typesClash, unlistedPort } from "../../graph/wiring";
import { cycle } from "../../rules/cycle";
import { selfEdge } from "../../rules/self-edge";
import { typeMismatch } from "../../rules/type-mismatch";
import { refuse } from "../../syntax/error";
import { quote, quoteList } from "../../text/wording";
import { checkFile, rulesFor } from "../check";
import { addedFindings } from "../verify";
import type { WireEdit } from "./model";
import { findNode, suggest } from "./names";

/** A way to wire two nodes. A port is absent where the node has none to name. */
export interface PortPair {
  output?: Port;
  input?: Port;
}

const FORBIDDING = [typeMismatch, cycle, selfEdge];

export function connect(scopes: readonly Scope[], edit: WireEdit): Applied {
  const { scope, source, target } = endsOf(scopes, edit);
  const { file, graph } = scope;
  const { output, input } = onlyPair(source, target, edit);
  const entering = edgesAt(graph, target, "target").filter((edge) => isAt(edge.target, input));
  const wire = `${endName(source.id, output?.id)} → ${endName(target.id, input?.id)}`;
  if (entering.some((edge) => edge.source.node === source && isAt(edge.source, output))) {
    return { ...applySteps(file, []), notes: [`The wire ${wire} is there already.`] };
  }

  const replaced = input?.takesOneEdge ? entering : [];
  const applied = applySteps(file, [
    ...replaced.map((edge) => disconnection(scope, edge)),
    connection(scope, source, target, { output, input }),
  ]);
  const rules = rulesFor(file).filter((rule) => FORBIDDING.includes(rule));
  const after = { file: applied.file, findings: checkFile(applied.file, rules) };
  const before = after.findings.length > 0 ? { file, findings: checkFile(file, rules) } : after;
  const [forbidden] = [...addedFindings(before, after, "error"), ...addedFindings(before, after, "warning")];
  if (forbidden) refuse(`Cannot connect ${wire}. ${forbidden.message} [${forbidden.rule.id}]`);

  const notes = replaced.map(
    (edge) => `That input takes one wire, so this replaced the one from ${describeEnd(edge.source)}.`,
  );
  if (input?.keepsOneValue && entering[0])
    notes.push(`That input keeps one value, and ${describeEnd(entering[0].source)} feeds it too.`);
  return { ...applied, notes: [`Connected ${wire}.`, ...notes, ...applied.notes] };
}

export function connection(scope: Scope, source: GraphNode, target: GraphNode, { output, input }: PortPair): GraphEdit {
  return {
    op: "connect",
    source: { node: nodeRef(scope, source), port: output?.handle },
    target: { node: nodeRef(scope, target), port: input?.handle },
  };
}

export function disconnect(scopes: readonly Scope[], edit: WireEdit): Applied {
  // A wire can name a node that is gone.
  const isGone = (name: string): boolean =>
    scopes.some(({ graph }) =>
      graph.edges.some(({ source, target }) => [source, target].some((end) => end.nodeId === name && !end.node)),
    );
  const present = [edit.source, edit.target].filter((name) => !isGone(name));
  const { scope } =
    present.length === 2
      ? endsOf(scopes, edit)
      : present[0] === undefined
        ? { scope: scopes[0]! }
        : findNode(scopes, present[0]);
  const [source, target] = [edit.source, edit.target].map((name) =>
    isGone(name) ? name : findNode(scope.graph.nodesById.has(name) ? [scope] : scopes, name).node.id,
  );

  const between = scope.graph.edges.filter((edge) => edge.source.nodeId === source && edge.target.nodeId === target);
  const isNamed = ({ port, handle }: EdgeEnd, name: string | undefined): boolean =>
    name === undefined || name === port?.id || name === handle;
  const meant = between.filter((edge) => isNamed(edge.source, edit.output) && isNamed(edge.target, edit.input));
  const choices = [...new Set((meant.length > 0 ? meant : between).map(describeWire))].join("; ");
  if (meant.length === 0)
    refuse(`No such wire leads from ${quote(source!)} to ${quote(target!)}.${choices && ` There is: ${choices}.`}`);
  if (meant.some((edge) => describeWire(edge) !== describeWire(meant[0]!)))
    refuse(`Several wires fit: ${choices}. Name the output or the input.`);
  const applied = applySteps(
    scope.file,
    meant.map((edge) => disconnection(scope, edge)),
  );
  return { ...applied, notes: [`Disconnected ${choices}.`, ...applied.notes] };
}

function endsOf(scopes: readonly Scope[], edit: WireEdit): { scope: Scope; source: GraphNode; target: GraphNode } {
  // Every subgraph has a boundary with the same id, so the other end says which is meant.
  const holders = scopes.filter(({ graph }) => graph.nodesById.has(edit.source) && graph.nodesById.has(edit.target));
  const [from, to] = [edit.source, edit.target].map((name) => findNode(holders.length > 0 ? holders : scopes, name));
  if (from!.scope.graph !== to!.scope.graph)
    refuse(`${quote(edit.source)} and ${quote(edit.target)} are not in the same graph.`);
  return { scope: from!.scope, source: from!.node, target: to!.node };
}

function onlyPair(source: GraphNode, target: GraphNode, edit: WireEdit): PortPair {
  const outputs = edit.output === undefined ? usualPorts(source, "source") : [namedPort(source, "source", edit.output)];
  const inputs = edit.input === undefined ? usualPorts(target, "target") : [namedPort(target, "target", edit.input)];
  const all = outputs.flatMap((output) => inputs.map((input) => ({ output, input })));
  // With no choice left, the check of the result says why the two do not fit.
  const pairs = all.length === 1 ? all : likeliest(all);
  if (pairs.length === 1) return pairs[0]!;

  const namesOf = (ports: (Port | undefined)[]): string =>
    quoteList([...new Set(ports.flatMap((port) => port?.id ?? []))], "or", 20);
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

function isAt(end: EdgeEnd, port: Port | undefined): boolean {
  return end.port ? end.port === port : end.handle === port?.handle;
}

function endName(nodeId: string, port: string | undefined): string {
  return quote(port === undefined || port === nodeId ? nodeId : `${nodeId}.${port}`);
}

function describeEnd({ nodeId = "?", port, handle }: EdgeEnd): string {
  return endName(nodeId, port?.id ?? handle);
}

function describeWire({ source, target }: GraphEdge): string {
  return `${describeEnd(source)} → ${describeEnd(target)}`;
}
