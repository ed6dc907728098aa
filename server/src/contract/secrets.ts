import { findKeys, isPlaceholder } from "../secrets/key-shapes";
import type { Span } from "../syntax/text-edits";
import { PathMap, type Place } from "../syntax/path";
import { decodedIndex } from "../syntax/json/strings";
import type { WorkflowFile } from "./dialect";

export interface Secret {
  /** A whole value, or a stretch of a string. For a key in a comment, the value around the comment. */
  at: Place;
  span: Span;
  /** "a secret", "an API key". */
  kind: string;
  /** Whether it lies in a value, where it can be blanked. */
  inValue: boolean;
}

/** The values of secret inputs. */
export function secretValues(file: WorkflowFile): Secret[] {
  const { json } = file;
  const secrets: Secret[] = [];
  const whole = new PathMap<true>();
  for (const path of file.dialect.secrets?.(file) ?? []) {
    const value = json.valueAt(path);
    const isSet = typeof value === "string" ? !isPlaceholder(value) : typeof value === "number";
    if (!isSet || whole.get(path)) continue;
    whole.set(path, true);
    secrets.push({ at: { path }, span: json.spanOf(path), kind: "a secret", inValue: true });
  }
  return secrets;
}

/** Every secret in a file: the values of secret inputs, and key-shaped text anywhere. Nothing may print these. */
export function findSecrets(file: WorkflowFile): Secret[] {
  const { json } = file;
  const secrets = secretValues(file);
  const whole = new PathMap(secrets.map(({ at }) => [at.path, true] as const));
  // One string can hold thousands, so each is counted on from the last.
  let last = { offset: 0, index: 0 };
  const indexIn = (literal: number, offset: number): number => {
    const from = last.offset > literal && last.offset <= offset ? last : { offset: literal + 1, index: 0 };
    last = { offset, index: from.index + decodedIndex(json.text, from.offset - 1, offset) };
    return last.index;
  };
  for (const { kind, ...span } of json.search(findKeys)) {
    const { path, entries } = json.locate(span.start);
    if (whole.get(path)) continue;
    const literal = json.tape.start(entries.at(-1) ?? 0);
    const inValue = typeof json.valueAt(path) === "string" && span.start > literal;
    const [start, end] = [span.start, span.end].map((offset) => inValue && indexIn(literal, offset));
    secrets.push({ at: inValue ? { path, start: Number(start), end: Number(end) } : { path }, span, kind, inValue });
  }
  return secrets;
}
