import { type Graph, type GraphEdge, SIDES } from "../graph/model";
import { PathMap, type Place } from "../syntax/path";
import { groupBy } from "../util/collections";
import { oncePer } from "../util/once";
import { findIdsInEdgeId } from "./canvas/edge-ids";
import type { WorkflowFile } from "./dialect";
import { idAt } from "./ids";
import type { Severity } from "./options";
import type { EditSteps } from "./rule";
import type { Scope } from "./scope";

/** One place where a node's id is written. */
export interface Mention {
  graph: Graph;
  nodeId: string;
  /** Covers the id, and nothing more than `spell` writes. */
  at: Place;
  /** A `record` is any repetition that the format keeps: in a handle, an edge id, a list or a second copy. */
  role: "definition" | "edge" | "parent" | "reference" | "record";
  /** How an id is written here, where that takes escapes. */
  spell?: (id: string) => string;
}

/** A name inside a setting, which the application resolves when it runs. */
export interface Reference {
  graph: Graph;
  kind: "node" | "variable";
  name: string;
  /** Covers the name, and nothing more than `spell` writes. */
  at: Place;
  spell?: Mention["spell"];
  /** The value of that node's that it asks for, and where that is written. */
  output?: { name: string; at: Place };
  /** The node need not have run: it is the target of a jump, say, or the engine does not resolve this setting. */
  asksForNoResult?: boolean;
  /** The names that resolve here. */
  known: { has(name: string): boolean; keys(): Iterable<string> };
  /** For when it does not resolve: how much that matters, and a sentence on why, if the default will not do. */
  severity?: Severity;
  why?: string;
  /** Set where names are local, so that the same name under another owner is another variable. */
  owner?: string;
  /** Where the file declares a variable. */
  definedAt?: Place;
  /** For when it does not resolve: the edit that brings the name into being. Its title is an imperative. */
  declaration?: { title: string; steps: EditSteps };
}

export interface TextCompletions {
  /** Where, in the decoded string, the text to be replaced begins. */
  start: number;
  /** It replaces the rest of the string too, and not only what is before the cursor. */
  whole?: boolean;
  /** What ends a reference. It is added to an item, unless it is there or the item is only a prefix such as `$vars.`. */
  closer?: string;
  /** Where a name can be more than a word: matches what is left of one that is closed, after the cursor. */
  rest?: RegExp;
  items: { text: string; label?: string; detail?: string }[];
}

export const referencesIn = oncePer(
  (file: WorkflowFile): readonly Reference[] => file.dialect.references?.(file) ?? [],
);

/** Every mention of every node id, those of missing nodes included, each place once. */
export const mentionsIn = oncePer(collectMentions);

const mentionsByGraph = oncePer((file: WorkflowFile) => {
  const byGraph = groupBy(mentionsIn(file), ({ graph }) => graph);
  return new Map(Array.from(byGraph, ([graph, mentions]) => [graph, groupBy(mentions, ({ nodeId }) => nodeId)]));
});

/** The mentions in one graph, by the id that they name. */
export function mentionsByNode({ file, graph }: Scope): ReadonlyMap<string, readonly Mention[]> {
  return mentionsByGraph(file).get(graph) ?? new Map();
}

function collectMentions(file: WorkflowFile): readonly Mention[] {
  const mentions: Mention[] = [];
  const byPath = new PathMap<Mention[]>();
  const add = (mention: Mention): void => {
    const { path, part, start } = mention.at;
    const others = byPath.get(path);
    if (others?.some(({ at }) => at.start === start && (at.part === "key") === (part === "key"))) return;
    if (!others?.push(mention)) byPath.set(path, [mention]);
    mentions.push(mention);
  };

  for (const graph of file.workflow.graphs) {
    for (const node of graph.nodes) {
      add({ graph, nodeId: node.id, at: node.idAt, role: "definition" });
      for (const path of node.parent ? node.parentPaths! : []) {
        const nodeId = idAt(file.document, path);
        if (nodeId !== undefined) add({ graph, nodeId, at: { path }, role: "parent" });
      }
    }
    for (const edge of graph.edges) {
      for (const side of SIDES) {
        const { nodeId, at } = edge[side];
        if (nodeId !== undefined) add({ graph, nodeId, at, role: "edge" });
      }
    }
  }
  for (const { graph, kind, name, at, spell } of referencesIn(file)) {
    if (kind === "node") add({ graph, nodeId: name, at, spell, role: "reference" });
  }
  file.dialect.mentions?.(file).forEach(add);
  for (const graph of file.workflow.graphs) {
    for (const edge of graph.edges) mentionsInEdgeId(file, graph, edge, byPath).forEach(add);
  }
  return mentions;
}

/** The ids of an edge's ends within its own id, and again within the handles that it spells out. */
export function mentionsInEdgeId(
  { document }: WorkflowFile,
  graph: Graph,
  edge: GraphEdge,
  known?: PathMap<Mention[]>,
): Mention[] {
  const path = edge.idPath;
  const id = path && document.valueAt(path);
  if (!path || typeof id !== "string") return [];
  const [source, target] = SIDES.map((side) => {
    const { nodeId = "", handlePath } = edge[side];
    const handle = handlePath && document.valueAt(handlePath);
    return { nodeId, handle: typeof handle === "string" ? handle : "" };
  });
  const mention = (nodeId: string, start: number): Mention => ({
    graph,
    nodeId,
    at: { path, start, end: start + nodeId.length },
    role: "record",
  });
  return (findIdsInEdgeId(id, source!, target!) ?? []).flatMap(({ nodeStart, handleStart }, index) => {
    const { nodeId, handlePath } = edge[SIDES[index]!];
    const inHandle = handleStart === undefined || !handlePath ? [] : (known?.get(handlePath) ?? []);
    return [
      mention(nodeId!, nodeStart),
      ...inHandle.map((each) => mention(each.nodeId, handleStart! + (each.at.start ?? 0))),
    ];
  });
}
