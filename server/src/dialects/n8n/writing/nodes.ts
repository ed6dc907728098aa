// Making, copying and removing the records of nodes.
import type { Copying, GraphWriter, NewNode, Writing } from "../../../contract/graph-writer";
import type { Scope } from "../../../contract/scope";
import { copyRecords } from "../../../contract/writing/copying";
import { type GraphNode, nodesByUid } from "../../../graph/model";
import { appendEach, type Change, Copy, type NewValue, remove, replace, set } from "../../../syntax/changes";
import { refuse } from "../../../syntax/error";
import { verbatimAt } from "../../../syntax/exact-value";
import { asArray, asObject, asString, mapObjects } from "../../../syntax/value";
import { quote } from "../../../text/wording";
import { randomUuid } from "../../../util/random";
import { slotOf } from "../handles";
import { asN8n, type N8nWorkflow, rootOf } from "../model";
import { KEYED_BY_NAME } from "../references";
import { packageOf, shortNameOf, withPackageMeant } from "../type-names";
import { list, type Listing } from "./connections";

/** As in the editor, a second `Set` is `Set1`. */
export const idMaker: GraphWriter<N8nWorkflow>["idMaker"] = ({ file }, isTaken) => {
  const lastNumbers = new Map<string, number>();
  return ({ id, type }) => {
    const wanted = id === type ? defaultName(file.workflow, type) : id;
    if (!isTaken(wanted)) return wanted;
    const stem = wanted.replace(/\d{1,9}$/, "");
    let number = lastNumbers.get(stem) ?? 0;
    while (isTaken(stem + ++number));
    lastNumbers.set(stem, number);
    return stem + number;
  };
};

function defaultName({ catalogue }: N8nWorkflow, type: string): string {
  const words = shortNameOf(type).replace(/(?<=[a-z])(?=[A-Z])/g, " ");
  const known = asString(asObject(catalogue?.entriesOf(type)?.entries[0]?.defaults).name);
  return known ?? words.charAt(0).toUpperCase() + words.slice(1);
}

function newUuid({ graph, random }: Writing): string {
  for (;;) {
    const uuid = randomUuid(random);
    if (!nodesByUid(graph).has(uuid)) return uuid;
  }
}

export function create(writing: Writing<N8nWorkflow>, nodes: readonly NewNode[]): Change[] {
  const { file, graph, note } = writing;
  const { catalogue } = file.workflow;
  const records = nodes.map(({ id: name, type, position: { x, y } }) => {
    if (withPackageMeant(type) ?? !packageOf(type)) refuse(`${quote(type)} does not begin with the name of a package.`);
    const typeVersion = catalogue?.newestVersionOf(type);
    if (typeVersion === undefined)
      note('It has "typeVersion" 1, since only a catalogue or another such node tells of a later one.');
    const hasAddress =
      catalogue?.entriesOf(type)?.entries.some(({ webhooks }) => webhooks) ?? /\.webhook$|Trigger$/.test(type);
    const [id, webhookId] = [newUuid(writing), hasAddress ? newUuid(writing) : undefined];
    return { parameters: {}, type, typeVersion: typeVersion ?? 1, position: [x, y], id, name, webhookId };
  });
  return appendEach(
    file.document,
    records.map((record) => [graph.nodesPath!, record]),
  );
}

/** Two nodes may share neither an id nor an address. */
function ownKeysOf(node: GraphNode): string[] {
  return ["id", "webhookId"].filter((key) => key in asN8n(node).raw);
}

export function copy(writing: Writing, copying: Copying): Change[] {
  const { nodes, edges, newIds } = copying;
  const fresh = nodes.flatMap((node) => ownKeysOf(node).map((key) => replace([...node.path, key], newUuid(writing))));
  const listings = edges.flatMap(({ path, source, target }): Listing | [] => {
    const slot = slotOf(source.handle ?? "");
    const record = new Copy(path, [set(target.at.path, newIds.get(target.nodeId!)!)]);
    return slot ? { source: newIds.get(source.nodeId!)!, ...slot, record } : [];
  });
  return [...copyRecords(writing, { ...copying, edges: [] }, fresh), ...list(writing, listings)];
}

export function adopt(writing: Writing, source: Scope, node: GraphNode): Change[] {
  const record = verbatimAt(source.file.document, node.path) as Record<string, NewValue>;
  for (const key of ownKeysOf(node)) record[key] = newUuid(writing);
  return appendEach(writing.file.document, [[writing.graph.nodesPath!, record]]);
}

/** The nodes, what is kept under their names, and their places in groups. n8n refuses a group that is left empty. */
export function removeNodes(scope: Scope, nodes: readonly GraphNode[]): Change[] {
  if (nodes.length === 0) return [];
  const { path: base, nodesById } = scope.graph;
  const uids = new Set<unknown>(nodes.map(({ uid }) => uid?.value));
  const inGroups = mapObjects(rootOf(scope).nodeGroups, [...base, "nodeGroups"], ({ nodeIds }, path) => {
    const members = asArray(nodeIds).flatMap((id, index) => (uids.has(id) ? [[...path, "nodeIds", index]] : []));
    return members.length > 0 && members.length === asArray(nodeIds).length ? [path] : members;
  });
  const named = nodes.filter((node) => nodesById.get(node.id) === node);
  const keyed = named.flatMap(({ id }) => KEYED_BY_NAME.map(([member, prefix]) => [...base, member, prefix + id]));
  return [...nodes.map(({ path }) => path), ...keyed, ...inGroups.flat()].map(remove);
}
