/** The nearest name that has only lower-case letters, digits and underscores, if anything is left of it. */
export function toMachineName(name: string): string | undefined {
  const words = name.replace(/([a-z])([A-Z])/g, "$1_$2").toLowerCase();
  return words.match(/[a-z0-9]+/g)?.join("_");
}
