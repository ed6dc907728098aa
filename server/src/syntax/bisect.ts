/** The index of the last item that passes a test which holds for a prefix of the list, or -1. */
export function lastAtOrBefore<T>(items: readonly T[], passes: (item: T) => boolean): number {
  let low = -1;
  let high = items.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (passes(items[middle]!)) low = middle;
    else high = middle - 1;
  }
  return low;
}
