// Credentials that can be told by their form alone. The table is ours because the kept rule sets do not fit: secretlint's
// needs Node 22, is asynchronous and knows few vendors of language models, and gitleaks' patterns are written for an
// engine that never backtracks. Here every repetition is bounded, so no input is slow.
import type { FoundSecret } from "./found";
import { isPlaceholder, isSpoilt, looksDrawn } from "./stand-ins";

const KEY_SHAPES: readonly (readonly [kind: string, pattern: string])[] = [
  ["an API key", String.raw`sk-(?:[a-z]{2,8}\d{0,2}-){0,3}[\w-]{20,400}`],
  ["a Stripe key", String.raw`(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,200}`],
  ["an ElevenLabs key", String.raw`sk_[0-9a-f]{48}`],
  ["a GitHub token", String.raw`gh[pousr]_[A-Za-z0-9]{30,255}|github_pat_\w{40,255}`],
  ["a GitLab token", String.raw`glpat-[\w-]{20,100}`],
  ["an AWS access key", String.raw`A[KS]IA[0-9A-Z]{16}(?![0-9A-Za-z+/])`],
  ["a Google API key", String.raw`AIza[\w-]{35}(?![\w+/-])`],
  ["a Google OAuth credential", String.raw`GOCSPX-[\w-]{24,40}|ya29\.[\w-]{30,400}`],
  ["a Slack token", String.raw`(?:xox[abeprs]|xapp-\d)-[A-Za-z0-9-]{20,200}`],
  ["a Hugging Face token", String.raw`hf_[A-Za-z0-9]{30,100}`],
  ["a Groq key", String.raw`gsk_[A-Za-z0-9]{40,100}`],
  ["a Tavily key", String.raw`tvly-(?:dev-|prod-)?[A-Za-z0-9]{20,100}`],
  ["an xAI key", String.raw`xai-[A-Za-z0-9]{32,120}`],
  ["a Replicate token", String.raw`r8_[A-Za-z0-9]{30,60}`],
  ["a Perplexity key", String.raw`pplx-[A-Za-z0-9]{32,80}`],
  ["a SendGrid key", String.raw`SG\.[\w-]{16,32}\.[\w-]{16,64}`],
  ["a RAGFlow key", String.raw`ragflow-(?=[\w-]{0,40}[A-Z])[\w-]{30,64}`],
  ["a Dify key", String.raw`(?:app|dataset)-(?=[a-z\d]{0,23}[A-Z])[A-Za-z0-9]{24}(?![\w-])`],
  ["a Comfy key", String.raw`comfyui-[0-9a-f]{64}`],
  ["an NVIDIA key", String.raw`nvapi-[\w-]{40,100}`],
  ["a Pinecone key", String.raw`pcsk_\w{40,100}`],
  ["a LangSmith key", String.raw`lsv2_(?:pt|sk)_\w{32,60}`],
  ["a Firecrawl key", String.raw`fc-[0-9a-f]{32}(?![\w-])`],
  ["a Jina key", String.raw`jina_[\w-]{50,80}`],
  ["an Apify token", String.raw`apify_api_[A-Za-z0-9]{30,60}`],
  ["an Astra token", String.raw`AstraCS:[A-Za-z]{20,30}:[0-9a-f]{64}`],
  ["a Notion token", String.raw`ntn_[A-Za-z0-9]{40,60}|secret_[A-Za-z0-9]{43}(?!\w)`],
  ["an Airtable token", String.raw`pat[A-Za-z0-9]{14}\.[0-9a-f]{64}`],
  ["a Supabase key", String.raw`sbp_[0-9a-f]{40}|sb_secret_[\w-]{24,60}`],
  ["a Shopify token", String.raw`shp(?:at|ca|pa|ss)_[0-9a-fA-F]{32}`],
  ["a Linear key", String.raw`lin_api_[A-Za-z0-9]{40}`],
  ["a DigitalOcean token", String.raw`do[opr]_v1_[0-9a-f]{64}`],
  ["an npm token", String.raw`npm_[A-Za-z0-9]{36}`],
  ["a PyPI token", String.raw`pypi-AgE[\w-]{50,400}`],
  ["a Telegram bot token", String.raw`:AA[\w-]{30,40}`],
  ["a signed token", String.raw`eyJ[\w-]{10,400}\.eyJ[\w-]{10,4000}\.[\w-]{20,1000}`],
  ["a private key", String.raw`ed25519-priv-0x[0-9a-fA-F]{64}`],
];

/** Credentials that are known by what stands before them. The group is the secret. */
const INTRODUCED: readonly (readonly [kind: string, pattern: string])[] = [
  ["a Slack webhook", String.raw`hooks\.slack\.com\\?/(?:services|workflows|triggers)\\?/([\w/\\]{20,200}\w)`],
  [
    "a Discord webhook",
    String.raw`discord(?:app)?\.com\\?/api\\?/(?:v\d\d?\\?/)?webhooks\\?/(\d{5,25}\\?/[\w-]{20,100})`,
  ],
  ["a Feishu webhook", String.raw`/open-apis/bot/v2/hook/([\w-]{20,60})`],
  ["a bearer token", String.raw`Bearer ([\w.~+/-]{12,4000}={0,2})`],
  // A password may hold "@", so it reaches to the last one before the host.
  ["a password in an address", String.raw`://[\w.%+-]{0,100}:([^\s"'\\/[\]{}<>]{4,200})@(?=[\w[])`],
  [
    "a password in a command",
    String.raw`curl (?:[^\n]{0,300}? )?(?:-u|--user) \\?["']?[\w.@+-]{0,100}:([^\s"'\\]{4,200})`,
  ],
];

/** The same, for those that need not begin at the edge of a word. */
const WITHIN_WORDS: typeof INTRODUCED = [
  [
    "a private key",
    String.raw`(-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?=[^"]{0,200}?[A-Za-z0-9+/]{20})(?:[\w+/=:,\\ \r\n]|-(?!-)){20,8000}(?:-----END [A-Z ]{0,30}-----)?)`,
  ],
  // Addresses and hashes look the same as a wallet's key, so only the name before it can tell.
  [
    "a private key",
    String.raw`[kK][eE][yY](?<=(?:[pP]riv(?:ate)?|PRIV(?:ATE)?|[sS]ecret|[sS]igning)[_ -]?...)[\s\\"'=:(]{1,12}((?:0x)?[0-9a-fA-F]{64})(?!\w)`,
  ],
];

const KINDS = [...KEY_SHAPES, ...INTRODUCED, ...WITHIN_WORDS].map(([kind]) => kind);
const AT_WORDS = [...KEY_SHAPES.map(([, pattern]) => `(${pattern})`), ...INTRODUCED.map(([, pattern]) => pattern)];
/** Trying most shapes only where a word begins is several times quicker. In raw JSON, one also begins after `\n`. */
const ANY_SHAPE = new RegExp(
  [String.raw`(?:\b|\\[nrt])(?:${AT_WORDS.join("|")})`, ...WITHIN_WORDS.map(([, pattern]) => pattern)].join("|"),
  "g",
);

export function shapedSecrets(text: string): FoundSecret[] {
  const found: FoundSecret[] = [];
  ANY_SHAPE.lastIndex = 0;
  for (let match; (match = ANY_SHAPE.exec(text));) {
    const row = match.findLastIndex((group) => group !== undefined) - 1;
    const [secret, kind] = [match[row + 1]!, KINDS[row]!];
    const start = match.index + match[0].lastIndexOf(secret);
    const before = text.slice(Math.max(start - 10, 0), start);
    const isReal = row < KEY_SHAPES.length ? isRealKey(before, secret) : isRealCredential(kind, secret);
    if (isReal) found.push({ start, end: start + secret.length, kind });
    // What is introduced may be a key of a known shape, which names it better.
    if (!isReal || row >= KEY_SHAPES.length)
      ANY_SHAPE.lastIndex = isReal ? Math.max(start, match.index + 1) : match.index + 1;
  }
  return found.reverse();
}

/** As opposed to an ordinary word, a part of one, or a placeholder. */
function isRealKey(before: string, key: string): boolean {
  // In raw JSON, a word also begins after the letter of an escape such as `\n`.
  const beginsWord = key.startsWith(":") ? /\d{8}$/.test(before) : /(?:^|[^\w+-]|\\.)$/.test(before);
  if (!beginsWord) return false;
  const isMixed = /\d/.test(key.slice(3)) || (/[A-Z].*[A-Z]/.test(key) && /[a-z]{2}/.test(key.slice(4)));
  const isProse = /^[a-z]+(?:-[A-Za-z][a-z]{0,19}\d{0,4}|-\d{1,4}){3,}$/.test(key);
  return isMixed && !isProse && !isSpoilt(key);
}

const STAND_IN_PASSWORD = /^(?:my|your|the)?[_-]?(?:pass(?:w(?:or)?d)?|pwd|secret|token|key)$/i;

function isRealCredential(kind: string, secret: string): boolean {
  if (isPlaceholder(secret)) return false;
  if (kind.startsWith("a password")) return !STAND_IN_PASSWORD.test(secret);
  return kind === "a private key" || looksDrawn(secret);
}
