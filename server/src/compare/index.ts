import type { WorkflowFile } from "../contract/dialect";
import type { DialectName } from "../dialects/registry";
import { requireSound } from "../edits/print";
import type { GraphEdge, GraphNode } from "../graph/model";
import { align, type AlignedGraph } from "./align";
import { Censor } from "./censor";
import { diffLines } from "./lines";
import { versionOf } from "./marking";
import type { DiffOptions, NodeChange, WireChange, WorkflowDiff } from "./model";
import { mapPair } from "./pairing";
import { Report } from "./report";

export { abridge, MAX_VALUES_SHOWN } from "./abridge";
export { renderChangeSet } from "./change-set";
export { formatDiff, renderDiff } from "./format";
export type {
  DiffFormat,
  DiffOptions,
  FileDiff,
  NodeChange,
  SubgraphChange,
  ValueChange,
  WireChange,
  WorkflowDiff,
} from "./model";

/** A diff, with the parts of the two files that it speaks of. */
export interface Comparison {
  diff: WorkflowDiff;
  graphs: AlignedGraph[];
  /** By the node or edge of the new file or, once removed, of the old one. */
  changes: ReadonlyMap<GraphNode | GraphEdge, NodeChange | WireChange>;
}

/** Describing a change costs far more than finding it, so those beyond `maxValues` in one entry are only counted. */
export type CompareOptions = DiffOptions & { maxValues?: number };

export function diffFiles(oldFile: WorkflowFile, newFile: WorkflowFile, options?: CompareOptions): WorkflowDiff {
  return compareFiles(oldFile, newFile, options).diff;
}

/**
 * Compares every value of two files. The graph model only decides what is compared with what and how it is worded,
 * so a field that no format knows is still seen. Throws if either file has a syntax error.
 */
export function compareFiles(
  oldFile: WorkflowFile,
  newFile: WorkflowFile,
  { layout: inDetail = false, maxValues = Infinity }: CompareOptions = {},
): Comparison {
  requireSound(oldFile);
  requireSound(newFile);
  const files = { before: oldFile, after: newFile };
  const versions = mapPair(files, versionOf);
  const graphs = align(versions);
  const report = new Report(versions, maxValues);
  const own = report.valuesAt({ before: [], after: [] });
  const changes = {
    subgraphs: graphs.flatMap((graph) => report.subgraph(graph)),
    nodes: graphs.flatMap((graph) => report.nodes(graph)),
    wires: graphs.flatMap((graph) => report.wires(graph)),
  };
  const dialects =
    oldFile.dialect === newFile.dialect ? undefined : mapPair(files, ({ dialect }) => dialect.name as DialectName);
  const different = dialects !== undefined || [own.values, ...Object.values(changes)].some((list) => list.length > 0);
  const moved = graphs.flatMap((graph) => report.moves(graph));
  const diff = { different, dialects, ...own, ...changes, moved, layout: report.layout(graphs, inDetail) };
  return { diff, graphs, changes: report.changes };
}

/** For texts that are not both sound workflows. `workflows` is whatever could be read of them, to find secrets in. */
export function diffTexts(before: string, after: string, workflows: readonly WorkflowFile[]): WorkflowDiff {
  const lines = before === after ? [] : diffLines({ before, after }, new Censor(workflows));
  return {
    different: lines.length > 0,
    values: [],
    subgraphs: [],
    nodes: [],
    wires: [],
    moved: [],
    lines: lines.map((line) => line.replace(/\r$/, "")),
  };
}
