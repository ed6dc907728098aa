import type { Graph } from "../../graph/model";
import { randomText } from "../../util/random";
import { quote } from "../../text/wording";
import { rewrite } from "../../syntax/changes";
import { isWithin, PathMap } from "../../syntax/path";
import { type Editing, idMaker, type Scope } from "../../contract/editing";
import type { Exporting } from "../../contract/exporting";
import { mentionsIn } from "../../contract/mentions";
import { removeProxies } from "./groups";
import { copiesOf, earlyHandleParts, handleFor, QUOTE_MARK, writeHandle } from "./handles";
import type { LangflowWorkflow } from "./read";

const ID_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const SUFFIX_LENGTH = 5;

/** The backend picks a node's class by this part of its id. */
function componentOf(id: string): string {
  return id.split("-", 1)[0]!;
}

/** Whether the flow has a node with this id, on its canvas or in any group. */
function isInFlow({ file, graph }: Scope, id: string): boolean {
  const { graphs } = file.workflow;
  const canvas = graphs.find(({ path }) => isWithin(graph.path, path))!;
  return graphs.some(({ path, nodesById }) => isWithin(path, canvas.path) && nodesById.has(id));
}

export const editing: Editing<LangflowWorkflow> = {
  freshId(scope, node, isTaken, random) {
    for (;;) {
      const id = `${componentOf(node.id)}-${randomText(random, ID_ALPHABET, SUFFIX_LENGTH)}`;
      if (!isTaken(id) && !isInFlow(scope, id)) return id;
    }
  },

  refuseRename(scope, { id, role }, newId) {
    if (isInFlow(scope, newId)) return "Another node has that id, and the backend runs grouped nodes with the others.";
    if (/["\\|]/.test(newId) || newId.includes(QUOTE_MARK)) {
      return `Handles cannot hold an id with a quotation mark, a backslash, "|" or "${QUOTE_MARK}".`;
    }
    if (role === "note" || componentOf(newId) === componentOf(id)) return undefined;
    return `Langflow picks the component by the start of the id, so it must begin with ${quote(`${componentOf(id)}-`)}.`;
  },

  remove: removeProxies,

  reattach({ file: { json } }, edge, side, node, port) {
    if (earlyHandleParts(json, edge)) return undefined;
    const { object, string } = copiesOf(json, edge, side);
    const old = object.handle ?? string.handle;
    const handle = port ? handleFor(json, node, port, side) : old && { ...old, id: node.id };
    return handle ? writeHandle(json, edge, side, handle) : [];
  },
};

export const exporting: Exporting<LangflowWorkflow> = {
  // The nodes inside a copied group need ids of their own too.
  clone({ file }, { nodes, random }) {
    const newIds = new Map<Graph, Map<string, string>>();
    const copied = new PathMap(nodes.map(({ path }) => [path, true] as const));
    for (const { inner: graph } of file.workflow.groups) {
      if (!copied.enclosing(graph.path)) continue;
      const freshId = idMaker({ file, graph }, random);
      newIds.set(graph, new Map(graph.nodes.map((node) => [node.id, freshId(node)])));
    }
    const inCopies = mentionsIn(file).flatMap(({ graph, nodeId, at }) => {
      const newId = newIds.get(graph)?.get(nodeId);
      return newId === undefined ? [] : rewrite(at, newId);
    });
    return { inCopies };
  },
};
