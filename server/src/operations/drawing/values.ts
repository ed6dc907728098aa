// What the picture and the outlines may show of a file's text: short, on one line, exact, and without secrets.
import type { WorkflowFile } from "../../dialects/dialect";
import { findSecrets } from "../../dialects/secrets";
import { MASK, maskKeys } from "../../graph/key-shapes";
import type { GraphNode, Setting } from "../../graph/model";
import { plural, printable } from "../../graph/wording";
import { type JsonPath, PathMap } from "../../json/path";
import { isEmpty, isObject, type MaybeJson } from "../../json/value";

const MAX_TEXT = 200;
const MAX_NESTED_TEXT = 600;

/** Enough to hold a key that begins inside the part that is shown. */
const MASKING_WINDOW = 10_000;

/** A secret this long is hidden wherever it is repeated. A shorter one could be any ordinary value. */
const DISTINCTIVE_LENGTH = 8;

function excerpt(text: string): string {
  const masked = maskKeys(text.slice(0, MASKING_WINDOW));
  return masked.length > MAX_TEXT ? `${masked.slice(0, MAX_TEXT).replace(/\p{Cs}$/u, "")}…` : masked;
}

/** For a label, where a line break is as good as a space. */
export function label(text: string): string {
  return printable(excerpt(text).replace(/[ \t\r\n]+/g, " ")).trim();
}

export function quoted(text: string): string {
  return printable(JSON.stringify(excerpt(text)));
}

/** An id or key: bare if it cannot be mistaken for the punctuation around it. */
export function name(text: string): string {
  return text.length <= MAX_TEXT && /^[\p{L}\p{N}_][\p{L}\p{N}_:@/+-]*$/u.test(text) ? maskKeys(text) : quoted(text);
}

export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

export class Values {
  private readonly secretPaths = new PathMap<true>();
  private readonly secretTexts = new Set<string>();

  constructor(private readonly file: WorkflowFile) {
    for (const { at, inValue } of findSecrets(file)) {
      if (!inValue || at.start !== undefined) continue;
      this.secretPaths.set(at.path, true);
      const value = file.json.valueAt(at.path);
      if (typeof value === "string" && value.length >= DISTINCTIVE_LENGTH) this.secretTexts.add(value);
    }
  }

  /** The settings that have a value, by name. */
  setOn(node: GraphNode): Setting[] {
    return node.settings
      .filter(({ value, blank }) => !blank && !isEmpty(value))
      .sort((a, b) => compareText(a.name, b.name));
  }

  /** Close to JSON, with keys in order. */
  write({ value, path, copies }: Setting): string {
    return copies?.some((copy) => this.secretPaths.get(copy)) ? MASK : this.writeAt(value, path, MAX_NESTED_TEXT);
  }

  /** As `write`, but a string stands without quotes. */
  label(setting: Setting): string {
    const written = this.write(setting);
    return written !== MASK && typeof setting.value === "string" ? label(setting.value) : written;
  }

  private writeAt(value: MaybeJson, path: JsonPath, room: number): string {
    if (this.secretPaths.get(path)) return MASK;
    if (typeof value === "string") {
      if (this.secretTexts.has(value)) return MASK;
      return value.length > MAX_TEXT ? `${quoted(value)} (${plural(value.length, "character")})` : quoted(value);
    }
    if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
      const source = this.file.json.sourceAt(path);
      return Number(source) === value ? excerpt(source!) : String(value);
    }
    if (Array.isArray(value)) {
      return `[${writeList(value, room, (item, index, left) => this.writeAt(item, [...path, index], left))}]`;
    }
    if (!isObject(value)) return String(value ?? null);
    const writeMember = (key: string, _: number, left: number): string =>
      `${name(key)}: ${this.writeAt(value[key], [...path, key], left - key.length)}`;
    return `{${writeList(Object.keys(value).sort(), room, writeMember)}}`;
  }
}

/** As many items as there is room for, and a count of the rest. */
function writeList<T>(
  items: readonly T[],
  room: number,
  write: (item: T, index: number, room: number) => string,
): string {
  let text = "";
  for (const [index, item] of items.entries()) {
    if (index > 0) text += ", ";
    if (text.length >= room) return `${text}… ${items.length - index} more`;
    text += write(item, index, room - text.length - 2);
  }
  return text;
}
