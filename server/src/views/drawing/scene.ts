import type { WorkflowFile } from "../../contract/dialect";
import { type Graph, recordsOf, typeNamer } from "../../graph/model";
import { newFindings } from "../../operations/baseline";
import { checkFile } from "../../operations/check";
import type { RawFinding } from "../../operations/run-rule";
import { PathMap, toPlace } from "../../syntax/path";
import { arrange, type Frame } from "./arrange";
import { type Box, boxesOf, type Part, type Remarks, type Wire } from "./boxes";
import { DETAIL_LAYOUT } from "./detail-layout";
import type { Size } from "./geometry";
import { isAlmostSame, recall, type Remembered } from "./steady";
import { summarise, titleOfGraph } from "./structure";
import { Words } from "./words";

/** Everything in the picture, in its place. */
export interface Scene extends Size {
  level: "details" | "overview";
  /** Every wire leaves the bottom of a card, and meets the top of another. */
  runsDown: boolean;
  /** It was laid out without regard to an earlier picture. */
  isFresh: boolean;
  /** Colour then tells what changed, and not the types of nodes. */
  isComparison: boolean;
  title: string;
  summary: string;
  /** Hints are left out, as they are from an editor's list of problems. */
  findings: RawFinding[];
  parts: Part[];
  /** Those of all the parts. */
  boxes: Box[];
  wires: Wire[];
  /** One around each subgraph. */
  frames: Frame[];
}

/** What a scene is made of. */
interface Subject {
  graphs: readonly Graph[];
  title: string | undefined;
  summary: string;
  findings: RawFinding[];
  /** Present in a comparison. */
  remarks?: Remarks;
}

export function sceneOf(file: WorkflowFile, remembered?: readonly Remembered[]): Scene {
  const { graphs, title } = file.workflow;
  const words = new Words(file);
  const findings = newFindings(file, checkFile(file))
    .filter(({ severity }) => severity !== "hint")
    .map((finding) => ({ ...finding, message: words.message(finding.message) }));
  return sceneOfGraphs({ graphs, title, summary: summarise(file).join(" · "), findings }, words, remembered);
}

export function sceneOfGraphs(subject: Subject, words: Words, remembered?: readonly Remembered[]): Scene {
  const { graphs, title, summary, findings, remarks } = subject;
  const typeOf = typeNamer(graphs);
  const parts = graphs.map((graph, index): Part => {
    const part = boxesOf(graph, typeOf, words, remarks);
    for (const box of part.boxes) box.key = JSON.stringify([index, box.role, box.id]);
    return { ...part, frame: index > 0 || graph.id !== undefined ? words.label(titleOfGraph(graph)) : undefined };
  });
  const boxes = parts.flatMap((part) => part.boxes);
  const wires = parts.flatMap((part) => part.wires);
  const isFresh = !remembered || !isAlmostSame(boxes, remembered);
  const recalled = recall(boxes, isFresh ? [] : remembered);
  boxes.forEach((box, index) => Object.assign(box, { index, previous: recalled[index] }));

  attach(findings, boxes, wires);
  const names = { title: words.label(title), summary, isComparison: remarks !== undefined };
  const size = arrange(parts, DETAIL_LAYOUT);
  return { ...size, ...names, level: "details", runsDown: false, isFresh, findings, parts, boxes, wires };
}

/** Gives each finding to the node or edge in whose text it lies. */
function attach(findings: readonly RawFinding[], boxes: readonly Box[], wires: readonly Wire[]): void {
  const owners = new PathMap<Box | Wire>(wires.map((wire) => [wire.edge.path, wire]));
  for (const box of boxes) {
    if (box.node) for (const path of recordsOf(box.node)) owners.set(path, box);
  }
  for (const finding of findings) owners.enclosing(toPlace(finding.at).path)?.findings.push(finding);
}
