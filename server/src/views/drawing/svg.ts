import { firstLines } from "./badges";
import { FONT } from "./card";
import { drawContainerTitle, drawNode } from "./draw-node";
import { drawWire } from "./draw-wire";
import { element, textElement } from "./markup";
import { fit } from "./measure";
import { Router } from "./routing";
import type { Scene } from "./scene";

const CAPTION = { x: 24, lineHeight: 18, leastWidth: 760, maxLines: 12 };

/** With `styles`, the result is a document that stands alone, on its own background. `caption` goes underneath. */
export function drawScene(scene: Scene, styles?: string, caption: readonly string[] = []): string {
  const { boxes, level } = scene;
  const lines = firstLines(caption, CAPTION.maxLines);
  const width = lines.length > 0 ? Math.max(scene.width, CAPTION.leastWidth) : scene.width;
  const height = scene.height + (lines.length > 0 ? (lines.length + 1) * CAPTION.lineHeight : 0);
  const containers = new Set(boxes.flatMap(({ parent }) => parent ?? []));
  const cards = boxes.filter((box) => !containers.has(box));
  const router = new Router(cards);
  const wires = scene.wires.map((wire, index) => drawWire(wire, index, router, scene));
  const preamble = styles && [
    textElement("title", {}, scene.title || scene.summary),
    textElement("style", {}, styles),
    element("rect", { class: "canvas", width, height }),
  ];
  const layers = [
    preamble || [],
    boxes.length === 0 ? [textElement("text", { class: "heading", x: 14, y: 19 }, scene.summary)] : [],
    scene.frames.map(drawFrame),
    [...containers].sort((a, b) => a.depth - b.depth).map((box) => drawNode(box, true, scene)),
    wires.map(([wire]) => wire),
    level === "overview" ? [...containers].map(drawContainerTitle) : [],
    cards.map((box) => drawNode(box, false, scene)),
    wires.map(([, badges]) => badges).filter(Boolean),
    lines.map((line, index) => {
      const place = { x: CAPTION.x, y: scene.height + (index + 0.5) * CAPTION.lineHeight };
      const [kind, size] = index === 0 ? ["heading", FONT.title * 1.1] : ["row caption", FONT.row];
      return textElement("text", { class: kind, ...place }, fit(line, size, width - 2 * CAPTION.x));
    }),
  ];
  const root = {
    xmlns: "http://www.w3.org/2000/svg",
    class: `flow ${level}`,
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
  };
  return element("svg", root, `\n${layers.flat().join("\n")}\n`);
}

function drawFrame({ title, x, y, width, height }: Scene["frames"][number]): string {
  const heading = fit(`Subgraph: ${title}`, FONT.title * 1.1, width - 28);
  return (
    element("rect", { class: "frame", x, y, width, height, rx: 14 }) +
    textElement("text", { class: "heading", x: x + 14, y: y + 22 }, heading)
  );
}
