// jsonc-parser recovers from an error by skipping to the next comma or brace, however deep, and so misreads all that
// follows. So we first blank out malformed tokens, keeping offsets, and an error then costs only what it touches.
import { createScanner } from "jsonc-parser";
import { applyEdits, type Span, type TextEdit } from "../text-edits";

/** With more errors than this, a text is not half typed but something else. */
const MAX_PATCHES = 50;

const CLOSERS: Record<string, string | undefined> = { "{": "}", "[": "]" };
const TOKEN = /^(?:["{}[\]:,]|-?\d|(?:true|false|null)$)/;

interface Token extends Span {
  /** Its first character. */
  kind: string;
  startsLine: boolean;
  /** Of its line. */
  indent: number;
}

/** `isSelfContained`: it would be mended in the same way as a part of a text that is otherwise sound. */
export function mend(text: string): { mended: string; isSelfContained: boolean } {
  const { patches, surplus } = bracketPatches(text);
  // Indentation is believed only if it accounts for exactly the brackets that are missing or left over.
  const isExplained = patches.reduce((sum, patch) => sum + patch.text.length, 0) === Math.abs(surplus);
  const balanced = isExplained ? applyEdits(text, patches) : text;
  const members = memberPatches(balanced);
  return { mended: applyEdits(balanced, members ?? []), isSelfContained: surplus === 0 && members !== undefined };
}

/** Leaves out stray words, as the parser does. */
function* tokensOf(text: string): Generator<Token> {
  const scanner = createScanner(text, true);
  let [line, indent] = [-1, 0];
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const [start, end] = [scanner.getTokenOffset(), scanner.getPosition()];
    const startsLine = scanner.getTokenStartLine() !== line;
    if (startsLine) [line, indent] = [scanner.getTokenStartLine(), scanner.getTokenStartCharacter()];
    if (TOKEN.test(text.slice(start, end))) yield { start, end, kind: text[start]!, startsLine, indent };
  }
}

const isCloser = (kind: string): boolean => kind === "}" || kind === "]";
const blank = ({ start, end }: Span): TextEdit => ({ start, end, text: " ".repeat(end - start) });

/** A container ends, at the latest, before a line that is indented no further than its first. */
function bracketPatches(text: string): { patches: TextEdit[]; surplus: number } {
  const open: { closer: string; indent: number }[] = [];
  const patches: TextEdit[] = [];
  let surplus = 0;
  for (const token of tokensOf(text)) {
    const { start, kind, startsLine, indent } = token;
    const closer = CLOSERS[kind];
    surplus += closer ? 1 : isCloser(kind) ? -1 : 0;
    if (patches.length > MAX_PATCHES) continue;
    let missing = "";
    while (startsLine && kind !== "," && open.length > 1 && missing.length < indent) {
      const top = open.at(-1)!;
      if (top.indent < indent || (top.indent === indent && top.closer === kind)) break;
      missing += open.pop()!.closer;
    }
    if (missing) patches.push({ start: start - missing.length, end: start, text: missing });
    if (closer) open.push({ closer, indent });
    else if (isCloser(kind) && startsLine && indent > (open.at(-1)?.indent ?? 0)) patches.push(blank(token));
    else if (isCloser(kind)) open.pop();
  }
  return { patches: patches.length > MAX_PATCHES ? [] : patches, surplus };
}

/** Blanks whatever in an object is not a key, a colon and a value. Gives nothing if that is too much. */
function memberPatches(text: string): TextEdit[] | undefined {
  const open: { closer: string; keylessFrom?: number }[] = [];
  let patches: TextEdit[] = [];
  /** The tokens so far of the member that is being read. A string value waits here, since it may be the next key. */
  let member: Token[] = [];
  for (const token of tokensOf(text)) {
    const { start, end, kind } = token;
    const closer = CLOSERS[kind];
    const top = open.at(-1);
    if (member.length === 3 && kind === ":") patches.push(blank(member[0]!), blank(member[1]!));
    if (member.length === 1 && kind !== ":") patches.push(blank(member[0]!));
    if (member.length % 2 === 1) member = kind === ":" ? member.slice(-1) : [];

    const lacksKey = top?.closer === "}" && member.length === 0;
    if (kind === '"' ? top?.closer === "}" : kind === ":" && member.length === 1) {
      member.push(token);
    } else if (closer) {
      open.push({ closer, keylessFrom: lacksKey ? start : undefined });
      member = [];
    } else if (kind === top?.closer) {
      const { keylessFrom } = open.pop()!;
      if (keylessFrom !== undefined)
        patches = [...patches.filter((each) => each.start < keylessFrom), blank({ start: keylessFrom, end })];
      member = [];
    } else if (kind === ":" || isCloser(kind) || (lacksKey && kind !== ",")) {
      patches.push(blank(token));
    } else {
      member = [];
    }
    if (patches.length > MAX_PATCHES) return undefined;
  }
  return patches.sort((a, b) => a.start - b.start);
}
