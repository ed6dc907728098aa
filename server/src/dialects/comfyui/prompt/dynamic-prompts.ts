import { pick, type Random } from "../../../util/random";

/** Drops comments, and replaces each `{a|b}` with one of its alternatives. */
export function resolveDynamicPrompt(text: string, random: Random): string {
  /** For each open group, the text before it and its finished alternatives. */
  const open: { before: string; alternatives: string[] }[] = [];
  let current = "";
  const close = (): void => {
    const { before, alternatives } = open.pop()!;
    alternatives.push(current);
    current = before + pick(random, alternatives);
  };

  for (const [token] of withoutComments(text).matchAll(/\\[^]?|[{|}]|[^\\{|}]+/g)) {
    const group = open.at(-1);
    if (token === "{") {
      open.push({ before: current, alternatives: [] });
      current = "";
    } else if (token === "|" && group) {
      group.alternatives.push(current);
      current = "";
    } else if (token === "}" && group) {
      close();
    } else {
      current += /^\\[{|}]/.test(token) ? token[1] : token;
    }
  }
  while (open.length > 0) close();
  return current;
}

/** A block comment that is never closed is text. Searching for its end each time would be quadratic. */
function withoutComments(text: string): string {
  const lastEnd = text.lastIndexOf("*/");
  const opener = /\/\/.*|\/\*/g;
  let kept = "";
  let from = 0;
  for (let found = opener.exec(text); found; found = opener.exec(text)) {
    if (found[0] === "/*") {
      if (lastEnd < opener.lastIndex) continue;
      opener.lastIndex = text.indexOf("*/", opener.lastIndex) + 2;
    }
    kept += text.slice(from, found.index);
    from = opener.lastIndex;
  }
  return kept + text.slice(from);
}
