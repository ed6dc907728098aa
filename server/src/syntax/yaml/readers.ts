// How each application's library reads YAML. Neither follows YAML 1.1 or 1.2.
import type { JsonValue } from "../value";

export type ReaderName = "pyyaml" | "symfony";

export interface Reader {
  name: ReaderName;
  /** What a scalar without quotes stands for. Nothing if the library fails on it. */
  resolve(source: string): JsonValue | undefined;
  /** What ends a line. */
  lineBreak: string;
  /** Lists and maps are one type, so an empty one is both. */
  hasOneArray: boolean;
}

const TIMESTAMP =
  /^(\d{4})-(\d\d?)-(\d\d?)(?:(?:[Tt]|[ \t]+)(\d\d?):(\d\d):(\d\d)(?:\.\d*)?(?:[ \t]*(?:Z|([-+])(\d\d?)(?::(\d\d))?))?)?$/;

/** In seconds. Nothing for a month or a day that there cannot be. */
function timeOf(match: RegExpExecArray): number | undefined {
  const part = (index: number): number => Number(match[index] ?? 0);
  if (part(2) > 12 || part(3) > 31 || part(4) > 24 || part(5) > 59) return undefined;
  const zone = (match[7] === "-" ? -60 : 60) * (part(8) * 60 + part(9));
  return Date.UTC(part(1), part(2) - 1, part(3), part(4), part(5), part(6)) / 1000 - zone;
}

/** Applies the sign of `source` to what `read` makes of the rest, without its underscores. */
function signed(source: string, read: (digits: string) => number = Number): number | undefined {
  const size = read(source.replace(/^[-+]|_/g, ""));
  return Number.isNaN(size) ? undefined : source.startsWith("-") ? 0 - size : size;
}

const PYTHON_WORDS = new Map<string, JsonValue>(
  Object.entries({ yes: true, true: true, on: true, no: false, false: false, off: false, null: null }).flatMap(
    ([word, value]) => [word, word.toUpperCase(), word[0]!.toUpperCase() + word.slice(1)].map((each) => [each, value]),
  ),
).set("~", null);

function resolveInPython(source: string): JsonValue | undefined {
  if (!/^[-+.\d]/.test(source)) {
    if (PYTHON_WORDS.has(source)) return PYTHON_WORDS.get(source);
    return source === "=" || source === "<<" ? undefined : source;
  }
  if (/^[-+]?(?:0|[1-9][\d_]*|0b[01_]+|0x[\da-fA-F_]+)$/.test(source)) return signed(source);
  if (/^(?:[-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)(?:[eE][-+]\d+)?$/.test(source)) return signed(source);
  if (/^[-+]?0[0-7_]+$/.test(source)) return signed(source, (digits) => parseInt(digits, 8));
  if (/^[-+]?(?:[1-9][\d_]*(?::[0-5]?\d)+|\d[\d_]*(?::[0-5]?\d)+\.[\d_]*)$/.test(source))
    return signed(source, (digits) => digits.split(":").reduce((sum, part) => sum * 60 + Number(part), 0));
  if (/^[-+]?\.(?:inf|Inf|INF)$/.test(source)) return signed(source, () => Infinity);
  if (/^\.(?:nan|NaN|NAN)$/.test(source)) return NaN;
  // A plain value has no dates, so one stays text.
  const date = isPythonDate(source) && TIMESTAMP.exec(source);
  return date && (timeOf(date) === undefined || !Number(date[2]) || !Number(date[3])) ? undefined : source;
}

export function isPythonDate(source: string): boolean {
  return source.length >= 10 && TIMESTAMP.test(source);
}

const PHP_WORDS = new Map<string, JsonValue>(
  Object.entries({ true: true, false: false, null: null, "~": null, ".inf": Infinity, ".nan": Infinity }),
).set("-.inf", -Infinity);

/** As from Symfony 6, which Drupal has used since version 10. Before that, a leading zero meant an octal number. */
function resolveInPhp(source: string): JsonValue | undefined {
  const word = source.length <= 5 ? PHP_WORDS.get(source.toLowerCase()) : undefined;
  if (word !== undefined || !/^[-+.\d]/.test(source)) return word === undefined ? source : word;
  if (/^[-+]?0o[0-7_]+$|^0x[\da-fA-F_]+$/.test(source)) return signed(source) ?? 0;
  if (/^-?\d[\d_]*$/.test(source)) {
    const digits = source.replaceAll("_", "");
    return /^(?:0|-?[1-9]\d*)$/.test(digits) && BigInt.asIntN(64, BigInt(digits)) === BigInt(digits)
      ? Number(digits)
      : digits;
  }
  if (/^[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?|\d[\d_]*(?:\.[\d_]+)?)$/.test(source)) return signed(source);
  const date = TIMESTAMP.exec(source);
  return date ? timeOf(date) : source;
}

export const READERS: Record<ReaderName, Reader> = {
  pyyaml: {
    name: "pyyaml",
    resolve: resolveInPython,
    lineBreak: String.raw`\r\n|[\r\n\x85\u2028\u2029]`,
    hasOneArray: false,
  },
  symfony: {
    name: "symfony",
    resolve: resolveInPhp,
    lineBreak: String.raw`\r\n|[\r\n]`,
    hasOneArray: true,
  },
};
