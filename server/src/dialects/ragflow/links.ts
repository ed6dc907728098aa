// Keeping the lists of node ids in step with the edges.
import type { GraphEdit } from "../../contract/graph-edit";
import { edgeIdMaker } from "../../contract/ids";
import type { Scope } from "../../contract/scope";
import { downstreamOf } from "../../graph/traversal";
import { append, type Change, set } from "../../syntax/changes";
import { groupBy } from "../../util/collections";
import { addEntries, dropEntry, type IdList } from "./id-lists";
import { type Link, linksFrom, type RagflowFile, type RagflowWorkflow } from "./model";
import { HANDLE } from "./operators";

/** An id that a list holds on account of a link. */
export interface LinkRecord {
  list: IdList;
  id: string;
}

/** Everywhere that the editor would record a link on saving. A sub-agent's entry is not a list, and is left out. */
export function linkRecordsOf({ steps, components }: RagflowWorkflow, link: Link): LinkRecord[] {
  const { kind, source, target, handle } = link;
  if (kind === "agent" || kind === "tool") return [];
  const step = steps.get(source);
  const from = components.get(source);
  const name = step?.node.outputs.find((port) => port.handle === handle)?.id ?? handle;
  const lists = [
    from?.params.routes.find((route) => route.name === name),
    kind === "flow" ? from?.downstream : undefined,
    kind === "flow" ? step?.form?.routes.find((route) => route.name === name) : undefined,
  ];
  const records = lists.flatMap((list) => (list ? { list, id: target } : []));
  const upstream = components.get(target)?.upstream;
  if (upstream) records.push({ list: upstream, id: source });
  return records;
}

/** The changes to the lists when some links go and others come. Entries that other links account for stay. */
export function relink(
  workflow: RagflowWorkflow,
  removed: readonly Link[],
  added: readonly Link[],
  mayChange: (list: IdList) => boolean = () => true,
): Change[] {
  const gone = new Set(removed.map(({ edge }) => edge));
  const sources = [...new Set([...removed, ...added].map(({ source }) => source))];
  const staying = sources.flatMap((id) => linksFrom(workflow, id)).filter(({ edge }) => !gone.has(edge));
  const wanted = idsByList(workflow, staying.concat(added));
  const changes: Change[] = [];
  for (const [list, ids] of idsByList(workflow, removed)) {
    if (!mayChange(list)) continue;
    for (const [id, entries] of groupBy(list.entries, (entry) => (ids.has(entry.id) ? entry.id : undefined))) {
      for (const entry of entries.slice(wanted.get(list)?.get(id) ?? 0)) changes.push(dropEntry(entry));
    }
  }
  const additions = [...idsByList(workflow, added)].flatMap(([list, ids]) => {
    const missing = [...ids.keys()].filter(
      (id) => !list.ids.has(id) || list.entries.filter((entry) => entry.id === id).length < wanted.get(list)!.get(id)!,
    );
    return mayChange(list) ? addEntries(list, missing) : [];
  });
  return additions.concat(changes);
}

/** How often the links put each id in each list. Without a canvas the followed lists are the edges themselves. */
function idsByList(workflow: RagflowWorkflow, links: readonly Link[]): Map<IdList, Map<string, number>> {
  const counts = new Map<IdList, Map<string, number>>();
  for (const { list, id } of links.flatMap((link) => linkRecordsOf(workflow, link))) {
    if (list.isFollowed && !workflow.layout.canvasPath) continue;
    const ids = counts.get(list) ?? new Map<string, number>();
    counts.set(list, ids.set(id, (ids.get(id) ?? 0) + 1));
  }
  return counts;
}

/** Whether the editor would let this edge be drawn: it stays in its container and closes no cycle. */
export function canDraw({ graph }: RagflowWorkflow, { source, target }: Link): boolean {
  const [from, to] = [graph.nodesById.get(source), graph.nodesById.get(target)];
  if (!from || !to || from === to || from.parent?.id !== to.parent?.id || to.inputs.length === 0) return false;
  return !downstreamOf(graph.edges, [target]).includes(source);
}

/** Adds edges to the canvas, named as the editor names them. */
export function drawEdges({ document, workflow: { graph } }: RagflowFile, links: readonly Link[]): Change[] {
  const freeId = edgeIdMaker(graph);
  const edges = links.map(({ kind, source, target, handle: sourceHandle = HANDLE.out }) => {
    const targetHandle = kind === "agent" ? HANDLE.fromOwner : HANDLE.in;
    const id = freeId(`xy-edge__${source}${sourceHandle}-${target}${targetHandle}`);
    return { id, source, sourceHandle, target, targetHandle };
  });
  const path = [...graph.path, "edges"];
  return Array.isArray(document.valueAt(path)) ? edges.map((edge) => append(path, edge)) : [set(path, edges)];
}

/** The edit that draws a link, and records it in the lists. */
export function connectionFor({ kind, source, target, handle = HANDLE.out }: Link): GraphEdit {
  const port = kind === "agent" ? HANDLE.fromOwner : HANDLE.in;
  return { op: "connect", source: { node: { id: source }, port: handle }, target: { node: { id: target }, port } };
}

export function scopeOf(file: RagflowFile): Scope<RagflowWorkflow> {
  return { file, graph: file.workflow.graph };
}
