import { FONT } from "./card";

const LIGHT = {
  canvas: "#f6f8fa",
  card: "#ffffff",
  border: "#c5cdd6",
  text: "#1f2328",
  muted: "#59636e",
  error: "#cf222e",
  warning: "#9a6700",
  info: "#0969da",
  added: "#1a7f37",
  removed: "#cf222e",
  changed: "#9a6700",
  // No red or yellow among the hues: those mean findings.
  hue0: "#2f7de1",
  hue1: "#1a9850",
  hue2: "#8957e5",
  hue3: "#0e9aa7",
  hue4: "#c2479b",
  hue5: "#6d9412",
};

type Palette = typeof LIGHT;

const DARK: Palette = {
  canvas: "#14181e",
  card: "#20262e",
  border: "#414a55",
  text: "#e6edf3",
  muted: "#9ea8b3",
  error: "#ff6b63",
  warning: "#e3b341",
  info: "#58a6ff",
  added: "#56d364",
  removed: "#ff7b72",
  changed: "#e3b341",
  hue0: "#58a6ff",
  hue1: "#56c980",
  hue2: "#b48cff",
  hue3: "#39c5cf",
  hue4: "#ee82c3",
  hue5: "#a9cf54",
};

const HUES = ["hue0", "hue1", "hue2", "hue3", "hue4", "hue5"] as const;
export const HUE_COUNT = HUES.length;

const SHAPES = `
.flow { font-family: -apple-system, BlinkMacSystemFont, "Segoe UI", Helvetica, Arial, sans-serif; }
.title, .heading { font-size: ${FONT.title}px; font-weight: 600; }
.overview .title { font-size: ${FONT.overview}px; text-anchor: middle; }
.overview .label .title { text-anchor: start; paint-order: stroke; stroke-width: 4; stroke-linejoin: round; }
.overview .note .title { font-style: italic; font-weight: 400; }
.overview .container > .header { fill-opacity: 0; }
.overview .line { stroke-width: 1.25; }
.type { font-size: ${FONT.type}px; }
.row { font-size: ${FONT.row}px; }
.end { text-anchor: end; }
.header { fill-opacity: 0.2; }
.outline, .line, .reach { fill: none; }
.container .card { fill-opacity: 0.4; }
.container .header { fill-opacity: 0.12; }
.frame { fill-opacity: 0.3; }
.note .header { fill-opacity: 0.1; }
.missing .header { fill-opacity: 0.1; }
.node.idle .header { fill-opacity: 0.06; }
.node.idle > text { fill-opacity: 0.6; }
.missing .outline, .node.idle .outline, .dangling .line, .frame { stroke-dasharray: 6 4; }
.serves .line { stroke-dasharray: 5 3; }
.inert .line { stroke-dasharray: 2 4; }
.port, .faulty .outline { stroke-width: 1.5; }
.line { stroke-width: 1.75; }
.added .outline, .added .line, .overview .added .line, .changed .outline, .changed .line { stroke-width: 3; }
.changed .outline, .changed .line { stroke-dasharray: 12 3 2 3; }
.removed .outline, .removed .line { stroke-width: 2; stroke-dasharray: 5 4; }
.removed .title { text-decoration: line-through; }
.caption { white-space: pre; }
.reach { stroke-width: 12; pointer-events: stroke; }
.badge text { font-size: 11px; font-weight: 700; text-anchor: middle; }`;

function colours(palette: Palette): string {
  const { canvas, card, border, text, muted, error, warning, info } = palette;
  const hues = HUES.map(
    (hue) => `
.${hue} .header, .${hue} .arrow, .${hue} .port.wired { fill: ${palette[hue]}; }
.${hue} .line, .${hue} .port { stroke: ${palette[hue]}; }`,
  );
  const changes = (["added", "removed", "changed"] as const).map(
    (change) => `
.${change} .header, .${change} .arrow, .badge.${change} rect { fill: ${palette[change]}; }
.${change} .outline, .${change} .line { stroke: ${palette[change]}; }`,
  );
  return `
.canvas, .badge text { fill: ${canvas}; }
.card, .frame, .port { fill: ${card}; }
.card, .outline, .frame { stroke: ${border}; }
.type, .row, .heading, .header, .arrow, .port.wired { fill: ${muted}; }
.title, .row.value, .row.wired { fill: ${text}; }
.label .title { stroke: ${canvas}; }
.line, .port { stroke: ${muted}; }${hues.join("")}
.note .header, .warning rect { fill: ${warning}; }
.faded rect { fill: ${card}; stroke: ${border}; }
.badge.faded text { fill: ${muted}; }
.info rect { fill: ${info}; }
.error rect, .missing .header, .missing .type, .faulty .arrow, .row.unknown { fill: ${error}; }
.faulty .outline, .missing .outline, .faulty .line, .node .port.unknown { stroke: ${error}; }${changes.join("")}`;
}

/** Colours are written out, because most programs that turn SVG into pixels know no CSS variables. */
export const STANDALONE_STYLES = `${SHAPES}${colours(LIGHT)}\n@media (prefers-color-scheme: dark) {${colours(DARK)}\n}\n`;

/** The page's variable for each colour, or else the light or dark palette's. */
const VARIABLES = Object.fromEntries(
  Object.entries(LIGHT).map(([name, light]) => [
    name,
    `var(--flow-${name}, light-dark(${light}, ${DARK[name as keyof Palette]}))`,
  ]),
) as Palette;

export const PREVIEW_STYLES = SHAPES + colours(VARIABLES);
