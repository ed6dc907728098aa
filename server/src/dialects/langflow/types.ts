/** Types that later versions renamed. They accept either name. */
const RENAMED = new Map<unknown, string>([
  ["Data", "JSON"],
  ["DataFrame", "Table"],
]);

/** A list of types in a form that can be compared with one from another version. */
export function currentNames<T>(types: readonly T[]): (T | string)[] {
  return [...new Set(types.map((type) => RENAMED.get(type) ?? type))];
}
