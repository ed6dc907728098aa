import type { GraphWriter } from "../../../contract/graph-writer";
import { asWritten, isInteger } from "../../../contract/ids";
import { vetRenamings } from "../../../contract/writing/node-ids";
import { recordWriter } from "../../../contract/writing/record-writer";
import { renameMentions } from "../../../contract/writing/renaming";
import { SIDES } from "../../../graph/model";
import { type Change, replace } from "../../../syntax/changes";
import { highestId, lastId, numbersAfter, raiseCounters } from "../counters";
import { citationsIn, forgetLinks } from "../links";
import { type ComfyGraph, type ComfyNode, type ComfyWorkflow, graphOf, type Link } from "../model";
import { connect } from "./connection";
import { copy } from "./copy";
import { nest } from "./nest";
import { forgetNodes, realignInstances } from "./removal";
import { create } from "./create";

export const writer: GraphWriter<ComfyWorkflow> = {
  ...recordWriter,
  idMaker: ({ file }, isTaken) => numbersAfter(lastId(file.workflow, "node"), isTaken),

  add: (writing, created, copied) => [...create(writing, created), ...copy(writing, copied)],

  adopt: (writing, source, node) => [
    ...raiseCounters(writing.file.workflow, "node", highestId([node])),
    ...recordWriter.adopt(writing, source, node),
  ],

  titleAt: [["title"]],
  blank: { last_node_id: 0, last_link_id: 0, nodes: [], links: [], groups: [], version: 0.4 },

  remove: (writing, nodes, edges) => [
    ...forgetLinks(graphOf(writing), edges as readonly Link[]),
    ...forgetNodes(writing.file, graphOf(writing), nodes, writing.note),
    ...realignInstances(writing.file.workflow, edges as readonly Link[]),
    ...recordWriter.remove(writing, nodes, edges),
  ],

  rename(writing, newIds) {
    vetRenamings(newIds, (_, newId) => whyNotId(newId));
    const highest = highestId(Array.from(newIds.values(), (id) => ({ id })));
    return [
      ...raiseCounters(writing.file.workflow, "node", highest),
      ...[...newIds].flatMap(([node, id]) => linksOfTwin(graphOf(writing), node as ComfyNode, id)),
      ...renameMentions(writing, newIds),
    ];
  },

  connect,
  nest,
};

function whyNotId(newId: string): string | undefined {
  if (isInteger(newId) && Number(newId) < 0) return "ComfyUI keeps negative ids for itself.";
  return newId.includes(":") ? "A colon separates the ids of nested nodes in a ComfyUI prompt." : undefined;
}

/** Of two nodes with one id, the later takes along the links that only its own slots record. */
function linksOfTwin(graph: ComfyGraph, node: ComfyNode, newId: string): Change[] {
  const first = graph.nodesById.get(node.id)!;
  if (first === node) return [];
  return SIDES.flatMap((side) => {
    const slots = side === "source" ? "outputs" : "inputs";
    const shared = new Set(citationsIn([first], slots).map(({ id }) => id));
    return citationsIn([node], slots).flatMap(({ id }) => {
      const end = graph.linksById.get(id)?.[side];
      return end?.nodeId === node.id && !shared.has(id) ? replace(end.at.path, asWritten(newId)) : [];
    });
  });
}
