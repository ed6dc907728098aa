import type { Copying, Writing } from "../../../contract/graph-writer";
import { asWritten } from "../../../contract/ids";
import { copyRecords } from "../../../contract/writing/copying";
import { recordsOf, type Setting } from "../../../graph/model";
import { type Change, Copy, type NewValue, remove, replace } from "../../../syntax/changes";
import type { Random } from "../../../util/random";
import { highestId, LinkIds, raiseCounters } from "../counters";
import { allCitations, citationPath, uncite } from "../links";
import { type ComfyGraph, type ComfyNode, type ComfyWorkflow, graphOf, inputsOf, outputsOf } from "../model";
import { GETTER, SETTER } from "../node-types";
import { isUnnamed } from "../settings";
import { definitionsUsedBy } from "../subgraphs";
import { variableOf, variablesIn } from "../variables";
import { CONTROL_MODES, uniqueNames } from "../widgets";
import { addDefinitions, isSeedName, newSeed, uuidMaker } from "./fresh";

export function copy(scope: Writing<ComfyWorkflow>, copied: Copying): Change[] {
  const { workflow } = scope.file;
  const nodes = copied.nodes as readonly ComfyNode[];
  const linkIds = new LinkIds(workflow);
  const newUuid = uuidMaker(workflow, scope.random);
  const definitionIds = new Map([...definitionsUsedBy(nodes)].map((definition) => [definition, newUuid()]));

  const detach = (graph: ComfyGraph, members: readonly ComfyNode[]): Change[] =>
    members.flatMap((node) => [
      ...(node.subgraph ? [replace(node.typePath!, definitionIds.get(node.subgraph)!)] : []),
      ...(copied.reseed ? reseed(graph, node, scope.random) : []),
    ]);
  // Ids are unique only within a graph, so the nodes and links inside a definition keep theirs.
  const definitions = [...definitionIds].map(([definition, id]) => {
    const slots = [...inputsOf(definition), ...outputsOf(definition)];
    return new Copy(definition.path, [
      replace([...definition.path, "id"], id),
      remove([...definition.path, "definitions"]),
      ...slots.flatMap(({ path }) => (path ? replace([...path, "id"], newUuid()) : [])),
      ...detach(definition, definition.nodes),
    ]);
  });

  const inCopies = [
    ...relink(nodes, copied, linkIds),
    ...renameVariables(workflow, nodes),
    ...detach(graphOf(scope), nodes),
  ];
  return [
    ...raiseCounters(workflow, "node", highestId([...copied.newIds.values()].map((id) => ({ id })))),
    ...linkIds.counterChanges(),
    ...addDefinitions(workflow, definitions),
    ...copyRecords(scope, copied, inCopies),
  ];
}

/** Links among the copies get new ids and run straight. Links to anything else are left behind. */
function relink(nodes: readonly ComfyNode[], { edges }: Copying, linkIds: LinkIds): Change[] {
  const newIds = new Map<string | undefined, NewValue>();
  const rows = edges.flatMap(({ id, idPath, path }) => {
    const newId = asWritten(linkIds.next());
    newIds.set(id, newId);
    return [replace(idPath!, newId), remove([...path, "parentId"])];
  });
  const records = allCitations(nodes).map((citation) => {
    const id = newIds.get(citation.id);
    return id === undefined ? uncite(citation) : replace(citationPath(citation), id);
  });
  return [...rows, ...records];
}

/** A copied SetNode takes a new name, and the GetNodes that are copied with it follow. */
function renameVariables({ graphs }: ComfyWorkflow, nodes: readonly ComfyNode[]): Change[] {
  const unique = uniqueNames(graphs.flatMap((graph) => variablesIn(graph.nodes, SETTER)));
  const newNames = new Map<string | undefined, string>(variablesIn(nodes, SETTER).map((name) => [name, unique(name)]));
  return nodes.flatMap((node) => {
    const name = newNames.get(variableOf(node, SETTER) ?? variableOf(node, GETTER));
    if (name === undefined) return [];
    return recordsOf(node.settings[0]!).map((path) => replace(path, name));
  });
}

function reseed(graph: ComfyGraph, node: ComfyNode, random: Random): Change[] {
  return node.settings.flatMap((setting, index) => {
    if (!Number.isInteger(setting.value) || !isSeed(graph, node, setting, index)) return [];
    const seed = newSeed(random, setting.spec);
    return recordsOf(setting).map((path) => replace(path, seed));
  });
}

function isSeed(graph: ComfyGraph, node: ComfyNode, setting: Setting, index: number): boolean {
  if (node.type?.startsWith("Primitive")) {
    const targets = node.outputs[0]?.cited.map((id) => graph.linksById.get(id ?? "")?.target.port?.id ?? "");
    return index === 0 && (targets?.some(isSeedName) ?? false);
  }
  if (!isUnnamed(setting)) return isSeedName(setting.name);
  // A seed shows by the control mode after it, which the earliest samplers saved as a boolean.
  const next = node.settings[index + 1]?.value;
  return CONTROL_MODES.has(next) || (node.type === "KSampler" && index === 0);
}
