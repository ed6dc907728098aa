// Writing `connections`, where the place of a record says which output it leaves.
import type { Connection, ConnectionEnd, Writing } from "../../../contract/graph-writer";
import type { Scope } from "../../../contract/scope";
import type { GraphEdge, Side } from "../../../graph/model";
import { append, type Change, Copy, type NewValue, remove, renameKey, replace, set } from "../../../syntax/changes";
import { refuse } from "../../../syntax/error";
import type { JsonPath } from "../../../syntax/path";
import { update } from "../../../syntax/update";
import { childOf, isObject, type MaybeJson } from "../../../syntax/value";
import { quote } from "../../../text/wording";
import { groupBy } from "../../../util/collections";
import { oncePer } from "../../../util/once";
import { MAIN, type Slot, slotOf } from "../handles";
import { asN8n } from "../model";
import { ERROR_OUTPUT, errorIndexOf, WITH_ERROR_OUTPUT } from "../ports";
import { typeOfEdge } from "../read-connections";

/** A record to list under an output of a node. */
export interface Listing extends Slot {
  source: string;
  record: NewValue;
}

export function connect(writing: Writing, connections: readonly Connection[]): Change[] {
  const rekeyed = wholeMoves(writing, connections);
  const changes = Array.from(rekeyed, ([from, to]) => renameKey([...writing.graph.edgeTree!.path, from], to));
  const listings: Listing[] = [];
  const moved: GraphEdge[] = [];
  for (const connection of connections) {
    const { edge, source, target } = connection;
    const isKept =
      edge &&
      source.handle === edge.source.handle &&
      source.nodeId === (rekeyed.get(edge.source.nodeId!) ?? edge.source.nodeId);
    if (isKept && target.handle === edge.target.handle) {
      if (target.nodeId !== edge.target.nodeId) changes.push(set(edge.target.at.path, target.nodeId!));
      continue;
    }
    const output = outputOf(source);
    const entry = entryFor(connection, output);
    const inRecord = edge
      ? Object.entries(entry).flatMap(([key, value]) => update(writing.file.document, [...edge.path, key], value))
      : [];
    if (isKept) changes.push(...inRecord);
    else listings.push({ source: source.nodeId!, ...output, record: edge ? new Copy(edge.path, inRecord) : entry });
    if (edge && !isKept) moved.push(edge);
    changes.push(...errorOutputFor(writing, source));
  }
  return [...changes, ...disconnect(writing, moved), ...list(writing, listings)];
}

const edgesBySource = oncePer(({ edges }: Scope["graph"]) => groupBy(edges, ({ source }) => source.nodeId));

/** The names of missing nodes whose connections all go to one node that has none, so that only the key need change. */
function wholeMoves({ file, graph }: Writing, connections: readonly Connection[]): Map<string, string> {
  const tree = file.document.valueAt(graph.edgeTree!.path);
  const moves = [...groupBy(connections, ({ source }) => source.nodeId)].flatMap(([to, own]) => {
    const from = own[0]!.edge?.source;
    if (!from || from.node || childOf(tree, to) !== undefined) return [];
    const isAlike = own.every(
      ({ edge, source }) => edge?.source.at === from.at && edge.source.handle === source.handle,
    );
    return isAlike && own.length === edgesBySource(graph).get(from.nodeId!)?.length
      ? [[from.nodeId!, to] as const]
      : [];
  });
  return new Map(moves);
}

function outputOf(end: ConnectionEnd): Slot {
  const index = end.handle === ERROR_OUTPUT && end.node ? errorIndexOf(end.node) : undefined;
  return index === undefined ? slotAt(end, "source") : { type: MAIN, index };
}

function slotAt({ nodeId = "", node, handle }: ConnectionEnd, side: Side): Slot {
  if (node?.role === "note") refuse(`${quote(nodeId)} is a note, which cannot be connected.`);
  const noun = side === "source" ? "output" : "input";
  return (
    slotOf(handle ?? MAIN) ??
    refuse(`${quote(nodeId)} has no ${noun} ${quote(handle!)}. Give its number, or a type such as "ai_tool".`)
  );
}

function entryFor({ source, target }: Connection, output: Slot): { node: string; type: string; index: number } {
  const input = target.handle === undefined ? { type: output.type, index: 0 } : slotAt(target, "target");
  if (target.nodeId === undefined) refuse("The connection leads to no node.");
  if (input.type !== output.type)
    refuse(
      `${quote(source.nodeId!)} gives ${quote(output.type)}, which cannot feed the ${quote(input.type)} input of ${quote(target.nodeId)}.`,
    );
  return { node: target.nodeId, ...input };
}

function errorOutputFor({ note }: Writing, { node, handle }: ConnectionEnd): Change[] {
  if (!node || handle !== ERROR_OUTPUT || asN8n(node).raw.onError === WITH_ERROR_OUTPUT) return [];
  note(`Turned on the error output of ${quote(node.id)}.`);
  return [set([...node.path, "onError"], WITH_ERROR_OUTPUT)];
}

/** An emptied list stays, since the next output would take its place. An emptied key that n8n cannot use goes. */
export function disconnect({ graph }: Scope, edges: readonly GraphEdge[]): Change[] {
  const going = new Set(edges);
  return [...groupBy(edges, ({ source }) => source.nodeId)].flatMap(([name, own]) => {
    const { node, at } = own[0]!.source;
    const staying = edgesBySource(graph)
      .get(name)!
      .filter((edge) => !going.has(edge));
    if (!node && staying.length === 0) return remove(at.path);
    const typesInUse = new Set(staying.map(typeOfEdge));
    return own.map((edge) => {
      const isLastOfUnknown = edge.aside === "unfollowed" && !typesInUse.has(typeOfEdge(edge));
      return remove(isLastOfUnknown ? [...at.path, typeOfEdge(edge)] : edge.path);
    });
  });
}

/** Adds the records, and whatever is missing of the containers around them. */
export function list({ file, graph }: Scope, listings: readonly Listing[]): Change[] {
  if (listings.length === 0) return [];
  const tree = mapGroups(
    listings,
    ({ source }) => source,
    (ofSource) => mapGroups(ofSource, ({ type }) => type, outputsOf),
  );
  const { path } = graph.edgeTree!;
  return graft(file.document.valueAt(path), path, tree);
}

type Outputs = NewValue[][];
type Tree = Outputs | { [key: string]: Tree };

function mapGroups(
  listings: readonly Listing[],
  keyOf: (each: Listing) => string,
  map: (own: Listing[]) => Tree,
): Tree {
  return Object.fromEntries(Array.from(groupBy(listings, keyOf), ([key, own]) => [key, map(own)]));
}

function outputsOf(listings: readonly Listing[]): Outputs {
  const outputs: Outputs = [];
  for (const { index, record } of listings) {
    while (outputs.length <= index) outputs.push([]);
    outputs[index]!.push(record);
  }
  return outputs;
}

function graft(old: MaybeJson, path: JsonPath, tree: Tree): Change[] {
  if (old == null) return [set(path, tree)];
  if (!Array.isArray(tree) && isObject(old))
    return Object.entries(tree).flatMap(([key, branch]) => graft(childOf(old, key), [...path, key], branch));
  if (!Array.isArray(tree) || !Array.isArray(old) || !old.every((each) => each === null || Array.isArray(each)))
    refuse(`${quote(String(path.at(-1)))} does not have the shape that connections need. Mend that first.`);
  return tree.flatMap((records, index) => {
    if (index >= old.length) return append(path, records);
    if (old[index] === null && records.length > 0) return replace([...path, index], records);
    return records.map((record) => append([...path, index], record));
  });
}
