import type { WorkflowFile } from "../../contract/dialect";
import { recordsOf } from "../../graph/model";
import { spanOf } from "../../operations/check";
import type { RawFinding } from "../../operations/run-rule";
import type { Place } from "../../syntax/path";
import type { Span } from "../../syntax/text-edits";
import { isFaded, type Tally, tally, worstFirst } from "./badges";
import type { Remark } from "./boxes";
import { comparedSceneOf } from "./comparison";
import { LEAST_SCALE } from "./card";
import { describeWire } from "./draw-wire";
import { type Rect, rectOf, type Size } from "./geometry";
import { overviewOf, type PreviousOverview } from "./overview";
import { type Scene, sceneOf } from "./scene";
import { remember, type Remembered } from "./steady";
import { drawScene } from "./svg";
import { PREVIEW_STYLES } from "./theme";

export interface PictureOptions {
  /** The pixels that there are to show it in, which the overview is laid out for. */
  room?: Size;
  /** The `layout` of the picture that this one replaces. Without it, the graph is laid out afresh. */
  previous?: PictureLayout;
  /** An earlier version, to draw with this one as one graph. */
  earlier?: WorkflowFile;
}

export interface PictureLayout {
  details: Remembered[];
  overview: PreviousOverview;
}

export interface Sheet extends Size {
  /** An `<svg>` with classes only. `data-node` and `data-edge` hold indexes into the picture's lists. */
  svg: string;
  /** The smallest at which it can be read. */
  leastScale: number;
}

/** A drawing in full detail, with its overview and the way back to the text. It is plain JSON. */
export interface Picture extends Sheet {
  /** Such as "Weather · 7 nodes · 8 wires". */
  summary: string;
  /** Of the whole file, including findings that belong to no node or edge, and without frontend fields. */
  findings: Tally;
  /** The worst of those findings. */
  messages: PictureMessage[];
  /** Present in a comparison: the lines of the diff that belong to no node or edge. */
  otherChanges?: string[];
  /** The rules for the classes. The page supplies the colours, as `--flow-*` variables. */
  styles: string;
  nodes: PictureNode[];
  edges: PictureEdge[];
  /** The same nodes and edges with titles alone. `boxes` are in the order of `nodes`. */
  overview: Sheet & { boxes: Rect[] };
  layout: PictureLayout;
  /** There was no `previous`, or the graph has changed too much to keep it. */
  isFresh: boolean;
}

export interface PictureMessage {
  severity: RawFinding["severity"];
  text: string;
  reveal: Span;
  owner?: { kind: "node" | "edge"; index: number };
}

export interface PictureItem {
  description: string;
  /** The text that belongs to it. A group has none, nor has a node that only edges name. */
  spans: Span[];
  /** What to select when it is clicked. What was removed has no text. */
  reveal?: Span;
  /** In a comparison, its lines of the diff. */
  changes?: string[];
}

export interface PictureNode extends PictureItem {
  id: string;
  box: Rect;
  parent?: number;
}

export interface PictureEdge extends PictureItem {
  source: number;
  target: number;
}

/** Half of a small window. */
const USUAL_ROOM: Size = { width: 616, height: 680 };
const MAX_MESSAGES = 1000;

export function pictureOf(file: WorkflowFile, { room = USUAL_ROOM, previous, earlier }: PictureOptions = {}): Picture {
  const { document } = file;
  const compared = earlier && comparedSceneOf(earlier, file, previous?.details);
  const scene = compared ?? sceneOf(file, previous?.details);
  const overview = overviewOf(scene, room, scene.isFresh ? undefined : previous?.overview);
  const itemOf = ({ remark }: { remark?: Remark }, places: Place[], at: Place): Omit<PictureItem, "description"> => ({
    ...(remark?.change === "removed"
      ? { spans: [] }
      : { spans: places.map((place) => document.spanOf(place)), reveal: document.spanOf(at) }),
    ...(remark && { changes: remark.lines }),
  });
  return {
    ...sheetOf(scene),
    summary: scene.summary,
    findings: tally(scene.findings),
    messages: messagesOf(file, scene),
    ...(compared && { otherChanges: compared.otherChanges }),
    styles: PREVIEW_STYLES,
    nodes: scene.boxes.map((box) => ({
      id: box.id,
      description: box.description,
      ...itemOf(
        box,
        (box.node ? recordsOf(box.node) : []).map((path) => ({ path, part: "member" })),
        box.idAt,
      ),
      box: rectOf(box),
      ...(box.parent && { parent: box.parent.index }),
    })),
    edges: scene.wires.map((wire) => ({
      description: describeWire(wire),
      ...itemOf(wire, [{ path: wire.edge.path, part: "value" }], { path: wire.edge.path }),
      source: wire.source.box.index,
      target: wire.target.box.index,
    })),
    overview: { ...sheetOf(overview), boxes: overview.boxes.map(rectOf) },
    isFresh: scene.isFresh,
    layout: {
      details: remember(scene.boxes),
      overview: { runsDown: overview.runsDown, boxes: remember(overview.boxes) },
    },
  };
}

function sheetOf(scene: Scene): Sheet {
  return { svg: drawScene(scene), width: scene.width, height: scene.height, leastScale: LEAST_SCALE[scene.level] };
}

function messagesOf(file: WorkflowFile, { findings, boxes, wires }: Scene): PictureMessage[] {
  const owners = new Map<RawFinding, PictureMessage["owner"]>();
  boxes.forEach((box, index) => box.findings.forEach((finding) => owners.set(finding, { kind: "node", index })));
  wires.forEach((wire, index) => wire.findings.forEach((finding) => owners.set(finding, { kind: "edge", index })));
  return worstFirst(findings.filter((finding) => !isFaded(finding)))
    .slice(0, MAX_MESSAGES)
    .map((finding) => ({
      severity: finding.severity,
      text: finding.message,
      reveal: spanOf(file, finding),
      ...(owners.has(finding) && { owner: owners.get(finding) }),
    }));
}
