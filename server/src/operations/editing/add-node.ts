import { idNounOf, type WorkflowFile } from "../../contract/dialect";
import type { EditStep } from "../../contract/graph-edit";
import { trialWriting } from "../../contract/graph-writer";
import { disconnection, graphRef, nodeRef } from "../../contract/refs";
import { type Scope, scopesOf } from "../../contract/scope";
import { certainSecrets, isInValue } from "../../contract/secrets";
import { nodeIdMaker } from "../../contract/writing/node-ids";
import { freePosition } from "../../contract/writing/positions";
import { renameMentions } from "../../contract/writing/renaming";
import { type Applied, applySteps, tryEdit } from "../../edits/apply";
import { graphIn } from "../../edits/resolve";
import { allSettingsOf, recordsOf } from "../../graph/model";
import { isSupplied } from "../../graph/wiring";
import { remove, rewrite } from "../../syntax/changes";
import { refuse } from "../../syntax/error";
import { isWithin } from "../../syntax/path";
import { update } from "../../syntax/update";
import { isEmpty } from "../../syntax/value";
import { freshName, similarNames } from "../../text/names";
import { quote, quoteList } from "../../text/wording";
import { makeRandom } from "../../util/random";
import { inSequence } from "../edit";
import type { AddEdit } from "./model";
import { findNode, type FoundNode } from "./names";

const IN_CONTAINER = { x: 40, y: 80, step: 240 };

export interface Added extends Applied {
  id: string;
}

/** From a node of that type in `like`, or else from what is known of the type, or else from such a node in the file. */
export function addNode(scope: Scope, { type, id: givenId, title, parent }: AddEdit, like?: WorkflowFile): Added {
  const { file, graph } = scope;
  const wantedId = givenId ?? (file.dialect.titleIsId ? title : undefined);
  if (like && like.dialect !== file.dialect)
    refuse(`The model is a ${like.dialect.name} file, and this is ${file.dialect.name}.`);
  if (wantedId !== undefined && graph.nodesById.has(wantedId))
    refuse(`Another node already has the ${idNounOf(file)} ${quote(wantedId)}.`);
  const [foreign, own] = [like && modelIn(like, type), modelIn(file, type)];
  const freshId = nodeIdMaker(scope, makeRandom())({ id: (foreign ?? own)?.node.id ?? type, type });
  const creation = { op: "add", graph: graphRef(scope), id: freshId, type } as const;
  const isKnown = file.workflow.catalogue?.get(type) !== undefined && (!own || tryEdit(file, creation) !== undefined);
  const model = foreign ?? (isKnown ? undefined : own);
  if (!model && !isKnown && (file.workflow.catalogue || !tryEdit(file, creation))) refuseType(file, type, like);

  const created = applySteps(file, model ? adoption(scope, model, freshId) : [creation], makeRandom());
  const added = find(created.file, scope, freshId);
  const renaming =
    wantedId === undefined ? [] : [{ op: "rename", node: nodeRef(added.scope, added.node), id: wantedId } as const];
  const applied = inSequence(
    file,
    created,
    applySteps(created.file, [...titling(added, title), ...nesting(added, parent), ...renaming]),
  );

  const id = wantedId ?? freshId;
  const unlike =
    like && !foreign ? [`The other file has no node of the type ${quote(type)}, so it was not the model.`] : [];
  return { ...applied, id, notes: [`Added ${quote(id)}.`, ...unlike, ...applied.notes] };
}

function find(file: WorkflowFile, earlier: Scope, id: string): FoundNode {
  const graph = graphIn(file, graphRef(earlier));
  return {
    scope: { file, graph },
    node: graph.nodesById.get(id) ?? refuse("This file has no place for a node. Give it a list of nodes first."),
  };
}

function modelIn(file: WorkflowFile, type: string): FoundNode | undefined {
  const all = scopesOf(file).flatMap((scope) => scope.graph.nodes.map((node) => ({ scope, node })));
  const alike = all.filter(({ node }) => node.type === type && node.role !== "boundary");
  return alike.find(({ node }) => !node.parent) ?? alike[0];
}

/** The types that a node can be added of. */
export function addableTypes(file: WorkflowFile): string[] {
  const { catalogue, graphs } = file.workflow;
  const inUse = graphs.flatMap(({ nodes }) =>
    nodes.flatMap(({ type, role }) => (role === "boundary" ? [] : (type ?? []))),
  );
  return [...new Set([...inUse, ...[...(catalogue?.keys() ?? [])].filter((name) => !catalogue!.get(name)?.retired)])];
}

function refuseType(file: WorkflowFile, type: string, like: WorkflowFile | undefined): never {
  const similar = similarNames(type, [...addableTypes(file), ...(like ? addableTypes(like) : [])]);
  const catalogue = file.dialect.catalogueForm ? ", or your server's catalogue" : "";
  const advice =
    similar.length > 0
      ? `Did you mean ${quoteList(similar)}?`
      : `Name a file that has such a node, to make it like${catalogue}.`;
  refuse(`Nothing is known of the node type ${quote(type)}. ${advice}`);
}

/** The model is first made, in its own file, into what the new node is to be: alone, in a free place, and without secrets. */
function adoption(target: Scope, { scope, node }: FoundNode, id: string): EditStep[] {
  const { file, graph } = scope;
  if (node.subgraphId !== undefined && (file !== target.file || node.subgraphId === node.id))
    refuse(`${quote(node.id)} stands for a subgraph, which cannot be added this way.`);
  const ref = nodeRef(scope, node);
  const secrets = certainSecrets(file).filter(
    (secret) => isInValue(secret) && recordsOf(node).some((path) => isWithin(secret.at.path, path)),
  );
  const bare = applySteps(file, [
    ...secrets.map(({ at }) => rewrite(at, "")),
    ...file.dialect.fields
      .removableInNode(scope, node)
      .flatMap(({ field, path }) => (field.kind === "frontend" ? remove(path) : [])),
    ...graph.edges
      .filter(({ source, target: end }) => source.node === node || end.node === node)
      .map((edge) => disconnection(scope, edge)),
    ...(node.position
      ? [{ op: "move", node: ref, position: freePosition(target.graph), parent: node.parent && null } as const]
      : []),
  ]).file;

  // A node there that has the new id makes way.
  const alone = find(bare, scope, node.id);
  const holder = alone.scope.graph.nodesById.get(id);
  const newIds = new Map([[alone.node, id], ...(holder && holder !== alone.node ? [[holder, node.id] as const] : [])]);
  const model = find(applySteps(bare, renameMentions(trialWriting(alone.scope), newIds)).file, scope, id);
  return target.file.dialect.writer.adopt({ ...trialWriting(target), random: makeRandom() }, model.scope, model.node);
}

/** Children are put in a row, as they come. */
function nesting({ scope, node }: FoundNode, parentName: string | undefined): EditStep[] {
  if (parentName === undefined) return [];
  const parent = findNode([scope], parentName).node;
  if (parent.role !== "container") refuse(`${quote(parent.id)} is not a container.`);
  const count = scope.graph.nodes.filter((each) => each.parent?.id === parent.id).length;
  const position = node.position && { x: IN_CONTAINER.x + count * IN_CONTAINER.step, y: IN_CONTAINER.y };
  return [{ op: "move", node: nodeRef(scope, node), parent: parent.id, position }];
}

/** Without a title to give, it only makes the node's own differ from the others', so that it can be named by it. */
function titling({ scope: { file, graph }, node }: FoundNode, wanted: string | undefined): EditStep[] {
  const taken = new Set(graph.nodes.flatMap((other) => (other === node ? [] : (other.title ?? []))));
  const title =
    wanted ??
    (node.title !== undefined && taken.has(node.title) ? freshName(node.title, (name) => taken.has(name)) : undefined);
  if (title === undefined) return [];
  const paths = file.dialect.writer.titleAt.map((steps) => [...node.path, ...steps]);
  return paths.flatMap((path, index) =>
    index === 0 || file.document.valueAt(path) ? update(file.document, path, title) : [],
  );
}

/** A sentence on the inputs that a node cannot run without, and has nothing for. */
export function describeNeeds({ scope: { graph }, node }: FoundNode): string[] {
  const needs = (node.definition?.inputs ?? []).flatMap((spec) => {
    const setting = allSettingsOf(node).find(({ name }) => name === spec.id);
    const isBlank = !setting || setting.blank || isEmpty(setting.value);
    return (spec.required || spec.needsChoice) && isBlank && !isSupplied(graph, node, spec) ? spec : [];
  });
  const [wires, values] = [true, false].map((isWire) =>
    needs.filter(({ needsEdge = false }) => needsEdge === isWire).map(({ id }) => id),
  );
  const parts = [
    values!.length > 0 && `a value for ${quoteList(values!, "and", 20)}`,
    wires!.length > 0 && `a wire into ${quoteList(wires!, "and", 20)}`,
  ];
  return needs.length > 0 ? [`${quote(node.id)} still needs ${parts.filter(Boolean).join(", and ")}.`] : [];
}
