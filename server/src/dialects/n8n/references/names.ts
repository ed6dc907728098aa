// Finding the names of nodes in a text, and spelling a name for its place there.
import { regionAt } from "./regions";
import type { Text } from "./texts";

export interface WrittenName {
  name: string;
  /** Where the accessor begins, such as the `$` of `$('Name')`. */
  offset: number;
  /** Of the name between its quotes. For `$node.Name`, of the name with its dot. */
  start: number;
  end: number;
  quote?: string;
}

/** Python has `_` wherever JavaScript has `$`. The sign comes before the look behind it, which makes the search faster. */
function signSource(language: Text["language"]): string {
  return String.raw`${language === "python" ? "_" : "\\$"}(?<![\w$].)`;
}

const OPENING = String.raw`(?:(?:items)?\(|node(?:\?\.)?\[)\s{0,100}`;

/** What comes before the quoted name. */
export function accessorSource(language: Text["language"]): string {
  return signSource(language) + OPENING;
}

/** No name is this long, and the limit keeps the search linear. */
export const MAX_NAME_LENGTH = 400;
const IDENTIFIER = String.raw`[\p{L}_$][\p{L}\p{N}_$]*`;

function patternFor(language: Text["language"]): RegExp {
  const quoted = String.raw`(['"\x60])((?:\\.|(?!\1)[^\\\n]){1,${MAX_NAME_LENGTH}})\1(?=\s{0,100}[,)\]])`;
  const dotted = String.raw`node(\??\.)(${IDENTIFIER})`;
  return new RegExp(`${signSource(language)}(?:${OPENING}${quoted}|${dotted})`, "gu");
}

const [JAVASCRIPT, PYTHON] = [patternFor("javascript"), patternFor("python")];

/** All that look like references, wherever they stand. A computed name is not one. */
export function namesIn({ text, language }: Text): WrittenName[] {
  const names: WrittenName[] = [];
  const pattern = language === "python" ? PYTHON : JAVASCRIPT;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [, quote, written = "", dot, identifier] = match;
    const [offset, end] = [match.index, pattern.lastIndex];
    if (identifier !== undefined) {
      // `$node.hasOwnProperty(…)` and the like are calls.
      if (text[end] !== "(")
        names.push({ name: identifier, offset, start: end - identifier.length - dot!.length, end });
    } else if (quote !== "`" || !/(?<!\\)\$\{/.test(written)) {
      names.push({ name: unescaped(written), offset, start: end - 1 - written.length, end: end - 1, quote });
    }
  }
  return names;
}

const ESCAPE = /\\(?:u\{(\p{AHex}{1,5})\}|u(\p{AHex}{4})|x(\p{AHex}{2})|(.))/gu;
const CONTROLS: Record<string, string | undefined> = { n: "\n", r: "\r", t: "\t" };

function unescaped(written: string): string {
  if (!written.includes("\\")) return written;
  return written.replace(ESCAPE, (_, long?: string, short?: string, byte?: string, character: string = "") => {
    const digits = long ?? short ?? byte;
    return digits === undefined ? (CONTROLS[character] ?? character) : String.fromCodePoint(parseInt(digits, 16));
  });
}

const WHOLE_IDENTIFIER = new RegExp(`^${IDENTIFIER}$`, "u");

/** Escapes whatever would end the name's own string, or the string, comment or braces that it stands in. */
export function spell(
  text: Text,
  { offset, start, quote }: Pick<WrittenName, "offset" | "start" | "quote">,
  name: string,
): string {
  const { closer = "" } = regionAt(text, offset);
  if (quote === undefined) {
    const dot = text.text.startsWith("?.", start) ? "?." : ".";
    if (WHOLE_IDENTIFIER.test(name)) return dot + name;
    const own = closer.startsWith('"') ? "'" : '"';
    return `${dot === "." ? "" : dot}[${own}${spell(text, { offset, start, quote: own }, name)}${own}]`;
  }
  const isInBraces = text.language === "template" || text.language === "plain";
  return name.replace(/[\\'"`{}/]/g, (character, index: number) => {
    const pair = name.slice(Math.max(index - 1, 0), index + 1);
    const ends = character === "\\" || character === quote || character === closer[0] || pair === closer;
    const opens = pair === "${" && (quote === "`" || closer === "`");
    return ends || opens || (isInBraces && (pair === "{{" || pair === "}}")) ? `\\${character}` : character;
  });
}
