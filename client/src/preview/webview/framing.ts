// How a picture is first shown in a given room.
import type { Picture } from "../../../../server/src/lsp/protocol";
import type { Box, Level, Pose, Room } from "../messages";

const MAX_FITTED_SCALE = 1.15;

export function sheetOf(picture: Picture, level: Level): Picture | Picture["overview"] {
  return level === "details" ? picture : picture.overview;
}

export function boxesOf(picture: Picture, level: Level): Box[] {
  return level === "details" ? picture.nodes.map(({ box }) => box) : picture.overview.boxes;
}

export function fittingScale(sheet: Room, room: Room): number {
  return Math.min(room.width / sheet.width, room.height / sheet.height, MAX_FITTED_SCALE);
}

/** The details if all of them can be read at once, and otherwise the titles alone. */
export function openingLevel(picture: Picture, room: Room): Level {
  return fittingScale(picture, room) >= picture.leastScale ? "details" : "overview";
}

/** The whole sheet, however small that makes it. */
export function wholePose(picture: Picture, level: Level, room: Room): Pose {
  const sheet = sheetOf(picture, level);
  const scale = fittingScale(sheet, room);
  return { level, scale, x: (room.width - sheet.width * scale) / 2, y: (room.height - sheet.height * scale) / 2 };
}

/** As much of the sheet as can be read at once, around a node or else from the start. */
export function readablePose(picture: Picture, level: Level, room: Room, node?: number): Pose {
  const sheet = sheetOf(picture, level);
  const whole = wholePose(picture, level, room);
  if (whole.scale >= sheet.leastScale) return whole;
  const scale = Math.max(Math.min(room.width / sheet.width, 1), sheet.leastScale);
  const boxes = boxesOf(picture, level);
  // A corner of the sheet may be empty.
  const first = boxes.reduce<Box | undefined>(
    (best, box) => (best && best.x + best.y <= box.x + box.y ? best : box),
    undefined,
  );
  const { x = 0, y = 0, width = 0, height = 0 } = boxes[node ?? -1] ?? first ?? {};
  const offset = (middle: number, length: number, available: number): number => {
    const spare = available - length * scale;
    return spare >= 0 ? spare / 2 : Math.max(Math.min(available / 2 - middle * scale, 0), spare);
  };
  return {
    level,
    scale,
    x: offset(x + Math.min(width, room.width) / 2, sheet.width, room.width),
    y: offset(y + Math.min(height, room.height) / 2, sheet.height, room.height),
  };
}
