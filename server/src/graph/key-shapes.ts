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
  ["a private key", String.raw`-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\w+/=\\ \r\n]{40,8000}`],
];

/** Finds candidates, in raw JSON as well as in decoded text. `describeKey` decides. */
export const KEY_SHAPED = new RegExp(KEY_SHAPES.map(([, pattern]) => pattern).join("|"), "g");

const WHOLE_SHAPES = KEY_SHAPES.map(([name, pattern]) => [name, new RegExp(`^(?:${pattern})$`)] as const);

/** What kind of key a match of `KEY_SHAPED` is, or nothing if it is an ordinary word or a placeholder. */
export function describeKey(text: string, start: number, end: number): string | undefined {
  const found = text.slice(start, end);
  const before = text.slice(Math.max(start - 8, 0), start);
  const startsWord = found.startsWith(":") ? /\d{8}$/.test(before) : /(?:^|[^\w+-]|\\[nrt])$/.test(before);
  const looksDrawn = /\d/.test(found) || (/[A-Z].*[A-Z]/.test(found) && /[a-z]{2}/.test(found.slice(4)));
  const isProse = /^sk(?:-[a-z]{1,20}\d{0,4}|-\d{1,4}){3,}$/.test(found);
  if (!startsWord || !looksDrawn || isProse || /x{6}|your|example|placeholder/i.test(found)) return undefined;
  return WHOLE_SHAPES.find(([, shape]) => shape.test(found))?.[0];
}

export const MASK = "••••••";

export function maskKeys(text: string): string {
  return text.replace(KEY_SHAPED, (found: string, start: number) =>
    describeKey(text, start, start + found.length) ? MASK : found,
  );
}

const PLACEHOLDERS = [
  /^(?:Bearer |Basic )?(?:\$\{.*\}|\$?\{\{.*\}\}|\{[\w.:@-]+\}|<.*>|\[.*\]|%\w+%|\$[A-Za-z_][\w.]*)$/,
  /^[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+$/,
  /^(?:Bearer )?(?:sk-|0x)?(?:your|enter|insert|replace|paste)[\s_-]/i,
  /^(?:sk-|0x)?[x*•.…_\s-]*$/i,
  /^(?:todo|tbd|none|null|n\/a|change[_-]?me|redacted|placeholder|receiving[ _]input)$/i,
  /^(?:env:|process\.env\.|os\.environ)/,
];

/** Whether the value of a secret input only stands for a secret: a blank, a prompt to the reader, or a variable. */
export function isPlaceholder(value: string): boolean {
  return value.length <= 200 && PLACEHOLDERS.some((pattern) => pattern.test(value.trim()));
}
