import type { Span } from "../syntax/text-edits";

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
];

// Addresses and hashes look the same as a wallet's key, so only the name before it can tell. That is searched for,
// since a pattern that can begin at any digit makes the whole search five times slower.
const BEFORE_WALLET_KEY = String.raw`[kK][eE][yY][\s\\"'=:(]{1,12}(?=(?:0x)?[0-9a-fA-F]{64}(?!\w))`;
const WALLET_KEY = /(?:0x)?[0-9a-f]{64}/iy;

const ANY_SHAPE = new RegExp([...KEY_SHAPES.map(([, pattern]) => `(${pattern})`), BEFORE_WALLET_KEY].join("|"), "g");
const PEM =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?=[^"]{0,200}?[A-Za-z0-9+/]{20})(?:[\w+/=:,\\ \r\n]|-(?!-)){20,8000}/y;
const URL_PASSWORD = /:\/\/[\w.%+-]{0,100}:([^\s"'\\/@[\]{}]{4,200})@[\w[]/y;
const STAND_IN_PASSWORD = /^(?:my|your|the)?[_-]?(?:pass(?:w(?:or)?d)?|pwd|secret|token|key)$/i;

const MIN_LENGTH = "://:pass@h".length;

export interface FoundKey extends Span {
  /** "an API key". */
  kind: string;
}

/** The keys in a text, raw JSON or decoded. */
export function findKeys(text: string): FoundKey[] {
  // Most calls are for short names, in messages.
  if (text.length < MIN_LENGTH) return [];
  return [...shapedKeys(text), ...pemBlocks(text), ...urlPasswords(text)].sort((a, b) => a.start - b.start);
}

function* shapedKeys(text: string): Generator<FoundKey> {
  for (let from = 0; ;) {
    ANY_SHAPE.lastIndex = from;
    const match = ANY_SHAPE.exec(text);
    if (!match) return;
    const [found, start] = [match[0], match.index];
    const before = text.slice(Math.max(start - 40, 0), start);
    const kind = KEY_SHAPES[match.lastIndexOf(found) - 1]?.[0];
    from = start + found.length;
    if (kind === undefined) {
      WALLET_KEY.lastIndex = from;
      const [digits] = WALLET_KEY.exec(text)!;
      const isKey = /(?:priv(?:ate)?|secret|signing)[_ -]?$/i.test(before) && /[1-9a-f]/i.test(digits);
      if (isKey) yield { start: from, end: from + digits.length, kind: "a private key" };
    } else if (isRealKey(before, found)) {
      yield { start, end: from, kind };
    } else {
      from = start + 1;
    }
  }
}

function* pemBlocks(text: string): Generator<FoundKey> {
  for (let start = text.indexOf("-----BEGIN "); start !== -1; start = text.indexOf("-----BEGIN ", start + 1)) {
    PEM.lastIndex = start;
    if (PEM.test(text)) yield { start, end: PEM.lastIndex, kind: "a private key" };
  }
}

function* urlPasswords(text: string): Generator<FoundKey> {
  for (let at = text.indexOf("://"); at !== -1; at = text.indexOf("://", at + 1)) {
    URL_PASSWORD.lastIndex = at;
    const [address, password] = URL_PASSWORD.exec(text) ?? [];
    if (!address || !password || isPlaceholder(password) || STAND_IN_PASSWORD.test(password)) continue;
    const end = at + address.length - "@h".length;
    if (findKeys(password).length === 0) yield { start: end - password.length, end, kind: "a password in an address" };
  }
}

/** As opposed to an ordinary word, a part of one, or a placeholder. */
function isRealKey(before: string, found: string): boolean {
  // In raw JSON, a word also begins after the letter of an escape such as `\n`.
  const beginsWord = found.startsWith(":") ? /\d{8}$/.test(before) : /(?:^|[^\w+-]|\\.)$/.test(before);
  if (!beginsWord) return false;
  const looksDrawn = /\d/.test(found) || (/[A-Z].*[A-Z]/.test(found) && /[a-z]{2}/.test(found.slice(4)));
  const isProse = /^sk(?:-[a-z]{1,20}\d{0,4}|-\d{1,4}){3,}$/.test(found);
  return looksDrawn && !isProse && !/x{6}|your|example|placeholder/i.test(found);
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
