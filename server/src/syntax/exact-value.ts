import { Excerpt, type NewValue, RawNumber } from "./changes";
import type { SourceDocument } from "./document";
import type { JsonPath } from "./path";
import { type MaybeJson, setMember } from "./value";

/** A number as JSON spells it. YAML also has `0x1F`, `1_000` and `1:30`. */
const DECIMAL = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?$/;

type Tree<Leaf> = null | boolean | string | Leaf | Tree<Leaf>[] | { [key: string]: Tree<Leaf> };

/** A JSON value in which integers too large for a double are bigints. */
export type ExactValue = Tree<number | bigint>;

/** The value at `path` with every digit of its integers. It is a copy, which the caller may change. */
export function exactValueAt(document: SourceDocument, path: JsonPath): ExactValue | undefined {
  const value = document.valueAt(path);
  const exact = (number: number, at: JsonPath): number | bigint => {
    const source = Math.abs(number) > Number.MAX_SAFE_INTEGER ? document.sourceAt(at)! : "";
    return /^-?\d+$/.test(source) ? BigInt(source) : number;
  };
  return value === undefined ? undefined : withNumbers(value, path, exact);
}

/** The value at `path` for another document, with each number spelt as it is here. */
export function verbatimAt(
  document: Pick<SourceDocument, "syntax" | "valueAt" | "sourceAt">,
  path: JsonPath,
): NewValue {
  return withNumbers(document.valueAt(path), path, (number, at) => {
    const source = document.sourceAt(at)!;
    return document.syntax === "json" || DECIMAL.test(source) ? new RawNumber(source) : number;
  });
}

export function excerptAt(document: SourceDocument, path: JsonPath): Excerpt {
  return new Excerpt(document, path, () => verbatimAt(document, path));
}

function withNumbers<Leaf>(value: MaybeJson, path: JsonPath, read: (number: number, at: JsonPath) => Leaf): Tree<Leaf> {
  if (typeof value === "number") return read(value, path);
  if (typeof value !== "object" || value === null) return value ?? null;
  if (Array.isArray(value)) return value.map((item, index) => withNumbers(item, [...path, index], read));
  const copy: Record<string, Tree<Leaf>> = {};
  for (const key of Object.keys(value)) setMember(copy, key, withNumbers(value[key], [...path, key], read));
  return copy;
}
