// The few words that stand for a setting in a drawing, where its value is mostly structure.
import { asArray, asObject, asString, type MaybeJson } from "../../syntax/value";

export function gistOf(name: string, value: MaybeJson): string | undefined {
  if (asObject(value).enabled === false) return "off";
  if (name === "model") return asString(asObject(value).name);
  if (name === "outputs" && !Array.isArray(value)) return Object.keys(asObject(value)).join(", ");
  const items = asArray(value);
  if (items.every((item) => typeof item === "string")) return items.join(name === "dataset_ids" ? ", " : ".");
  return items
    .flatMap((item) => {
      const { variable, label, name: own, text } = asObject(item);
      return asString(variable ?? label ?? own ?? text) || [];
    })
    .join(", ");
}

/** A note is saved as the JSON of a rich-text editor. */
export function textOfNote(saved: string): string {
  const pieces = Array.from(saved.matchAll(/"text":"((?:[^"\\]|\\.){0,2000})"/g), ([, piece]) => piece!);
  return pieces
    .map((piece) => piece.replace(/\\(.)/g, (_, escaped: string) => (/\w/.test(escaped) ? " " : escaped)))
    .join(" ");
}
