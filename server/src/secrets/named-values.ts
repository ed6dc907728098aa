// Judging a value by the name that it is given.
import type { FoundSecret } from "./found";
import { type SecretName, secretName } from "./names";
import { isAddress, isHash, isPlaceholder, isSpoilt, looksDrawn } from "./stand-ins";

/** How a value is written: as a `setting` of its own, or in a text, where what is not `quoted` is often code. */
export type Spelling = "setting" | "quoted" | "bare";

/** A rich-text editor wraps a value in tags. */
const WRAPPING =
  /^((?:\s|<(?:p|span|div|code)\b[^<>]{0,300}>){0,9}=?)(?:(?:Bearer|Basic|Token|Bot|Key|ApiKey) {1,9})?/i;
const CLOSING = /(?:\s|<\/(?:p|span|div|code)>){1,9}$/;
const VARIABLE = /\{\{|\$\{|\{[\w.:@[\]'"()-]{1,200}\}|^\$\w+\./;
/** What a schema, a form or an example has in the place of a value. */
const NO_VALUE =
  /^(?:str|string|text|int|number|bool|boolean|true|false|yes|no|null|none|nil|undefined|required|optional|empty|dummy|(?:my|your|the|test|dummy)?[_-]?(?:pass|pwd|key|token))$/i;
const SENTENCE = /^[A-Z][a-z]+(?: \S+){2}|(?:^| )(?:the|your|for|of|to|is|an?|or|not) |[\n\u3000-\u9fff]/;
const FILE = /^(?:\.{0,2}\/|~\/|[A-Za-z]:\\)[\w./\\ -]*\.\w{2,4}$|^[\w./-]+\.(?:pem|key|json|txt|p12)$/;
/** A label or a variable, such as "API Key" or "openai_api_key". A password such as "hunter2-secret" is neither. */
const LABEL = /^(?=.*[A-Z_ ]|.{0,8}$)(?:\w{1,20} )?[A-Za-z_ ]{1,60}$/;
const COOKIE_VALUE = /=([^;\s]{12,})/g;

/** The secret in a value that has this name, if it holds one. */
export function namedSecret(name: SecretName, written: string, spelling: Spelling): FoundSecret | undefined {
  const [opening, wrapping = ""] = WRAPPING.exec(written)!;
  const hasScheme = opening.length > wrapping.length;
  const value = written.slice(opening.length).replace(CLOSING, "");
  if (isStandIn(value)) return undefined;
  const isCertain = isEvident(name, value, spelling, hasScheme);
  if (isCertain === undefined) return undefined;
  const kind = name.kind === "header" ? "a credential in a header" : "a secret";
  return { start: opening.length, end: opening.length + value.length, kind, isDoubtful: !isCertain };
}

function isStandIn(value: string): boolean {
  if (isPlaceholder(value) || NO_VALUE.test(value) || VARIABLE.test(value) || FILE.test(value.slice(0, 300)))
    return true;
  return LABEL.test(value) && !looksDrawn(value) && secretName(value) !== undefined;
}

/** False where there is doubt, and nothing where there is no sign of a secret at all. */
function isEvident(name: SecretName, value: string, spelling: Spelling, hasScheme: boolean): boolean | undefined {
  if (name.kind === "cookie")
    return Array.from(value.matchAll(COOKIE_VALUE)).some(([, each]) => looksDrawn(each!)) || undefined;
  const isDrawn = looksDrawn(value);
  if (!name.isPlain && !hasScheme)
    return isDrawn && !isAddress(value) ? !(name.takesHashes && isHash(value)) : undefined;
  if (isDrawn) return true;
  if (SENTENCE.test(value) || isSpoilt(value)) return undefined;
  const isWord = !/\s/.test(value);
  const hasDigit = /\d/.test(value);
  if (name.kind === "header" || hasScheme)
    return isWord && (hasDigit || value.length >= 8) ? hasScheme || (hasDigit && value.length >= 8) : undefined;
  // "my-api-key" may be the secret, or only its name.
  if (secretName(value) && (!hasDigit || value.includes("_"))) return false;
  if (spelling === "setting") return name.kind === "password" || value.length >= 4;
  if (name.kind === "key") return isWord && value.length >= 8 ? spelling === "quoted" && hasDigit : undefined;
  return value.length >= 4 ? spelling === "quoted" || (isWord && hasDigit) : undefined;
}
