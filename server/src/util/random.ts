/** Gives numbers in [0, 1). */
export type Random = () => number;

/** Repeatable when given a seed. A Weyl sequence, scrambled by the MurmurHash3 finaliser. */
export function makeRandom(seed?: number): Random {
  if (seed === undefined) return Math.random;
  let state = (seed ^ Math.floor(seed / 2 ** 32)) | 0;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

export function pick<T>(random: Random, items: ArrayLike<T>): T {
  return items[Math.floor(random() * items.length)]!;
}

export function randomText(random: Random, alphabet: string, length: number): string {
  return Array.from({ length }, () => pick(random, alphabet)).join("");
}

/** Of version 4. */
export function randomUuid(random: Random): string {
  const hex = (length: number): string => randomText(random, "0123456789abcdef", length);
  return `${hex(8)}-${hex(4)}-4${hex(3)}-${pick(random, "89ab")}${hex(3)}-${hex(12)}`;
}
