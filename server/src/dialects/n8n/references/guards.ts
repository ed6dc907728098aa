// Which parts of a script or an expression a run may get past, even if they would throw.
import { lastAtOrBefore } from "../../../syntax/bisect";
import { oncePer } from "../../../util/once";
import { regionsOf } from "./regions";
import type { Text } from "./texts";

/** A `try` catches the error, and under a `condition` the code may never be evaluated. */
export type Guard = "try" | "condition" | undefined;

interface Stretch {
  start: number;
  guard: Guard;
}

/** `?.` and `.isExecuted` are no guards, since n8n throws as soon as it looks the name up. */
export function guardAt(text: Text, offset: number): Guard {
  const stretches = stretchesOf(text);
  return stretches[lastAtOrBefore(stretches, ({ start }) => start <= offset)]?.guard;
}

const stretchesOf = oncePer((text: Text) => (text.language === "python" ? inPython : inJavaScript)(bareCode(text)));

function within(outer: Guard, inner: Guard): Guard {
  return outer === "try" ? outer : (inner ?? outer);
}

/** The same length of text, with blanks for comments, quotes for strings, and a `;` after each expression of a template. */
function bareCode(text: Text): string {
  return regionsOf(text)
    .map(({ start, kind, closer }, index, regions) => {
      const part = text.text.slice(start, regions[index + 1]?.start);
      if (kind === "code") return part;
      if (kind === "comment") return part.replace(/[^\n]/g, " ");
      if (kind === "text") return ";".repeat(part.length);
      // The code between `${` and `}` is as if in brackets.
      const [first, last] = [part.startsWith("}") ? ")" : "", closer === "`" && part.endsWith("${") ? "(" : ""];
      return first + '"'.repeat(part.length - first.length - last.length) + last;
    })
    .join("");
}

/** What is known inside one pair of brackets. */
interface Frame {
  opener: string;
  outer: Guard;
  /** Of the rest of the statement, as after `else`. */
  statement?: Guard;
  /** Of the rest of the expression, as after `||`. */
  operand?: Guard;
}

const HEAD = String.raw`(?<![.\w$])(?:\$if|if|switch)\s*\(`;
const KEYWORD = String.raw`(?<![.\w$])(?:try(?=\s*\{)|else\b\s*|catch(?=\s*[({]))`;
/** A line break between two operands stands for a semicolon. */
const STATEMENT_END = String.raw`;|(?<=[\w)\]"])[^\S\n]*\n\s*(?=[\w$])`;
const TOKEN = new RegExp(String.raw`${HEAD}|${KEYWORD}|${STATEMENT_END}|&&|\|\||\?(?!\.)|[,()[\]{}]`, "g");

function inJavaScript(code: string): Stretch[] {
  const stretches: Stretch[] = [];
  const enclosing: Frame[] = [];
  let frame: Frame = { opener: "", outer: undefined };
  let headEnd = -1;
  const current = (): Guard => within(within(frame.outer, frame.statement), frame.operand);
  for (const { 0: token, index } of code.matchAll(TOKEN)) {
    if (/[([{]$/.test(token)) {
      enclosing.push(frame);
      frame = { opener: token, outer: current() };
    } else if (/^[)\]}]/.test(token)) {
      const { opener } = frame;
      frame = enclosing.pop() ?? frame;
      if (/^(?:if|switch)/.test(opener)) [frame.statement, headEnd] = ["condition", index + 1];
      else if (token === "}") frame.statement = undefined;
    } else if (token === ",") {
      // n8n rewrites `$if(test, a, b)` as `test ? a : b`.
      frame.operand = frame.opener.startsWith("$if") ? "condition" : undefined;
    } else if (/^[a-z]/.test(token)) {
      frame.statement = token === "try" ? "try" : "condition";
    } else if (/^[&|?]/.test(token)) {
      frame.operand = "condition";
    } else if (token === ";" || index !== headEnd) {
      frame.statement = frame.operand = undefined;
    }
    stretches.push({ start: index, guard: current() });
  }
  return stretches;
}

function inPython(code: string): Stretch[] {
  const stretches: Stretch[] = [];
  const blocks: { indent: number; guard: Guard }[] = [];
  for (const { 0: line, index: start } of code.matchAll(/.+/g)) {
    const indent = line.search(/\S/);
    if (indent === -1) continue;
    while ((blocks.at(-1)?.indent ?? -1) >= indent) blocks.pop();
    const outer = blocks.at(-1)?.guard;
    const [keyword] = /^(?:try|if|elif|else|except|case)\b/.exec(line.slice(indent)) ?? [];
    const inner = within(outer, keyword === "try" ? "try" : "condition");
    if (keyword) blocks.push({ indent, guard: inner });
    // The test of an `if` is evaluated, and so is what comes before `and` or `or`. In `a if b else c`, `a` may not be.
    const isWhole = keyword ? keyword !== "if" : /\bif\b/.test(line);
    const from = isWhole ? 0 : line.search(keyword ? /\b(?:and|or)\b|:/ : /\b(?:and|or)\b/);
    stretches.push({ start, guard: outer });
    if (from !== -1) stretches.push({ start: start + from, guard: inner });
  }
  return stretches;
}
