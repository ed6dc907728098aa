import type { LangflowPort } from "./read";

/** Types that later versions renamed. They accept either name. */
const RENAMED = new Map<unknown, string>([
  ["Data", "JSON"],
  ["DataFrame", "Table"],
]);

/** A list of types in a form that can be compared with one from another version. */
export function currentNames(types: readonly unknown[]): unknown[] {
  return [...new Set(types.map((type) => RENAMED.get(type) ?? type))];
}

/** The backend refuses to build an edge whose ends list types, but none in common. */
export function typesClash(output: LangflowPort, input: LangflowPort): boolean {
  if (!output.types || !input.types) return false;
  const accepted = currentNames(input.types);
  return !currentNames(output.types).some((type) => accepted.includes(type));
}
