import { findKeys, isPlaceholder } from "../secrets/key-shapes";
import { PathMap, type Place } from "../syntax/path";
import type { Span } from "../syntax/text-edits";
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
  const { document } = file;
  const secrets: Secret[] = [];
  const whole = new PathMap<true>();
  for (const path of file.dialect.secrets?.(file) ?? []) {
    const value = document.valueAt(path);
    const isSet = typeof value === "string" ? !isPlaceholder(value) : typeof value === "number";
    if (!isSet || whole.get(path)) continue;
    whole.set(path, true);
    secrets.push({ at: { path }, span: document.spanOf(path), kind: "a secret", inValue: true });
  }
  return secrets;
}

/** Every secret in a file: the values of secret inputs, and key-shaped text anywhere. Nothing may print these. */
export function findSecrets(file: WorkflowFile): Secret[] {
  const { document } = file;
  const secrets = secretValues(file);
  const whole = new PathMap(secrets.map(({ at }) => [at.path, true] as const));
  const keys = document.search(findKeys);
  for (const [index, at] of document.placesOf(keys).entries()) {
    const { kind, ...span } = keys[index]!;
    if (!whole.get(at.path)) secrets.push({ at, span, kind, inValue: at.start !== undefined });
  }
  return secrets;
}
