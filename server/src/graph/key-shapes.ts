import type { Span } from "../json/edits";

/** Credentials whose issuers give them a recognisable shape. Every repetition is bounded, so no input is slow. */
const KEY_SHAPES: readonly (readonly [name: string, pattern: string])[] = [
  ["an API key", String.raw`sk-(?:[a-z]{2,8}\d{0,2}-){0,3}[\w-]{20,400}`],
  ["a Stripe key", String.raw`[sr]k_(?:live|test)_[A-Za-z0-9]{16,200}`],
  ["a GitHub token", String.raw`gh[pousr]_[A-Za-z0-9]{30,255}|github_pat_\w{40,255}`],
  ["a GitLab token", String.raw`glpat-[\w-]{20,100}`],
  ["an AWS access key", String.raw`A[KS]IA[0-9A-Z]{16}(?![0-9A-Za-z+/])`],
  ["a Google API key", String.raw`AIza[\w-]{35}(?![\w+/-])`],
  ["a Slack token", String.raw`xox[abprs]-[A-Za-z0-9-]{20,200}`],
  ["a Hugging Face token", String.raw`hf_[A-Za-z0-9]{30,100}`],
  ["a Groq key", String.raw`gsk_[A-Za-z0-9]{40,100}`],
  ["a Tavily key", String.raw`tvly-(?:dev-|prod-)?[A-Za-z0-9]{20,100}`],
  ["a Telegram bot token", String.raw`:AA[\w-]{30,40}`],
  ["a signed token", String.raw`eyJ[\w-]{10,400}\.eyJ[\w-]{10,4000}\.[\w-]{20,1000}`],
  ["a private key", String.raw`ed25519-priv-0x[0-9a-fA-F]{64}`],
  ["a private key", String.raw`(?:0x)?[0-9a-fA-F]{64}(?!\w)`],
];

const ANY_SHAPE = new RegExp(KEY_SHAPES.map(([, pattern]) => `(${pattern})`).join("|"), "y");
const PEM =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?=[^"]{0,200}?[A-Za-z0-9+/]{20})(?:[\w+/=:,\\ \r\n]|-(?!-)){20,8000}/y;
const URL_PASSWORD = /:\/\/[\w.%+-]{0,100}:([^\s"'\\/@[\]{}]{4,200})@[\w[]/y;
const STAND_IN_PASSWORD = /^(?:my|your|the)?[_-]?(?:pass(?:w(?:or)?d)?|pwd|secret|token|key)$/i;

/** No key is shorter, and each is one unbroken word of these characters. */
const MIN_KEY_LENGTH = 20;
const IN_WORD = Uint8Array.from({ length: 128 }, (_, code) => Number(/[\w.:+/-]/.test(String.fromCharCode(code))));

export interface FoundKey extends Span {
  /** "an API key". */
  kind: string;
}

/** The keys in a text, raw JSON or decoded. */
export function findKeys(text: string): FoundKey[] {
  const keys: FoundKey[] = [];
  // Running the pattern over a whole file takes longer than parsing it. A long word cannot hide between these probes.
  for (let probe = MIN_KEY_LENGTH - 1; probe < text.length; probe += MIN_KEY_LENGTH) {
    if (!inWord(text, probe)) continue;
    let start = probe;
    while (inWord(text, start - 1)) start--;
    while (inWord(text, probe)) probe++;
    for (let at = start; at <= probe - MIN_KEY_LENGTH; at++) {
      if (at > start && !mayBeginKey(text, at)) continue;
      ANY_SHAPE.lastIndex = at;
      const match = ANY_SHAPE.exec(text);
      if (!match || !isRealKey(text.slice(Math.max(at - 40, 0), at), match[0])) continue;
      keys.push({ start: at, end: at + match[0].length, kind: KEY_SHAPES[match.lastIndexOf(match[0]) - 1]![0] });
      at += match[0].length - 1;
    }
  }
  for (let start = text.indexOf("-----BEGIN "); start !== -1; start = text.indexOf("-----BEGIN ", start + 1)) {
    PEM.lastIndex = start;
    if (PEM.test(text)) keys.push({ start, end: PEM.lastIndex, kind: "a private key" });
  }
  for (let at = text.indexOf("://"); at !== -1; at = text.indexOf("://", at + 1)) {
    URL_PASSWORD.lastIndex = at;
    const match = URL_PASSWORD.exec(text);
    if (!match || isPlaceholder(match[1]!) || STAND_IN_PASSWORD.test(match[1]!)) continue;
    const end = at + match[0].length - "@h".length;
    const isKey = findKeys(match[1]!).length > 0;
    if (!isKey) keys.push({ start: end - match[1]!.length, end, kind: "a password in an address" });
  }
  return keys.sort((a, b) => a.start - b.start);
}

function inWord(text: string, offset: number): boolean {
  return IN_WORD[text.charCodeAt(offset) | 0] === 1;
}

/** Inside a word, a key begins only at punctuation, or in raw JSON after the letter of an escape such as `\n`. */
function mayBeginKey(text: string, offset: number): boolean {
  const previous = text[offset - 1];
  return previous === "." || previous === "/" || previous === ":" || text[offset] === ":" || text[offset - 2] === "\\";
}

/** As opposed to an ordinary word, or a placeholder. */
function isRealKey(before: string, found: string): boolean {
  // Addresses and hashes look the same as a wallet's key, so only the name before it can tell.
  if (/^(?:0x)?[0-9a-f]{64}$/i.test(found))
    return /[1-9a-f]/i.test(found) && /(?:priv(?:ate)?|secret|signing)[_ -]?key[\s\\"'=:(]{1,12}$/i.test(before);
  const hasBotId = !found.startsWith(":") || /\d{8}$/.test(before);
  const looksDrawn = /\d/.test(found) || (/[A-Z].*[A-Z]/.test(found) && /[a-z]{2}/.test(found.slice(4)));
  const isProse = /^sk(?:-[a-z]{1,20}\d{0,4}|-\d{1,4}){3,}$/.test(found);
  return hasBotId && looksDrawn && !isProse && !/x{6}|your|example|placeholder/i.test(found);
}

export const MASK = "••••••";

export function maskKeys(text: string): string {
  return findKeys(text).reduceRight(
    (masked, { start, end }) => masked.slice(0, start) + MASK + masked.slice(end),
    text,
  );
}

const PLACEHOLDERS = [
  /^(?:Bearer |Basic )?(?:\$\{.*\}|\$?\{\{.*\}\}|\{[\w.:@-]+\}|<.*>|\[.*\]|%\w+%|\$(?:[A-Z_][A-Z0-9_]*|[a-z_]+|[a-z]+\.[\w.]+))$/,
  /^[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+$/,
  /^(?:Bearer )?(?:sk-|0x)?(?:your|enter|insert|replace|paste)[\s_-]/i,
  /^(?:sk-|0x)?(?:[x*•.…_\s-]*|0{16,})$/i,
  /^(?:todo|tbd|none|null|n\/a|change[_-]?me|redacted|placeholder|receiving[ _]input)$/i,
  /^(?:env:|process\.env\.|os\.environ)/,
];

/** Whether the value of a secret input only stands for a secret: a blank, a prompt to the reader, or a variable. */
export function isPlaceholder(value: string): boolean {
  return value.length <= 200 && PLACEHOLDERS.some((pattern) => pattern.test(value.trim()));
}
