// Tells code from the comments, strings and text around it. It is no parser, and copes with any text in one pass.
import { lastAtOrBefore } from "../../../syntax/bisect";
import { oncePer } from "../../../util/once";
import type { Text } from "./texts";

export interface Region {
  start: number;
  /** `text` is outside the braces of a template. */
  kind: "code" | "comment" | "string" | "text";
  /** What would end a string or a block comment. */
  closer?: string;
}

export const regionsOf = oncePer(({ text, language }: Text): readonly Region[] => {
  if (language === "javascript" || language === "python") return codeRegions(text, 0, language === "python");
  const regions: Region[] = [{ start: 0, kind: "text" }];
  const braces = /(?<!\\)\{\{/g;
  const closing = /(?<!\\)\}\}|$/g;
  for (let open = braces.exec(text); open; open = braces.exec(text)) {
    const start = (closing.lastIndex = open.index + 2);
    const end = (braces.lastIndex = closing.exec(text)!.index);
    for (const region of codeRegions(text.slice(start, end), start, false)) regions.push(region);
    regions.push({ start: end, kind: "text" });
  }
  return regions;
});

export function regionAt(text: Text, offset: number): Region {
  const regions = regionsOf(text);
  return regions[lastAtOrBefore(regions, ({ start }) => start <= offset)]!;
}

const JAVASCRIPT_TOKEN = /\/[/*]?|['"`{}]/g;
const PYTHON_TOKEN = /#|'''|"""|['"]/g;
const CLOSERS: Record<string, string> = { "//": "\n", "#": "\n", "/*": "*/" };
/** After these, a slash begins a regular expression and is no division. */
const BEFORE_PATTERN = /(?:^|[(,=:[!&|?{};>]|\breturn)\s*$/;

function codeRegions(code: string, base: number, isPython: boolean): Region[] {
  const regions: Region[] = [{ start: base, kind: "code" }];
  const tokens = new RegExp(isPython ? PYTHON_TOKEN : JAVASCRIPT_TOKEN);
  /** For each open brace, whether it is the `${` of a template string. */
  const braces: boolean[] = [];
  const resume = (offset: number): void => {
    tokens.lastIndex = offset;
    regions.push({ start: base + offset, kind: "code" });
  };
  for (let match = tokens.exec(code); match; match = tokens.exec(code)) {
    const [{ index }, token, after] = [match, match[0], tokens.lastIndex];
    if (token === "{") {
      braces.push(false);
    } else if (Object.hasOwn(CLOSERS, token)) {
      const closer = CLOSERS[token]!;
      regions.push({ start: base + index, kind: "comment", closer });
      const end = code.indexOf(closer, after);
      resume(end === -1 ? code.length : end + closer.length);
    } else if (
      token === "}" ? braces.pop() : token !== "/" || BEFORE_PATTERN.test(code.slice(Math.max(index - 40, 0), index))
    ) {
      const closer = token === "}" ? "`" : token;
      regions.push({ start: base + index, kind: "string", closer });
      const end = endOfString(code, after, closer);
      if (closer === "`" && code[end - 1] === "{") braces.push(true);
      resume(end);
    }
  }
  return regions;
}

/** The offset after its closer, or after the `${` that interrupts it. One that is left open ends with its line. */
function endOfString(code: string, start: number, closer: string): number {
  const spansLines = closer === "`" || closer.length > 1;
  let isInClass = false;
  for (let offset = start; offset < code.length; offset++) {
    const character = code[offset];
    if (character === "\\") offset++;
    else if (character === "\n" && !spansLines) return offset;
    else if (closer === "/" && (character === "[" || character === "]")) isInClass = character === "[";
    else if (!isInClass && code.startsWith(closer, offset)) return offset + closer.length;
    else if (closer === "`" && code.startsWith("${", offset)) return offset + 2;
  }
  return code.length;
}
