import type { WorkflowFile } from "../../contract/dialect";
import { recordsOf } from "../../graph/model";
import type { Span } from "../../syntax/text-edits";
import type { Rect } from "./geometry";
import { sceneOf, type Tally } from "./scene";
import { drawScene } from "./svg";
import { PREVIEW_STYLES } from "./theme";

/** A drawing with the way back to the text. It is plain JSON. */
export interface Picture {
  /** Such as "Weather · 7 nodes · 8 wires". */
  summary: string;
  /** Of the whole file, including findings that belong to no node or edge. */
  findings: Tally;
  /** An `<svg>` with classes only. `data-node` and `data-edge` hold indexes into the lists below. */
  svg: string;
  /** The rules for those classes. The page supplies the colours, as `--flow-*` variables. */
  styles: string;
  width: number;
  height: number;
  nodes: PictureNode[];
  edges: PictureEdge[];
}

export interface PictureItem {
  /** The text that belongs to it. A group has none, nor has a node that only edges name. */
  spans: Span[];
  /** What to select when it is clicked. */
  reveal: Span;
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

export function pictureOf(file: WorkflowFile): Picture {
  const { document } = file;
  const scene = sceneOf(file);
  return {
    summary: scene.summary,
    findings: scene.findings,
    svg: drawScene(scene),
    styles: PREVIEW_STYLES,
    width: scene.width,
    height: scene.height,
    nodes: scene.boxes.map(({ id, idAt, node, parent, x, y, width, height }) => ({
      id,
      spans: (node ? recordsOf(node) : []).map((path) => document.spanOf({ path, part: "member" })),
      reveal: document.spanOf(idAt),
      box: { x, y, width, height },
      ...(parent && { parent: parent.index }),
    })),
    edges: scene.wires.map(({ edge, source, target }) => ({
      spans: [document.spanOf({ path: edge.path, part: "value" })],
      reveal: document.spanOf(edge.path),
      source: source.box.index,
      target: target.box.index,
    })),
  };
}
