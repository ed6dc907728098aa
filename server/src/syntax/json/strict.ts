import { createScanner, SyntaxKind, visit } from "jsonc-parser";
import { contentStart } from "../lines";
import type { Span } from "../text-edits";

/** Drops what only lenient readers accept: a byte order mark, comments and trailing commas. The layout stays. */
export function toStrictJson(source: string): string {
  const text = source.slice(contentStart(source));
  const scanner = createScanner(text);
  const tokens: string[] = [];
  let lastComma = -1;
  for (let kind = scanner.scan(); kind !== SyntaxKind.EOF; kind = scanner.scan()) {
    if (kind === SyntaxKind.LineCommentTrivia || kind === SyntaxKind.BlockCommentTrivia) continue;
    const isClosing = kind === SyntaxKind.CloseBraceToken || kind === SyntaxKind.CloseBracketToken;
    if (isClosing && lastComma !== -1) tokens[lastComma] = "";
    if (kind === SyntaxKind.CommaToken) lastComma = tokens.length;
    else if (kind !== SyntaxKind.Trivia && kind !== SyntaxKind.LineBreakTrivia) lastComma = -1;
    tokens.push(text.slice(scanner.getTokenOffset(), scanner.getPosition()));
  }
  return tokens.join("");
}

export function commentsIn(text: string): Span[] {
  const comments: Span[] = [];
  visit(text, { onComment: (start, length) => void comments.push({ start, end: start + length }) });
  return comments;
}
