// The `show` and `hide` conditions under which the editor offers a setting, and its component reads it.
import { asObject, isEmpty, type JsonObject, type JsonValue, type MaybeJson, sameValue } from "../../syntax/value";

/** Gives the value of the setting that a condition names. */
export type Lookup = (name: string) => MaybeJson;

export function isShown({ show, hide }: JsonObject, lookUp: Lookup): boolean {
  const holds = ([key, wanted]: [string, MaybeJson]): boolean =>
    [lookUp(key) ?? ""].flat().some((value) => matches(value, wanted));
  return Object.entries(asObject(show)).every(holds) && !Object.entries(asObject(hide)).some(holds);
}

/** The editor reads a string as a pattern. Components use only `.+` and alternatives, and a file's pattern could be slow. */
function matches(value: JsonValue, wanted: MaybeJson): boolean {
  if (Array.isArray(wanted)) return wanted.includes(value);
  if (wanted === ".+") return !isEmpty(value);
  return typeof wanted === "string" ? wanted.split("|").includes(value as string) : sameValue(value, wanted);
}
