// A sub-agent is a node on the canvas, but in `components` it is only an entry among its owner's `tools`.
import { asId } from "../../contract/ids";
import type { GraphEdge } from "../../graph/model";
import type { JsonPath } from "../../syntax/path";
import { asObject, asString, type JsonValue } from "../../syntax/value";
import { groupBy } from "../../util/collections";
import { subAgentsOf } from "./components";
import type { Component, Settings } from "./model";
import { HANDLE } from "./operators";

export interface SubAgents {
  ids: ReadonlySet<string>;
  /** Those of each sub-agent's entry. */
  params: ReadonlyMap<string, Settings>;
  /** The entry that each edge to a sub-agent stands for. */
  entries: ReadonlyMap<GraphEdge, JsonPath>;
}

/** The engine never reads an entry's id, so a stale one is matched by name. */
export function findSubAgents(
  nodes: readonly JsonValue[],
  edges: readonly GraphEdge[],
  components: ReadonlyMap<string, Component>,
): SubAgents {
  const titles = new Map(
    nodes
      .map(asObject)
      .map(({ id, data }) => [asId(id), asString(asObject(data).name)] as const)
      .reverse(),
  );
  const owning = edges.filter(
    ({ source, target }) => target.handle === HANDLE.fromOwner && source.nodeId && target.nodeId,
  );
  const ids = new Set(owning.map(({ target }) => target.nodeId!));
  const edgesFrom = groupBy(owning, ({ source }) => source.nodeId);
  const params = new Map<string, Settings>();
  const entries = new Map<GraphEdge, JsonPath>();

  const owners = [...components.values()]
    .filter(({ id }) => edgesFrom.has(id) && titles.has(id) && !ids.has(id))
    .map(({ id, params }) => ({ id, params }));
  // Each sub-agent joins the list, to be searched in turn.
  for (const owner of owners) {
    const tools = subAgentsOf(owner.params);
    const byId = groupBy(tools, ({ entry }) => asString(entry.id));
    const byName = groupBy(tools, ({ entry }) =>
      titles.has(asString(entry.id) ?? "") ? undefined : asString(entry.name),
    );
    for (const edge of edgesFrom.get(owner.id) ?? []) {
      const id = edge.target.nodeId!;
      const tool = (byId.get(id) ?? byName.get(titles.get(id) ?? ""))?.shift();
      if (!tool) continue;
      entries.set(edge, tool.path);
      if (!titles.has(id) || params.has(id)) continue;
      params.set(id, tool.params);
      owners.push({ id, params: tool.params });
    }
  }
  return { ids, params, entries };
}
