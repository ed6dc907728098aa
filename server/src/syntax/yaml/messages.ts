// None of these quotes the text, which could be a secret.
import type { ParseError } from "../document";
import type { Span } from "../text-edits";
import { BLANKS, lineEndAt, lineStartAt, skip } from "./lines";

const MESSAGES = {
  empty: "The file is empty.",
  conflict: "This is a merge conflict marker. Resolve the conflict.",
  fence: "This is a Markdown code fence. Remove it.",
  tab: "A tab is not allowed here. Use spaces.",
  noBreakSpace: "This is a no-break space, as in text that was copied from a web page. Use an ordinary one.",
  unprintable: "This control character is not allowed in YAML. Remove it, or escape it inside double quotes.",
  secondDocument:
    'A second document begins here, and the application reads only files that hold one. Remove the "---".',
  indentation: "This line is not indented like the entries around it.",
  keyExpected: 'Expected a key with a colon and a space after it, as in "name: value".',
  dashInMap: "A list item cannot stand among the keys of a map. Check its indentation.",
  colonInValue: 'A value with ": " in it needs quotes. A nested key goes on a line of its own.',
  dashInValue: "A list cannot begin on the line of its key. Move it to the next line, or quote the text.",
  afterValue: "Expected the line to end after the value. To make this a part of it, quote the whole value.",
  reserved: "A value that begins with this character needs quotes.",
  questionInFlow: 'Inside brackets, a value with "?" in it needs quotes.',
  unclosedQuote: "This string is never closed. Add the quote, or indent the lines that belong to it.",
  escape: "This string has an invalid escape. Write a backslash as \\\\, or use single quotes.",
  blockHeader: 'Text after "|" or ">" begins on the next line. If the sign is a part of the value, quote the value.',
  blockIndentation: "This line is indented less than the first line of its text.",
  unclosedMap: 'This "{" is never closed. If it begins a text, quote the text.',
  unclosedList: 'This "[" is never closed. If it begins a text, quote the text.',
  commaExpected: "Expected a comma before this.",
  valueExpected: "Expected a value.",
  collectionAsKey: 'A map or a list cannot be a key. A text that begins with "{{" or "[" needs quotes.',
  explicitKey: 'The application does not read keys that are marked with "?".',
  keyType: "This key is not read as text, so the application refuses it. Quote it.",
  repeatedKey: "This key is in its map twice, so the application refuses the file. Remove one of them.",
  properties: 'An anchor or a tag cannot stand here. A text that begins with "&" or "!" needs quotes.',
  repeatedAnchor: "An earlier anchor has this name. Rename one of them.",
  unknownAlias: 'No finished value above has this anchor. A text that begins with "*" needs quotes.',
  merge: 'The key "<<" takes a map or a list of maps.',
  tag: 'The application cannot read the value with this tag. A text that begins with "!" needs quotes.',
  unreadable: "The application cannot read this value without quotes.",
  unexpected: "This is not valid YAML here. If it is a part of a text, quote the text.",
};

export type Fault = keyof typeof MESSAGES;

type Found = Span & { fault: Fault };

/** One error can upset everything after it. */
const MAX_ERRORS = 20;

/** Collects the syntax errors of a text, in any order. */
export class Faults {
  isUnclosed = false;
  private readonly found: Found[] = [];

  constructor(private readonly text: string) {}

  add(fault: Fault, { start, end }: Span): void {
    this.isUnclosed ||= fault.startsWith("unclosed");
    this.found.push({ fault, start, end });
  }

  /** The first few. A line that is not YAML at all comes before them, since it is the cause of the rest. */
  inOrder(): ParseError[] {
    const foreign = this.found.length > 0 && /^(?:(<{7}|={7}|>{7})(?!\S)|```)/m.exec(this.text);
    const first = this.found
      .sort((a, b) => a.start - b.start || rankOf(a.fault) - rankOf(b.fault))
      .slice(0, MAX_ERRORS);
    if (foreign) {
      const { index, 0: marker, 1: isConflict } = foreign;
      first.unshift({ fault: isConflict ? "conflict" : "fence", start: index, end: index + marker.length });
    }
    return first.map((each) => this.errorFor(each));
  }

  /** Only the first line of a span is marked. */
  private errorFor({ fault, start, end }: Found): ParseError {
    const { text } = this;
    const from = fault === "indentation" ? skip(text, start, BLANKS) : Math.min(start, text.length);
    const line = { start: lineStartAt(text, from), end: lineEndAt(text, from) };
    const pasted = text.slice(line.start, line.end).search(/\u00a0(?<=(?:^ *|[:-])\u00a0)/);
    if (pasted !== -1)
      return { start: line.start + pasted, end: line.start + pasted + 1, message: MESSAGES.noBreakSpace };
    return { start: from, end: Math.min(Math.max(end, from + 1), line.end), message: MESSAGES[fault] };
  }
}

/** Of two faults at one place, the vaguer comes second. */
function rankOf(fault: Fault): number {
  return ["indentation", "keyExpected", "unexpected"].indexOf(fault);
}
