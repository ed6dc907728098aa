// Folding long scalars where PyYAML does, so that the next export changes no line of them.
import { spaces } from "./lines";
import { type Context, continuationColumn } from "./scalars";

export const LINE_WIDTH = 80;

/** Folds the source of a string that begins at the column `start`, in a file that folds its strings. */
export function folded(source: string, start: number, context: Context): string {
  const { style, isFlow } = context;
  if (!style.folds || isFlow || source.startsWith("|") || start + source.length <= LINE_WIDTH) return source;
  const column = continuationColumn(context);
  const newLine = style.lineBreak + spaces(column);
  return (source.startsWith('"') ? foldEscaped : foldAtSpaces)(source, start, column, newLine);
}

const widthOf = (text: string): number => Array.from(text).length;

/** The first lone space beyond the width becomes a line break. */
function foldAtSpaces(source: string, start: number, column: number, newLine: string): string {
  let width = start;
  const isQuoted = source.startsWith("'");
  return source.replace(/[\r\n]+| +|[^ \r\n]+/g, (piece, at: number) => {
    const isInner = !isQuoted || (at > 1 && at < source.length - 2);
    const isBreak = piece === " " && isInner && width > LINE_WIDTH && !/[\r\n]/.test(source.charAt(at - 1));
    width = isBreak ? column : /^[\r\n]/.test(piece) ? 0 : width + widthOf(piece);
    return isBreak ? newLine : piece;
  });
}

/** In double quotes a line ends with a backslash: before a space, which is then escaped, or after an escape. */
function foldEscaped(source: string, start: number, column: number, newLine: string): string {
  const characters = source.slice(1, -1).match(/\\u[\dA-F]{4}|\\?[^]/gu) ?? [];
  const pieces = ['"'];
  let width = start + 1;
  const breakBefore = (next: string | undefined): void => {
    pieces.push(`\\${newLine}${next === " " ? "\\" : ""}`);
    width = column + Number(next === " ");
  };
  characters.forEach((character, index) => {
    const isInner = index > 0 && index < characters.length - 1;
    const isEscape = character.startsWith("\\");
    const mayBreak = character === " " || characters[index - 1]?.startsWith("\\");
    if (isInner && !isEscape && mayBreak && width > LINE_WIDTH) breakBefore(character);
    pieces.push(character);
    width += widthOf(character);
    if (isInner && isEscape && width - 1 > LINE_WIDTH) breakBefore(characters[index + 1]);
  });
  return `${pieces.join("")}"`;
}
