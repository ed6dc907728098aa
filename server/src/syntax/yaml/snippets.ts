// Writing what an editor suggests, at a cursor.
import type { Cursor, Insertion } from "../document";
import { escapeSnippet } from "../typing";
import type { JsonValue } from "../value";
import type { Typing } from "./cursor";
import { BLANKS, isOneLine, lineEndAt, lineStartAt, skip } from "./lines";
import type { ScalarKind } from "./node";
import { encode, spellString } from "./scalars";
import { decode } from "./strings";
import type { YamlTree } from "./tree";
import { type Spot, Writer } from "./writer";

export function cursorFor({ text, reader, style }: YamlTree, typing: Typing, offset: number): Cursor {
  const { container, step, token, collection, scalar, finished } = typing;
  // Editors put in the document's own line breaks.
  const writer = new Writer(reader, { ...style, lineBreak: "\n", usesBlocks: false, folds: false });
  const kind = (scalar?.node.kind ?? "plain") as ScalarKind;
  const whole = scalar ? decode(scalar.tree.text, scalar.node, reader) : "";
  const map = scalar?.tree.stringMapOf(scalar.node);
  const index = map?.indexAt(offset) ?? 0;
  const line = { start: lineStartAt(text, offset), end: lineEndAt(text, offset) };
  const span = { start: token.start, end: token.end };
  const spot: Spot = { indent: collection.column, isFlow: true };
  const context = writer.contextAt({ ...spot, isFlow: collection.isFlow }, step === undefined);

  /** Quotes that are there stay, and the cursor stays inside them, so that a snippet that is being filled in goes on. */
  function writeValue(value: JsonValue): Insertion | undefined {
    if (!isOneLine(text, token)) return undefined;
    const preferred = kind === "plain" ? undefined : kind;
    const isLine = typeof value === "string" && !value.includes("\n");
    const written = isLine ? spellString(value, context, preferred) : writer.value(value, spot).text;
    if (!preferred) return { span, text: written };
    const quote = text[token.start]!;
    if (!written.startsWith(quote)) return { span, text: written, filter: quote + written };
    const kept = Number(finished === text);
    return { span: { ...span, end: span.end - kept }, text: written.slice(0, written.length - kept), filter: written };
  }

  return {
    container,
    step,
    span,
    string: { text: whole, before: whole.slice(0, index), after: whole.slice(index), isBare: kind === "plain" },
    finishedText: () => finished,
    writeValue,
    writeKey: (key) => (typing.hasColon ? writeValue(key) : { span, text: `${spellString(key, context)}: ` }),

    writeSnippet(value) {
      if (collection.isFlow) return { span, ...withTabStops(writer.value(value, spot).text) };
      // Editors indent the later lines by as much as the first.
      const column = token.start - skip(text, line.start, BLANKS);
      return { span, ...withTabStops(writer.value(value, { indent: column - style.itemStep, within: "list" }).text) };
    },

    writeInString(inserted, start, end = whole.length) {
      const result = whole.slice(0, start) + inserted + whole.slice(end);
      const quoted = kind === "plain" && isOneLine(text, token) ? spellString(result, context, "plain") : result;
      if (quoted !== result) return { span, text: quoted, filter: result };
      const within = map?.spanOf(start, end) ?? span;
      const from = Math.max(Math.min(within.start, offset), line.start);
      const to = Math.min(Math.max(within.end, offset), line.end, token.end);
      return { span: { start: from, end: to }, text: encode(inserted, kind, 0, writer.style) };
    },
  };
}

/** A tab stop goes in each empty string. */
export function withTabStops(text: string): { text: string; snippet: string } {
  let stops = 0;
  const snippet = escapeSnippet(text).replace(
    /(?<=[:,-] |\[)(['"])\1(?=$|[,\]} ])/gm,
    (_, quote: string) => `${quote}$${++stops}${quote}`,
  );
  return { text, snippet };
}
