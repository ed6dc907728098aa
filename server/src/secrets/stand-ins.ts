// Telling a secret from what only stands for one.

const PLACEHOLDERS = [
  /^(?:\$\{.*\}|=?\$?\{\{.*\}\}|\{[\w.:@-]+\}|<[^<>]*>|\[.*\]|%\w+%|%s|\$\(.*\)|\$(?:[A-Z_][A-Z0-9_]*|[a-z_]+|[a-z]+\.[\w.]+))$/,
  /^[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+$/,
  /^(?:sk-|0x)?(?:your|enter|insert|replace|paste)[\s_-]|^(?:your|my)(?:api)?(?:key|token|secret)$|[\s_-]here\W{0,3}$/i,
  /^(?:sk-|0x)?(?:[x*•.…_\s-]*|0{16,})$|^x{4}-|\*{4}|•{4}|\.{3}$/i,
  /^(?:todo|tbd|none|null|n\/a|change[_-]?me|redacted|placeholder|receiving[ _]input|bearer|basic)$/i,
  /^(?:env:|process\.env\.|os\.environ|(?:sys|env|secrets|vars)\.[\w.]+$|(?:begin|\w+:\w+)@[\w.-]+$)/,
  /^(?:请|你的|您的|填写|替换)/,
];

/** Whether the value of a secret input only stands for a secret: a blank, a prompt to the reader, or a variable. */
export function isPlaceholder(value: string): boolean {
  if (value.length > 200) return false;
  const bare = value.trim().replace(/^(?:Bearer|Basic) +/i, "");
  return PLACEHOLDERS.some((pattern) => pattern.test(bare));
}

/** Documentation spoils the keys that it shows. */
export function isSpoilt(key: string): boolean {
  return /x{6}|your|example|placeholder/i.test(key);
}

const MIN_DRAWN_LENGTH = 12;

/** Whether a text has no spaces, and changes between digits, capitals and small letters more often than names do. */
export function looksDrawn(text: string): boolean {
  if (text.length < MIN_DRAWN_LENGTH || /[\s(){}<>]|:\/\//.test(text) || isSpoilt(text)) return false;
  const runs = text.slice(0, 200).match(/[A-Za-z\d]{6,}/g) ?? [];
  const turns = runs.map((run) => run.match(/[a-z]\d|\d[a-z]|[A-Z]\d|\d[A-Z]|[a-z][A-Z](?![a-z]{2})/g)?.length ?? 0);
  return turns.reduce((sum, each) => sum + each, 0) >= 3 || isHash(text);
}

/** Hexadecimal digits or a UUID. */
export function isHash(text: string): boolean {
  return /^(?:[\da-f]{24,}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/i.test(text) && /[a-f]/i.test(text);
}

/** The address of a coin or an account on Ethereum, Aptos, Flow, Solana or Tron. */
export function isAddress(text: string): boolean {
  return /^(?:0x[\da-fA-F]+(?:::|$)|A\.[\da-f]{16}\.|(?:[1-9A-HJ-NP-Za-km-z]{43,44}|T[1-9A-HJ-NP-Za-km-z]{33})$)/.test(
    text,
  );
}
