// The `yaml` package's reading of a text: its concrete syntax tree, and what it finds wrong.
import type { CST, ErrorCode, YAMLError } from "yaml";
import loadYaml from "yaml?lazy";
import { MAX_DEPTH, MAX_YAML_VALUES, tooDeep, tooManyValues } from "../limits";
import type { Span } from "../text-edits";
import { isOneLine, lineEndAt, skip, WHITE_SPACE } from "./lines";
import type { Fault, Faults } from "./messages";
import type { Reader } from "./readers";

export interface Tokens {
  document: CST.Document | undefined;
  comments: Span[];
}

/** With `isLenient`, the later lines of quotes and brackets may be indented less than the standard asks. */
export function tokenize(text: string, reader: Reader, faults: Faults, isLenient: boolean): Tokens {
  const { Parser, Composer, CST } = loadYaml();
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  const comments: Span[] = [];
  let [count, isScalar] = [0, false];
  for (const lexeme of lex(text, reader, isLenient)) {
    const span = { start: parser.offset, end: parser.offset + lexeme.length };
    if (!isScalar && lexeme.startsWith("#")) comments.push(span);
    if (!isScalar && reader.name === "pyyaml" && /^ *\t/.test(lexeme)) faults.add("tab", span);
    isScalar = lexeme === CST.SCALAR;
    for (const token of parser.next(lexeme)) tokens.push(token);
    // The stack also holds the document and a scalar.
    if (parser.stack.length > MAX_DEPTH + 2) throw tooDeep();
    if ((lexeme === ":" || lexeme === "-" || lexeme === ",") && ++count > MAX_YAML_VALUES)
      throw tooManyValues(MAX_YAML_VALUES);
  }
  tokens.push(...parser.end());

  // Only its errors are wanted, since it types scalars as neither application does.
  const [composed] = new Composer({ schema: "failsafe", uniqueKeys: false }).compose(tokens);
  for (const error of composed?.errors ?? []) report(text, error, faults);
  const [document, second] = tokens.filter((token) => token.type === "document");
  if (second) faults.add("secondDocument", { start: second.offset, end: second.offset + 3 });
  return { document, comments };
}

/** `null` is for what the applications accept, or what is found again with a better position. */
const FAULT_BY_WORDS: readonly [RegExp, Fault | null][] = [
  [/^Comments must be separated|^Missing closing ["']|must (?:be sufficiently indented and )?end with a [\]}]/, null],
  [/^Nested mappings/, "colonInValue"],
  [/^Unexpected block-seq-ind on same line/, "dashInValue"],
  [/^A block sequence may not be used as an implicit map key/, "dashInMap"],
  [/^Implicit (?:map )?keys/, "keyExpected"],
  [/^Missing , /, "commaExpected"],
  [/^Unexpected , /, "valueExpected"],
  [/^Block scalar header|^Not a YAML token/, "blockHeader"],
  [/^Block scalar/, "blockIndentation"],
  [/at node end/, "afterValue"],
  [/^Sequence item without|in YAML (?:stream|document)/, "indentation"],
];

const FAULT_BY_CODE: Partial<Record<ErrorCode, Fault | null>> = {
  ALIAS_PROPS: "properties",
  BAD_ALIAS: "unknownAlias",
  BAD_DQ_ESCAPE: null,
  BAD_INDENT: "indentation",
  BAD_SCALAR_START: "reserved",
  BLOCK_IN_FLOW: "commaExpected",
  MULTIPLE_ANCHORS: "properties",
  MULTIPLE_TAGS: "properties",
  TAB_AS_INDENT: "tab",
  TAG_RESOLVE_FAILED: "tag",
};

function report(text: string, { code, message, pos: [start, end] }: YAMLError, faults: Faults): void {
  const known = FAULT_BY_WORDS.find(([words]) => words.test(message));
  const fault = known ? known[1] : FAULT_BY_CODE[code];
  if (fault === null) return;
  // A key that is indented too far runs on from the value above it, and the two are taken for one key.
  const isKey = fault === "colonInValue" || fault === "keyExpected";
  const runsOn = isKey && text.endsWith(": ", start) && !isOneLine(text, { start, end: text.indexOf(":", start) });
  const next = runsOn ? skip(text, lineEndAt(text, start), WHITE_SPACE) : 0;
  if (runsOn) faults.add("indentation", { start: next, end: lineEndAt(text, next) });
  else faults.add(fault ?? "unexpected", { start, end });
}

const RELAXED = ["parseQuotedScalar", "parseFlowCollection"] as const;
/** The lexer's own members that `lex` relies on. */
type Internals = { indentNext: number } & Record<(typeof RELAXED)[number], () => Generator<string, unknown>>;

/**
 * The standard wants the later lines of a quoted string or of brackets indented. PyYAML takes them at any column, and
 * Symfony at that of their key, for which the lexer has no option.
 */
function lex(text: string, reader: Reader, isLenient: boolean): Iterable<string> {
  const lexer = new (loadYaml().Lexer)();
  const internals = lexer as unknown as Internals;
  for (const name of isLenient ? RELAXED : []) {
    const strict = internals[name].bind(lexer);
    internals[name] = function* () {
      const { indentNext } = internals;
      internals.indentNext = reader.name === "pyyaml" ? 0 : Math.max(indentNext - 1, 0);
      const state = yield* strict();
      internals.indentNext = indentNext;
      return state;
    };
  }
  return lexer.lex(forLexer(text, reader));
}

/** A text of the same length that the lexer cuts up as the application's library would the original. */
function forLexer(text: string, { name }: Reader): string {
  // It uses three control characters as marks.
  // eslint-disable-next-line no-control-regex
  const common = text.replace(/\r(?!\n)/g, "\n").replace(/[\x02\x18\x1f]|(?<!^)\uFEFF/g, "_");
  // PyYAML knows more line breaks. To Symfony, a dash after a key is text.
  return name === "pyyaml" ? common.replace(/[\x85\u2028\u2029]/g, "\n") : common.replace(/(: +)[-?](?!\S)/g, "$1_");
}
