// The faults in an expression that can be told for certain without parsing JavaScript.

export interface SyntaxFault {
  offset: number;
  /** What is wrong there, and what to do. */
  problem: string;
}

/** Most expressions only reach for a value, as in `$('Name').first().json['key']`, and this passes those at once. */
const PLAIN_ACCESS = /[\w$. ]*(?:(?:\((?:'[^'\\\n}]*')?\)|\[(?:\d+|'[^'\\\n}]*'|"[^"\\\n}]*")\])[\w$. ]*){0,9}\}\}/y;

/** The first fault between any `{{` and `}}`. */
export function findSyntaxFault(text: string): SyntaxFault | undefined {
  for (let open = findUnescaped(text, "{{", 0); open < text.length;) {
    PLAIN_ACCESS.lastIndex = open + 2;
    const isPlain = PLAIN_ACCESS.test(text);
    const close = isPlain ? PLAIN_ACCESS.lastIndex : findUnescaped(text, "}}", open + 2);
    const fault = isPlain ? undefined : faultBetween(text, open + 2, close);
    if (fault) return fault;
    open = findUnescaped(text, "{{", close);
  }
  return undefined;
}

/** The end of the text stands in for braces that are not there, as it does in n8n. */
function findUnescaped(text: string, braces: string, from: number): number {
  let offset = text.indexOf(braces, from);
  while (offset > 0 && text[offset - 1] === "\\") offset = text.indexOf(braces, offset + 2);
  return offset === -1 ? text.length : offset;
}

const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };
const ENDS_EARLY = 'The first "}}" ends an expression, so write "} }" inside one.';

function faultBetween(text: string, start: number, end: number): SyntaxFault | undefined {
  const opened: number[] = [];
  const ends: number[] = [];
  for (let offset = start; offset < end; offset++) {
    const character = text[offset]!;
    switch (character) {
      // What follows may be a comment, a pattern or a template string, in which anything goes.
      case "/":
      case "`":
      case "\\":
        return undefined;
      case "'":
      case '"': {
        const last = endOfString(text, offset, end);
        if (text[last] !== character) return strayQuote(text, ends) ?? unclosedString(offset, last === end);
        ends.push(last);
        offset = last;
        break;
      }
      case "(":
      case "[":
      case "{":
        opened.push(offset);
        break;
      case ")":
      case "]":
      case "}":
        if (CLOSERS[text[opened.pop() ?? -1] ?? ""] !== character)
          return { offset, problem: `This ${character} has no bracket to match it. Balance the brackets.` };
        break;
      case "‘":
      case "’":
      case "“":
      case "”":
        return { offset, problem: "This quote is curly. Use a straight one." };
      case "#":
        if (offset === start) return { offset, problem: "n8n has no blocks such as #each or #if. Write JavaScript." };
    }
  }
  const offset = opened.pop();
  if (offset === undefined) return undefined;
  return { offset, problem: `This bracket is not closed. ${text[offset] === "{" ? ENDS_EARLY : "Close it."}` };
}

/** The likely cause of an unclosed string. Alone it is no fault, since n8n's parser does without commas between arguments. */
function strayQuote(text: string, endsOfStrings: readonly number[]): SyntaxFault | undefined {
  const offset = endsOfStrings.find((each) => /[\p{L}\d]/u.test(text.charAt(each + 1)));
  return offset === undefined
    ? undefined
    : { offset, problem: "This quote ends the string. Put a backslash before it." };
}

function unclosedString(offset: number, reachesEnd: boolean): SyntaxFault {
  const problem = reachesEnd
    ? `This string is not closed. Close it. ${ENDS_EARLY}`
    : "This string is not closed on its line. Close it, or write the line break as \\n.";
  return { offset, problem };
}

/** The offset of its closing quote, or of the line break or `end` that comes first. */
function endOfString(text: string, start: number, end: number): number {
  for (let offset = start + 1; offset < end; offset++) {
    if (text[offset] === "\\") offset += text[offset + 1] === "\r" ? 2 : 1;
    else if (text[offset] === text[start] || text[offset] === "\n") return offset;
  }
  return end;
}
