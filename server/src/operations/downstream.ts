import { type Edge, filterAllDownstreamNodeIds, leadsToAgent, leadsToAgentOrTool } from "../graph/downstream";
import type { Graph } from "../graph/model";
import { plainEdges } from "../graph/traversal";
import type { Selection } from "./select";

const FOLLOWED = {
  all: (): boolean => true,
  agents: leadsToAgent,
  "agents-and-tools": leadsToAgentOrTool,
} satisfies Record<string, (edge: Edge) => boolean>;

export type Follow = keyof typeof FOLLOWED;
export const FOLLOW_CHOICES = Object.keys(FOLLOWED) as Follow[];

export interface DownstreamOptions {
  follow?: Follow;
  /** One step only. */
  direct?: boolean;
  /** The graph that is meant, where several have the nodes. */
  subgraph?: string;
}

/** The ids downstream of `ids`, each once, in RAGFlow's order. */
export function downstreamIds(graph: Graph, ids: readonly string[], options: DownstreamOptions = {}): string[] {
  const inner = graph.edges.filter(({ target }) => target.node?.role !== "boundary");
  const edges = plainEdges(inner).filter(FOLLOWED[options.follow ?? "all"]);
  const after = (starts: readonly string[]): string[] =>
    options.direct
      ? starts.flatMap((id) => edges.filter(({ source }) => source === id).map(({ target }) => target))
      : filterAllDownstreamNodeIds(edges, starts, () => true);
  return [...new Set(graph.omitsStart ? ids.flatMap((id) => after([id]).filter((each) => each !== id)) : after(ids))];
}

/** As `downstreamIds`, for nodes that a user chose. */
export function downstreamIn({ scope, nodes }: Selection, options: DownstreamOptions): string[] {
  const ownIds = nodes.map(({ id }) => id);
  return downstreamIds(scope.graph, ownIds, options);
}
