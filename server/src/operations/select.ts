import { idNounOf, type WorkflowFile } from "../contract/dialect";
import { nodesWithId } from "../contract/refs";
import type { Scope } from "../contract/scope";
import type { GraphNode } from "../graph/model";
import { FlowsiftError, refuse } from "../syntax/error";
import { nearestName } from "../text/names";
import { didYouMean, quote, quoteList } from "../text/wording";
import { notesOnFirst, scopesIn } from "./graph-names";

export interface Selection {
  scope: Scope;
  nodes: readonly GraphNode[];
  /** For the user, if other nodes could have been meant. */
  notes?: readonly string[];
}

/** The result of work on a selection, with what there is to say of that first. */
export function withNotesOf<T extends { notes: readonly string[] }>({ notes = [] }: Selection, result: T): T {
  return { ...result, notes: [...notes, ...result.notes] };
}

/** The nodes with these ids, from the first graph that has them all: the main one before any subgraph. */
export function selectNodes(file: WorkflowFile, ids: readonly string[], subgraph?: string): Selection {
  const scopes = scopesIn(file, subgraph);
  const holders = scopes.filter(({ graph }) => ids.every((id) => graph.nodesById.has(id)));
  const [scope] = holders;
  if (scope) {
    const notes = ids.length > 0 ? notesOnFirst(holders, `Several graphs have ${quoteList(ids, "and")}.`) : [];
    return { scope, nodes: [...new Set(ids)].map((id) => scope.graph.nodesById.get(id)!), notes };
  }

  const nested = ids.map((id) => nestedNode(scopes, id));
  const inner = nested[0]?.scope;
  if (inner && nested.every((each) => each?.scope === inner)) {
    return { scope: inner, nodes: [...new Set(nested.map((each) => each!.node))] };
  }

  const known = scopes.flatMap(({ graph }) => [...graph.nodesById.keys()]);
  if (known.length === 0) throw new FlowsiftError("unknown-node", "This file has no nodes.");
  const unknown = ids.find((id) => !known.includes(id) && !nestedNode(scopes, id));
  if (unknown === undefined) {
    throw new FlowsiftError("refused", `The nodes ${quoteList(ids, "and")} are not all in the same graph.`);
  }
  throw new FlowsiftError(
    "unknown-node",
    `No node has the ${idNounOf(file)} ${quote(unknown)}.${didYouMean(nearestName(unknown, known))}`,
  );
}

/** `92:11` is node 11 of the subgraph that node 92 is an instance of, as in a ComfyUI prompt. */
export function nestedNode(scopes: readonly Scope[], id: string): { scope: Scope; node: GraphNode } | undefined {
  const steps = id.split(":");
  let [scope] = scopes;
  for (const step of steps.slice(0, -1)) {
    const subgraphId = scope?.graph.nodesById.get(step)?.subgraphId;
    scope = scopes.find(({ graph }) => subgraphId !== undefined && graph.id === subgraphId);
  }
  const node = scope?.graph.nodesById.get(steps.at(-1)!);
  return scope && node && { scope, node };
}

/** Refuses nodes whose id could mean another. */
export function requireDistinct({ file, graph }: Scope, nodes: readonly GraphNode[]): void {
  const twin = nodes.find(({ id }) => nodesWithId(graph).get(id)!.length > 1);
  if (twin) refuse(`Two nodes have the ${idNounOf(file)} ${quote(twin.id)}. Give one a fresh ${idNounOf(file)} first.`);
}
