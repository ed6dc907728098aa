import type { WorkflowFile } from "../../contract/dialect";
import { recordsOf } from "../../graph/model";
import { checkFile, type RawFinding } from "../../operations/check";
import { PathMap, toPlace } from "../../syntax/path";
import { arrange } from "./arrange";
import { type Box, boxesOf, type Wire } from "./boxes";
import type { Rect, Size } from "./geometry";
import { summarise, titleOfGraph, typeNamer } from "./structure";
import { Words } from "./words";

/** Hints are left out, as they are from an editor's list of problems. */
export type Tally = Record<"error" | "warning" | "info", number>;

/** Everything in the picture, in its place. */
export interface Scene extends Size {
  title: string;
  summary: string;
  findings: Tally;
  boxes: Box[];
  wires: Wire[];
  /** One around each subgraph. */
  frames: (Rect & { title: string })[];
}

const MARGIN = 32;
const FRAME = { padding: 32, heading: 28, leastWidth: 320 };

export function sceneOf(file: WorkflowFile): Scene {
  const { graphs, title } = file.workflow;
  const words = new Words(file);
  const typeOf = typeNamer(graphs);
  const frames: Scene["frames"] = [];
  const size = { width: FRAME.leastWidth, height: MARGIN };

  const parts = graphs.map((graph, index) => {
    const part = boxesOf(graph, typeOf, words);
    const isFramed = index > 0 || graph.id !== undefined;
    const [padding, heading] = isFramed ? [FRAME.padding, FRAME.heading] : [0, 0];
    const inside = arrange(part.boxes, part.wires, { x: MARGIN + padding, y: size.height + padding + heading });
    const width = Math.max(inside.width + 2 * padding, isFramed ? FRAME.leastWidth : 0);
    const height = inside.height + 2 * padding + heading;
    if (isFramed) frames.push({ title: words.label(titleOfGraph(graph)), x: MARGIN, y: size.height, width, height });
    size.width = Math.max(size.width, width + 2 * MARGIN);
    size.height += height + MARGIN;
    return part;
  });
  const boxes = parts.flatMap((part) => part.boxes);
  const wires = parts.flatMap((part) => part.wires);
  boxes.forEach((box, index) => (box.index = index));

  const findings = checkFile(file).filter(({ severity }) => severity !== "hint");
  attach(findings, boxes, wires);
  const summary = summarise(file).join(" · ");
  return { ...size, title: words.label(title), summary, findings: tally(findings), boxes, wires, frames };
}

/** Gives each finding to the node or edge in whose text it lies. */
function attach(findings: readonly RawFinding[], boxes: readonly Box[], wires: readonly Wire[]): void {
  const owners = new PathMap<Box | Wire>(wires.map((wire) => [wire.edge.path, wire]));
  for (const box of boxes) {
    if (box.node) for (const path of recordsOf(box.node)) owners.set(path, box);
  }
  for (const finding of findings) owners.enclosing(toPlace(finding.at).path)?.findings.push(finding);
}

export function tally(findings: readonly RawFinding[]): Tally {
  const counts = { error: 0, warning: 0, info: 0 };
  for (const { severity } of findings) if (severity !== "hint") counts[severity]++;
  return counts;
}
