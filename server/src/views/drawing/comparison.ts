// Both versions of a workflow as one graph.
import { abridge, compareFiles, MAX_VALUES_SHOWN, renderDiff, type WorkflowDiff } from "../../compare";
import type { AlignedGraph } from "../../compare/align";
import type { ChangeKind } from "../../compare/model";
import { regeneratedIn } from "../../compare/wording";
import type { WorkflowFile } from "../../contract/dialect";
import { type EdgeEnd, type Graph, type GraphEdge, type GraphNode, portsOn, type Side } from "../../graph/model";
import { plural } from "../../text/wording";
import type { Remark } from "./boxes";
import { type Scene, sceneOfGraphs } from "./scene";
import type { Remembered } from "./steady";
import { drawScene } from "./svg";
import { STANDALONE_STYLES } from "./theme";
import { Words } from "./words";

const NO_CHANGES: WorkflowDiff = { different: true, values: [], subgraphs: [], nodes: [], wires: [], moved: [] };

/** A new node often takes the very place of a removed one, which is therefore drawn a little lower. */
const BELOW_REPLACEMENT = 25;

export interface ComparedScene extends Scene {
  /** The lines of the diff that belong to no node or wire. */
  otherChanges: string[];
  different: boolean;
}

export function drawComparison(before: WorkflowFile, after: WorkflowFile): { svg: string; different: boolean } {
  const scene = comparedSceneOf(before, after);
  return {
    svg: `${drawScene(scene, STANDALONE_STYLES, [scene.summary, ...scene.otherChanges])}\n`,
    different: scene.different,
  };
}

export function comparedSceneOf(
  before: WorkflowFile,
  after: WorkflowFile,
  remembered?: readonly Remembered[],
): ComparedScene {
  const comparison = compareFiles(before, after, { maxValues: MAX_VALUES_SHOWN });
  const { diff } = comparison;
  const remarks = new Map<GraphNode | GraphEdge, Remark>();
  const regenerated = new Set<unknown>(regeneratedIn(diff.nodes));
  const [marked, unmarked] = [false, true].map((isNew) => diff.nodes.filter((node) => regenerated.has(node) === isNew));
  for (const [item, change] of comparison.changes) {
    if (regenerated.has(change)) continue;
    const lines = linesOf({ ...NO_CHANGES, ...("id" in change ? { nodes: [change] } : { wires: [change] }) });
    const names = new Set(change.change === "changed" ? change.values.map(({ name }) => name) : []);
    remarks.set(item, { change: change.change, lines, names });
  }
  const graphs = comparison.graphs.map((aligned) => unionOf(aligned, remarks));
  const words = new Words(after, before);
  const subject = {
    graphs,
    title: after.workflow.title,
    summary: summarise({ ...diff, nodes: marked! }),
    findings: [],
    remarks,
  };
  const otherChanges = linesOf({ ...diff, nodes: unmarked!, wires: [], different: true });
  return { ...sceneOfGraphs(subject, words, remembered), otherChanges, different: diff.different };
}

function linesOf(diff: WorkflowDiff): string[] {
  return renderDiff(abridge(diff, "text"), "text", { colour: false }).split("\n").filter(Boolean);
}

/** The new graph, with what was removed from it put back. */
function unionOf({ graphs, nodes, edges }: AlignedGraph, remarks: Map<GraphNode | GraphEdge, Remark>): Graph {
  if (!graphs.before || !graphs.after) return (graphs.after ?? graphs.before)!;
  const successors = new Map(nodes.pairs.map(({ before, after }) => [before, after]));
  const putBack = <T extends GraphNode | GraphEdge>(item: T, changes: Partial<T>): T => {
    const copy = { ...item, ...changes };
    remarks.set(copy, remarks.get(item)!);
    return copy;
  };
  const removed = nodes.removed.map((node) => {
    const parent = node.parent && successors.get(graphs.before!.nodesById.get(node.parent.id)!);
    const position = node.position && { ...node.position, y: node.position.y + BELOW_REPLACEMENT };
    const copy = putBack(node, { position, parent: parent ? { ...node.parent, id: parent.id } : node.parent });
    successors.set(node, copy);
    return copy;
  });
  const endOf = (end: EdgeEnd, side: Side): EdgeEnd => {
    const node = end.node && successors.get(end.node);
    const port = node && portsOn(node, side).find(({ id }) => id === end.port?.id);
    return { ...end, node, port, handle: port?.handle ?? end.port?.id ?? end.handle };
  };
  const cut = edges.removed.map((edge) =>
    putBack(edge, { source: endOf(edge.source, "source"), target: endOf(edge.target, "target") }),
  );
  return {
    ...graphs.after,
    nodes: [...graphs.after.nodes, ...removed],
    nodesById: new Map([...removed.map((node) => [node.id, node] as const), ...graphs.after.nodesById]),
    edges: [...graphs.after.edges, ...cut],
  };
}

function summarise(diff: WorkflowDiff): string {
  const countsOf = (noun: string, entries: readonly { change: ChangeKind }[]): string[] =>
    (["added", "removed", "changed"] as const).flatMap((kind) => {
      const { length } = entries.filter(({ change }) => change === kind);
      return length > 0 ? `${plural(length, noun)} ${kind}` : [];
    });
  const counts = [...countsOf("node", diff.nodes), ...countsOf("wire", diff.wires)];
  return counts.join(" · ") || (diff.different ? "No node or wire changed" : "No differences in meaning");
}
