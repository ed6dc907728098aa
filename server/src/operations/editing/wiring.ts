import type { GraphEdit } from "../../contract/graph-edit";
import { disconnection, nodeRef } from "../../contract/refs";
import type { Scope } from "../../contract/scope";
import { type Applied, applySteps } from "../../edits/apply";
import type { EdgeEnd, GraphEdge, GraphNode, Port } from "../../graph/model";
import { edgesAt } from "../../graph/wiring";
import { cycle } from "../../rules/cycle";
import { selfEdge } from "../../rules/self-edge";
import { typeMismatch } from "../../rules/type-mismatch";
import { refuse } from "../../syntax/error";
import { quote } from "../../text/wording";
import { checkFile, rulesFor } from "../check";
import { addedFindings } from "../verify";
import type { WireEdit } from "./model";
import { findNode } from "./names";
import { onlyPair, type PortPair } from "./ports";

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
