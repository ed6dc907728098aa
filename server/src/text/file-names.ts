/** The last name of a path that was written on any system. */
export function baseNameOf(path: string): string {
  return path.split(/[\\/]/).at(-1)!;
}
