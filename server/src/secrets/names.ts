// What a name says about the value that it is given.

export interface SecretName {
  /** A `password` can be any text and a `key` any word. A `header` has a scheme before its key, and a `cookie` a name. */
  kind: "password" | "key" | "header" | "cookie";
  /** The name can mean nothing else. Otherwise it takes a value that looks drawn at random. */
  isPlain: boolean;
  /** Hashes and ids go by such a name as often as keys do. */
  takesHashes?: boolean;
}

/** Every secret name ends in one of these, so that texts can be searched for them. */
export const LAST_WORDS =
  "key|token|secret|pass(?:w(?:or)?d|phrase)?|pwd|auth(?:orization)?|cookie|credentials?|mnemonic|sig";

const PLAIN_KEYS = "api|secret|private|access|account|subscription|signing|encryption|licen[cs]e|master|app|role";
const PLAIN_TOKENS = "api|access|auth|oauth|bot|hf|refresh|bearer|session|security|secret|private";
/** Coins, pages of results, ids of requests and a language model's vocabulary are tokens too. */
const OTHER_TOKENS =
  "from|to|in|out|input|output|base|quote|buy|sell|source|target|page|pagination|next|continuation|cart|postman|sync|pad|eos|bos|stop|max";
const OTHER_KEYS =
  "pub|public|publishable|site|cache|idempotency|partition|sort|primary|foreign|row|object|file|session|memory|node|project|host";

/** Of those that fit a name in lower case with `_` between its words, the first decides. */
const NAMES: readonly (readonly [RegExp, SecretName | undefined])[] = [
  [/(?:^|_)(?:is|has|use|show|hide|no|reset|forgot|requires?)_[a-z]+$/, undefined],
  [/(?:passw(?:or)?d|passphrase|mnemonic|_pwd)$/, { kind: "password", isPlain: true }],
  [/(?:^|_)(?:db|smtp|mail|email|ftp|ssh|redis|mysql|admin|user|proxy)_pass$/, { kind: "password", isPlain: true }],
  [/secret$/, { kind: "password", isPlain: true }],
  [new RegExp(`(?:^|_)(?:(?:${PLAIN_KEYS})_?key|(?:${PLAIN_TOKENS})_?token)$|apikey$`), { kind: "key", isPlain: true }],
  [/(?:^|_)authorization$/, { kind: "header", isPlain: true }],
  [/(?:^|_)cookie$/, { kind: "cookie", isPlain: true }],
  [new RegExp(`(?:^|_)(?:(?:${OTHER_TOKENS})_?token|(?:${OTHER_KEYS})_?key)$`), undefined],
  [/token$|(?:^|_)(?:auth|pwd|pass)$|^x_.*_key$/, { kind: "key", isPlain: false }],
  [/_key$|(?:^|_)credentials?$/, { kind: "key", isPlain: false, takesHashes: true }],
];

const ENDING = new RegExp(`(?:${LAST_WORDS})(?:_?\\d{1,2}|_comfy_org|_?value)?$`, "i");
/** These say little as the keys of an object, but in an address they open it. */
const IN_QUERY = /^(?:key|sig)$/i;
const MAX_LENGTH = 60;

export function secretName(name: string, isInQuery = false): SecretName | undefined {
  if (name.length > MAX_LENGTH || !ENDING.test(name)) return undefined;
  if (isInQuery && IN_QUERY.test(name)) return { kind: "key", isPlain: false };
  const words = name
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .replace(/[^A-Za-z\d]+/g, "_")
    .toLowerCase()
    .replace(/(?:_?\d{1,2}|_comfy_org|_?value)$/, "");
  const found = NAMES.find(([pattern]) => pattern.test(words))?.[1];
  // In capitals it is an environment variable, which seldom holds a hash.
  return found?.takesHashes && name === name.toUpperCase() ? { ...found, takesHashes: false } : found;
}

/** Whether a name can mean nothing but a secret: not a bare `token` or `key`. */
export function isSecretName(name: string): boolean {
  return secretName(name)?.isPlain === true;
}
