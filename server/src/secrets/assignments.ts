// Secrets that a name gives away inside a text: code, JSON, YAML, headers, commands, queries and connection strings.
// The text may be raw JSON, in which quotes are escaped, and may be broken. Every repetition is bounded.
import type { FoundSecret } from "./found";
import { namedSecret, type Spelling } from "./named-values";
import { LAST_WORDS, type SecretName, secretName } from "./names";

const QUOTE = String.raw`\\{0,7}["'\x60]`;
const GAP = String.raw`(?:\s|\\[nrt]){0,40}`;
/** The end of a name, with what must follow it. Searching for this alone is what keeps long scripts quick. */
const NAME_END = new RegExp(
  String.raw`(?:${LAST_WORDS})(?:_?\d{1,2}|_?value)?(?=${QUOTE}|[ \t]{0,9}[=:]|(?<=--[\w-]{3,60}) )`,
  "gi",
);
const NAME_START = /(?<=(?:^|[^\w-]|\\[nrt])([\w-]{1,60}?))/y;
/** An assignment with or without a type, or the second of two arguments. A comparison gives a secret away as well. */
const SEPARATOR = new RegExp(
  String.raw`(?:${QUOTE})?\]?[ \t]{0,9}(?:(?:: ?\w{1,20} ?)?(={1,3}>?|:=)|(:))[ \t]{0,9}(?:[rbf]?(${QUOTE}))?|${QUOTE},${GAP}(${QUOTE})| (${QUOTE})?`,
  "y",
);
const QUOTED = /[^\r\n]{0,4000}/y;
const BARE = /(?:(?:Bearer|Basic|Token|Bot) )?[^\s"'`\\<>]{1,4000}/iy;
const REST_OF_LINE = /[^\r\n"\\]{1,400}/y;
/** A call, an index or a member. */
const CODE = /^[A-Za-z_$][\w$]{0,60}(?:[([]|\.[A-Za-z_])|^[[{(|>!&*]/;
/** The functions whose second argument is the value of the first. */
const TAKES_PAIR = /(?:(?:getenv|environ\.get|setdefault|[hH]eader|headers\.\w{1,9})\(|--)\\*["'`]?$/;

export function assignedSecrets(text: string): FoundSecret[] {
  const found: FoundSecret[] = [];
  NAME_END.lastIndex = 0;
  for (let match; (match = NAME_END.exec(text));) {
    const end = match.index + match[0].length;
    NAME_START.lastIndex = end;
    const written = NAME_START.exec(text)?.[1] ?? "";
    const start = end - written.length;
    const name = secretName(written, /[?&]/.test(text[start - 1] ?? "") && text[end] === "=");
    if (!name) continue;
    const secret = valueAfter(text, name, start, end);
    found.push(...(secret ? [secret] : valuesInRow(text, name, start, end)));
    NAME_END.lastIndex = secret?.end ?? end;
  }
  return found;
}

function valueAfter(text: string, name: SecretName, start: number, end: number): FoundSecret | undefined {
  SEPARATOR.lastIndex = end;
  const [separator, equals, colon, ...quotes] = SEPARATOR.exec(text) ?? [];
  if (separator === undefined) return undefined;
  const before = text.slice(Math.max(start - 40, 0), start);
  if (!equals && !colon && !text.startsWith("--", start) && !TAKES_PAIR.test(before)) return undefined;
  const from = end + separator.length;
  const quote = quotes.find(Boolean);
  if (quote) return secretAt(name, from, quotedAt(text, from, quote), "quoted");

  // In a query or a connection string, no value is code.
  const isInList = separator === "=" && /[?&;] ?$/.test(before);
  const isLine = colon !== undefined && /(?:^|\n|\\n)[ \t-]*$/.test(before);
  const takesLine = name.kind === "cookie" || (isLine && name.kind === "password");
  const value = matchAt(takesLine ? REST_OF_LINE : BARE, text, from);
  const own = takesLine
    ? value.split("'")[0]!
    : value.split(before.endsWith("?") || before.endsWith("&") ? "&" : ";")[0]!;
  if (isInList) return secretAt(name, from, own, name.kind === "password" ? "quoted" : "bare");
  if (CODE.test(own) && !/^[\w-]{20,}\./.test(own)) return undefined;
  const secret = secretAt(name, from, own.replace(/[,.)\]}\s]{1,9}$/, ""), "bare");
  // With `=`, a plain word is a variable. In the middle of a line, it is prose.
  return secret?.isDoubtful && !isLine && !/\d/.test(own) ? undefined : secret;
}

const ROW_NAME = new RegExp(String.raw`\b(?:key|name|id|header|variable|[tT]ype)(?:${QUOTE})?:${GAP}(?:${QUOTE})?$`);
const OPENS_OBJECT = new RegExp(`${QUOTE}:${GAP}\\{`, "y");
const VALUE_KEY = new RegExp(String.raw`\bvalue(?:${QUOTE})?:[ \t]{0,9}(${QUOTE})?`, "g");
/** Where one row ends and the next begins, in JSON and in YAML. */
const ROW_END = /[{}]|\n *-\s/;
const MAX_ROW_LENGTH = 1000;
const MAX_ROW_VALUES = 3;

/** For a name that is itself a value, as in `{"name": "api_key", "value": "…"}`. A conflict gives a row two values. */
function valuesInRow(text: string, name: SecretName, start: number, end: number): FoundSecret[] {
  const opening = matchAt(OPENS_OBJECT, text, end);
  if (!opening && !ROW_NAME.test(text.slice(Math.max(start - 60, 0), start))) return [];
  const after = end + opening.length;
  const head = opening
    ? ""
    : text
        .slice(Math.max(start - MAX_ROW_LENGTH, 0), end)
        .split(ROW_END)
        .at(-1)!;
  const row = head + text.slice(after, after + MAX_ROW_LENGTH).split(ROW_END, 1)[0]!;
  return Array.from(row.matchAll(VALUE_KEY))
    .slice(0, MAX_ROW_VALUES)
    .flatMap(({ 0: key, 1: quote, index }) => {
      const from = after - head.length + index + key.length;
      const value = quote ? quotedAt(text, from, quote) : matchAt(BARE, text, from).replace(/,$/, "");
      return (!quote && CODE.test(value) ? undefined : secretAt(name, from, value, quote ? "quoted" : "bare")) ?? [];
    });
}

function matchAt(pattern: RegExp, text: string, index: number): string {
  pattern.lastIndex = index;
  return pattern.exec(text)?.[0] ?? "";
}

/** Up to the closing quote, or to the end of the line if that is missing. */
function quotedAt(text: string, from: number, quote: string): string {
  const line = matchAt(QUOTED, text, from);
  let close = line.indexOf(quote);
  while (close > 0 && line[close - 1] === "\\" && line[close - 2] !== "\\") close = line.indexOf(quote, close + 1);
  return close === -1 ? line : line.slice(0, close);
}

function secretAt(name: SecretName, from: number, value: string, spelling: Spelling): FoundSecret | undefined {
  const found = namedSecret(name, value, spelling);
  return found && { ...found, start: from + found.start, end: from + found.end };
}
