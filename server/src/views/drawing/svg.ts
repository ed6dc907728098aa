import { FONT } from "./card";
import { drawContainerTitle, drawNode } from "./draw-node";
import { drawWire } from "./draw-wire";
import { element, textElement } from "./markup";
import { fit } from "./measure";
import { Router } from "./routing";
import type { Scene } from "./scene";

/** With `styles`, the result is a document that stands alone, on its own background. */
export function drawScene(scene: Scene, styles?: string): string {
  const { width, height, boxes, level } = scene;
  const containers = new Set(boxes.flatMap(({ parent }) => parent ?? []));
  const cards = boxes.filter((box) => !containers.has(box));
  const router = new Router(cards);
  const wires = scene.wires.map((wire, index) => drawWire(wire, index, router, scene.runsDown));
  const preamble = styles && [
    textElement("title", {}, scene.title || scene.summary),
    textElement("style", {}, styles),
    element("rect", { class: "canvas", width, height }),
  ];
  const layers = [
    preamble || [],
    boxes.length === 0 ? [textElement("text", { class: "heading", x: 14, y: 19 }, scene.summary)] : [],
    scene.frames.map(drawFrame),
    [...containers].sort((a, b) => a.depth - b.depth).map((box) => drawNode(box, true, level)),
    wires.map(([wire]) => wire),
    level === "overview" ? [...containers].map(drawContainerTitle) : [],
    cards.map((box) => drawNode(box, false, level)),
    wires.map(([, badges]) => badges).filter(Boolean),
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
