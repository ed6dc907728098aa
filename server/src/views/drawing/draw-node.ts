import { drawBadges, drawChange, drawTooltip, isFaded } from "./badges";
import type { Box } from "./boxes";
import { type Card, leftOf, PADDING, rightOf, type Row, ROW_HEIGHT, ROWS_MARGIN, type Socket } from "./card";
import { classes, element, textElement } from "./markup";
import type { Scene } from "./scene";
import { HUE_COUNT } from "./theme";
import { TITLE_LINE_HEIGHT, TITLE_PADDING, titleLines } from "./title-card";

const RADIUS = 8;

/** Nodes of one type share a colour, in every file. */
export function hueOf({ node, role }: Box): string | undefined {
  if (!node || (role !== "step" && role !== "container")) return undefined;
  let hash = 0;
  for (const character of (node.type ?? "").slice(0, 100)) hash = (hash * 31 + character.charCodeAt(0)) % 65521;
  return `hue${hash % HUE_COUNT}`;
}

/** The middle of a row, from the top of its card. */
export function rowMiddle(card: Card, row: number): number {
  return card.headerHeight + ROWS_MARGIN + (row + 0.5) * ROW_HEIGHT;
}

export function drawNode(box: Box, holdsOthers: boolean, { level, isComparison }: Scene): string {
  const { node, card, width, height, findings } = box;
  const parts = [
    drawTooltip(box.description, box),
    node?.subgraphId === undefined ? "" : element("rect", { class: "card", x: 5, y: 5, width, height, rx: RADIUS }),
    element("rect", { class: "card", width, height, rx: RADIUS }),
    height === card.headerHeight
      ? element("rect", { class: "header", width, height, rx: RADIUS })
      : element("path", { class: "header", d: headerPath(width, card.headerHeight) }),
    element("rect", { class: "outline", width, height, rx: RADIUS }),
    level === "details" ? drawDetails(box) : holdsOthers ? "" : drawTitleAlone(box, width / 2),
    drawChange(box.remark, level === "details" ? { x: 8, y: -4 } : { x: -7, y: -1 }, level === "details"),
  ];
  const hasError = findings.some(({ severity }) => severity === "error");
  const role = holdsOthers ? "container" : box.role;
  const attributes = {
    class: classes(
      "node",
      role,
      isComparison ? box.remark?.change : hueOf(box),
      box.isIdle && role === "step" && "idle",
      hasError && "faulty",
    ),
    "data-node": box.index,
    transform: `translate(${box.x} ${box.y})`,
  };
  return element("g", attributes, parts.join(""));
}

function drawDetails({ card, width, findings }: Box): string {
  return (
    textElement("text", { class: "title", x: PADDING, y: 21 }, card.title) +
    textElement("text", { class: "type", x: PADDING, y: 36 }, card.type) +
    card.rows.map((row, index) => drawRow(row, rowMiddle(card, index), width)).join("") +
    drawBadges(findings, { x: width - 8, y: -2 })
  );
}

/** In the overview wires come down through a container's title, so that is drawn over them. */
export function drawContainerTitle(box: Box): string {
  const attributes = { class: "label", "data-node": box.index, transform: `translate(${box.x} ${box.y})` };
  return element("g", attributes, drawTooltip(box.description, box) + drawTitleAlone(box, TITLE_PADDING));
}

function drawTitleAlone({ card, width, findings }: Box, x: number): string {
  const lines = titleLines(card.name, width);
  const first = (card.headerHeight - (lines.length - 1) * TITLE_LINE_HEIGHT) / 2 + 4;
  const spans = lines.map((line, index) => textElement("tspan", { x, y: first + index * TITLE_LINE_HEIGHT }, line));
  const serious = findings.filter((finding) => !isFaded(finding));
  return element("text", { class: "title" }, spans.join("")) + drawBadges(serious, { x: width + 6, y: -4 });
}

function headerPath(width: number, height: number): string {
  const corner = `A${RADIUS} ${RADIUS} 0 0 1`;
  return `M0 ${height}V${RADIUS}${corner} ${RADIUS} 0H${width - RADIUS}${corner} ${width} ${RADIUS}V${height}Z`;
}

function drawRow(row: Row, middle: number, width: number): string {
  const { input, output } = row;
  const y = middle + 4;
  const right = classes("row end", output ? output.state : "value");
  return (
    textElement("text", { class: classes("row", input?.state), x: PADDING, y }, leftOf(row)) +
    textElement("text", { class: right, x: width - PADDING, y }, rightOf(row)) +
    drawSocket(input, 0, middle) +
    drawSocket(output, width, middle)
  );
}

function drawSocket(socket: Socket | undefined, cx: number, cy: number): string {
  return socket ? element("circle", { class: `port ${socket.state}`, cx, cy, r: 4 }) : "";
}
