// Turns differences into what the reader sees: named, masked, and each once.
import type { GraphNode } from "../graph/model";
import { MASK } from "../secrets";
import { type JsonPath, PathMap, samePath, toPointer } from "../syntax/path";
import { isEmpty, type JsonValue, setMember } from "../syntax/value";
import type { Censor } from "./censor";
import type { Difference } from "./compare";
import { type ComparedValue, digitsOf, fingerprintOf, isInexact, labelOf } from "./compared-value";
import { diffLines } from "./lines";
import type { ValueChange } from "./model";
import { type Age, mapPair, type Pair } from "./pairing";

/** Longer text is easier to compare with one version above the other. */
const MAX_INLINE_LENGTH = 60;

/** The places from which names are counted, and what each is called. */
export type Names = PathMap<{ name: string; depth: number }>;

export function namesWithin(path: JsonPath): Names {
  return new PathMap([[path, { name: "", depth: path.length }]]);
}

export function namesInNode(node: GraphNode): Names {
  const names = namesWithin(node.path);
  for (const { name, path } of node.settings) names.set(path, { name, depth: path.length });
  return names;
}

export function describeValue(difference: Difference, names: Pair<Names>, censor: Censor): ValueChange {
  const { before, after } = difference;
  const age = shownAge(difference);
  const name = censor.mask(nameOf(difference[age], names[age]));
  const pointer = censor.mask(toPointer(difference[age].path));
  if (difference.kind === "reordered") return { change: "reordered", name, pointer };

  const kind = before.value === undefined ? "added" : after.value === undefined ? "removed" : "changed";
  const change: ValueChange = { change: difference.kind === "left-behind" ? difference.kind : kind, name, pointer };
  // What a secret replaces, or is replaced by, is most likely one too.
  const isSecret = censor.isSecret(before) || censor.isSecret(after);
  for (const side of ["before", "after"] as const) {
    const compared = difference[side];
    if (compared.value !== undefined)
      change[side] = isSecret && !isEmpty(compared.value) ? MASK : contentOf(compared, censor);
  }
  const texts = textsOf(difference);
  if (texts && !isSecret && difference.kind !== "left-behind") change.lines = diffLines(texts, censor);
  return change;
}

export function shownAge({ after }: Difference): Age {
  return after.value === undefined ? "before" : "after";
}

function textsOf(difference: Difference): Pair<string> | undefined {
  const [before = "", after = ""] = [difference.before.value, difference.after.value];
  if (typeof before !== "string" || typeof after !== "string") return undefined;
  if ([before, after].every((text) => text.length <= MAX_INLINE_LENGTH && !text.includes("\n"))) return undefined;
  return mapPair({ before, after }, (text) => text && `${text}\n`);
}

export function nameOf(compared: ComparedValue, names: Names): string {
  const { path } = compared;
  const { name = "", depth = 0 } = names.enclosing(path) ?? {};
  let rest = "";
  for (let [at, level] = [compared, path.length]; level > depth; at = at.parent!, level--) {
    rest = (typeof at.step === "number" ? `[${labelOf(at) ?? at.step}]` : `.${at.step}`) + rest;
  }
  return name === "" ? rest.replace(/^\./, "") : name + rest;
}

/** The value without its secrets, and without what is ignored or compared apart. */
export function contentOf(compared: ComparedValue, censor: Censor): JsonValue {
  const { value = null } = compared;
  if (typeof value !== "object" || value === null) {
    if (censor.isSecret(compared)) return MASK;
    if (isInexact(value)) return { $number: digitsOf(compared) };
    return typeof value === "string" ? censor.mask(value) : value;
  }
  const children = compared.children().filter((child) => !child.isApart);
  if (Array.isArray(value)) return children.map((child) => contentOf(child, censor));
  const members: Record<string, JsonValue> = {};
  for (const child of children) setMember(members, censor.mask(String(child.step)), contentOf(child, censor));
  return members;
}

/** The differences in a node's own record and in its further ones, without those that only repeat another. */
export function dropMirroredChanges(own: Difference[], further: Difference[], nodes: Pair<GraphNode>): Difference[] {
  const originals = mapPair(nodes, ({ settings }) => {
    const entries = settings.flatMap(({ path, copies = [] }) => copies.map((copy) => [copy, path] as const));
    return new PathMap(entries);
  });
  const all = [...own, ...further].map((difference, index) => {
    const age = shownAge(difference);
    const { path } = difference[age];
    const isCopy = index >= own.length || originals[age].enclosing(path) !== undefined;
    return { difference, isCopy, step: (originals[age].get(path) ?? path).at(-1) };
  });
  if (!all.some(({ isCopy }) => isCopy)) return own;

  const valuesOf = ({ before, after, kind }: Difference): string =>
    [before, after].map((compared) => (compared.value === undefined ? "" : fingerprintOf(compared))).join("\n") + kind;
  const retyping = own.find((difference) => isRetyping(difference, nodes));
  const shown = new Set(all.filter(({ isCopy }) => !isCopy).map(({ difference, step }) => step + valuesOf(difference)));
  return all
    .filter(({ difference, isCopy, step }) => {
      const values = isCopy ? valuesOf(difference) : undefined;
      return values === undefined || !(shown.has(step + values) || (retyping && values === valuesOf(retyping)));
    })
    .map(({ difference }) => difference);
}

export function isRetyping(comparedValues: Difference, { before, after }: Pair<GraphNode>): boolean {
  if (before.type === undefined || after.type === undefined || !after.typePath) return false;
  return (
    comparedValues.before.value === before.type &&
    comparedValues.after.value === after.type &&
    samePath(comparedValues.after.path, after.typePath)
  );
}
