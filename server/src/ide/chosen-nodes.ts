// Which nodes a cursor or a selection means. Every command and refactoring asks here.
import type { WorkflowFile } from "../contract/dialect";
import { mentionsIn } from "../contract/mentions";
import { type Graph, type NodeInGraph, recordsOf } from "../graph/model";
import type { Selection } from "../operations/select";
import { FlowsiftError } from "../syntax/error";
import { isWithin, type JsonPath, parentOf } from "../syntax/path";
import type { Span } from "../syntax/text-edits";
import { listOf, quote, quoteList } from "../text/wording";
import { groupBy } from "../util/collections";
import { holds, nodeAround, touches } from "./selection";
import { targetAt } from "./targets";

/** The node that is named at `offset`, or else the one that `offset` is in. */
export function nodeAt(file: WorkflowFile, offset: number): NodeInGraph | undefined {
  const span = { start: offset, end: offset };
  const named = namedBy(file, span) ?? describedAround(file, span);
  return named ? named[0] : nodeAround(file, file.document.pathAt(offset));
}

/** The nodes that the spans name or reach into, each once. They may lie in several graphs. */
export function nodesUnder(file: WorkflowFile, spans: readonly Span[]): NodeInGraph[] {
  const found = new Set(
    spans
      .flatMap((span) => namedBy(file, span) ?? describedAround(file, span) ?? reachedBy(file, span))
      .map(({ node }) => node),
  );
  return file.workflow.graphs.flatMap((graph) =>
    graph.nodes.filter((node) => found.has(node) && node.role !== "boundary").map((node) => ({ graph, node })),
  );
}

/** Edits work on one graph, so nodes of several are refused. `chosen` is not empty. */
export function toSelection(file: WorkflowFile, chosen: readonly NodeInGraph[]): Selection {
  const byGraph = groupBy(chosen, ({ graph }) => graph);
  if (byGraph.size === 1) return { scope: { file, graph: chosen[0]!.graph }, nodes: chosen.map(({ node }) => node) };
  const parts = Array.from(byGraph, ([graph, own]) => {
    const ids = own.map(({ node }) => node.id);
    return `${quoteList(ids, "and", 3)} in ${nameOf(graph)}`;
  });
  throw new FlowsiftError("refused", `Choose nodes of one graph at a time. These are ${listOf(parts, "and")}.`);
}

function nameOf({ id, title }: Graph): string {
  return id === undefined ? "the main graph" : `the subgraph ${quote(title || id)}`;
}

/** Where Go to Definition leads from a span within one name: an empty list if that node is missing. */
function namedBy(file: WorkflowFile, { start, end }: Span): NodeInGraph[] | undefined {
  const target = targetAt(file, start);
  // A selection may take in the closing quote.
  if (!target || target.kind === "link" || target.kind === "variable" || end > target.span.end + 1) return undefined;
  return target.node ? [{ graph: target.graph, node: target.node }] : [];
}

/** A node may be written out again inside another, as a sub-agent is in its parent. That entry has its id. */
function describedAround(file: WorkflowFile, span: Span): NodeInGraph[] | undefined {
  const path = file.document.pathAt(span.start);
  if (!nodeAround(file, path)) return undefined;
  const entries = mentionsIn(file).filter(({ at, role }) => {
    if (role !== "record" || at.start !== undefined || at.path.at(-1) !== "id") return false;
    const owner = parentOf(at.path);
    return isWithin(path, owner) && holds(file, owner, span);
  });
  const [entry] = entries.sort((a, b) => b.at.path.length - a.at.path.length);
  const node = entry?.graph.nodesById.get(entry.nodeId);
  return entry && node && [{ graph: entry.graph, node }];
}

/** The nodes of the innermost graph around the span that it reaches into, or else those of any graph. */
function reachedBy(file: WorkflowFile, span: Span): NodeInGraph[] {
  const isReached = (path: JsonPath): boolean => {
    const record = file.document.spanOf({ path, part: "member" });
    return span.start === span.end ? touches(span, record) : span.start < record.end && record.start < span.end;
  };
  const reachedIn = (graph: Graph): NodeInGraph[] =>
    graph.nodes.flatMap((node) => (node.role !== "boundary" && recordsOf(node).some(isReached) ? { graph, node } : []));
  const { graphs } = file.workflow;
  for (const graph of graphs.filter(({ path }) => holds(file, path, span)).reverse()) {
    const reached = reachedIn(graph);
    if (reached.length > 0) return reached;
  }
  // A graph that lies inside a node goes with that node.
  const outermost: NodeInGraph[] = [];
  for (const graph of graphs) {
    if (!outermost.some(({ node }) => isWithin(graph.path, node.path))) outermost.push(...reachedIn(graph));
  }
  return outermost;
}
