// Which nodes run. A run starts at one input, if the flow has one that will do, and covers all that follows it together
// with all that those nodes need. With no such input, every node runs.
import type { Severity } from "../../contract/options";
import type { Run, Verdict } from "../../contract/run";
import type { Scope } from "../../contract/scope";
import { type Graph, type GraphNode, opposite, type Side } from "../../graph/model";
import { reachedFrom, type Successors } from "../../graph/order";
import { edgesAt } from "../../graph/wiring";
import type { SourceDocument } from "../../syntax/document";
import { quote } from "../../text/wording";
import { oncePer } from "../../util/once";
import { componentOf, idPrefixOf } from "./component";
import type { LangflowFile, LangflowWorkflow } from "./read";

const INPUTS = ["ChatInput", "Webhook", "TextInput"];
const OUTPUTS = ["ChatOutput", "TextOutput", "DataOutput"];

/** Searching onward from each of any number of loops and routers would take quadratic time. */
export const MAX_SEARCHES = 100;

/** The backend goes by either the type or the start of the id. */
function isOneOf(kinds: readonly string[], { id, type = "" }: GraphNode): boolean {
  return kinds.includes(type) || kinds.includes(idPrefixOf(id));
}

/** The inputs that are made to start a run. */
export function entriesOf({ nodesById }: Graph): GraphNode[] {
  return [...nodesById.values()].filter(({ type }) => type === "ChatInput" || type === "Webhook");
}

/** Where the API starts a run: at the first input with "webhook" in its id, or else the first with "chat". */
export function startOf(document: SourceDocument, { nodes }: Graph): GraphNode | undefined {
  const firstWith = (word: RegExp): GraphNode | undefined =>
    nodes.find(
      (node) => word.test(node.id) && (isOneOf(INPUTS, node) || componentOf(document, node).is_input === true),
    );
  return firstWith(/webhook/i) ?? firstWith(/chat/i);
}

const neighboursIn = oncePer((graph: Graph): Record<Side, Successors> => {
  const on = (side: Side): Successors =>
    oncePer((node: GraphNode) => edgesAt(graph, node, side).flatMap((edge) => edge[opposite(side)].node ?? []));
  return { source: on("source"), target: on("target") };
});

/** The nodes at the far end of the edges that have a node as their `side`. */
export function neighbours(graph: Graph, side: Side): Successors {
  return neighboursIn(graph)[side];
}

/** The nodes that the edges of one output enter. */
export function fedBy(graph: Graph, node: GraphNode, output: string): GraphNode[] {
  return edgesAt(graph, node, "source").flatMap(
    ({ source, target }) => (source.handle === output && target.node) || [],
  );
}

export function nodesOutsideRun(document: SourceDocument, graph: Graph): GraphNode[] {
  const start = startOf(document, graph);
  if (!start) return [];
  // The Playground starts at the Chat Input whatever the API does, and a Notify wakes a Listen with no edge.
  const starts = [start, ...entriesOf(graph), ...graph.nodes.filter((node) => isOneOf(["Listen"], node))];
  const run = reachedFrom(reachedFrom(starts, neighbours(graph, "source")), neighbours(graph, "target"));
  return graph.nodes.filter((node) => node.role === "step" && !run.has(node));
}

function isLoose(graph: Graph, node: GraphNode): boolean {
  return edgesAt(graph, node, "source").length + edgesAt(graph, node, "target").length === 0;
}

/** The nodes that are no part of the flow's run, or not wired in yet, and lack an edge that they need to run alone. */
export function idleNodes(graph: Graph, outsideRun: ReadonlySet<GraphNode>): Set<GraphNode> {
  const lacksEdge = ({ inputs }: GraphNode): boolean =>
    inputs.some((port) => port.spec?.required && port.spec.needsEdge && !graph.wired.has(port));
  return new Set(graph.nodes.filter((node) => lacksEdge(node) && (outsideRun.has(node) || isLoose(graph, node))));
}

/** A fault that stops a node does not stop a run that leaves the node out. */
export function severityIn({ workflow }: LangflowFile, node: GraphNode | undefined): Severity {
  return workflow.outsideRun.has(node) ? "warning" : "error";
}

/** A branch that loads a store, say, is left out on purpose, so it matters most when the run has no output at all. */
export function runOf({ file, graph }: Scope<LangflowWorkflow>): Run | undefined {
  const start = graph.id === undefined ? startOf(file.document, graph) : undefined;
  // An edge that has gone astray may be the one that was meant to reach them.
  if (!start || graph.edges.some(({ source, target }) => !source.node || !target.node)) return undefined;
  const unreached = new Map<GraphNode, Verdict>();
  const why = `A run starts at ${quote(start.id)}, and no edges lead from there to this node or to one that needs it. Connect it, or delete it.`;
  const { outsideRun } = file.workflow;
  const answers = graph.nodes.some((node) => isOneOf(OUTPUTS, node) && !outsideRun.has(node));
  for (const node of graph.nodesById.values()) {
    if (!outsideRun.has(node)) continue;
    if (isOneOf(OUTPUTS, node)) unreached.set(node, { why, severity: answers ? "info" : "warning" });
    else if (isLoose(graph, node)) unreached.set(node, { why, severity: "info" });
  }
  // A setting cannot name another node.
  return { unreached, whyUnready: () => undefined };
}
