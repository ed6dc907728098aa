import fc from "fast-check";

/** Property tests are seeded, so a failure repeats. FLOWSIFT_FUZZ_RUNS multiplies their length for a long run. */
export const runs = (count) => ({ seed: 20261225, numRuns: count * Number(process.env.FLOWSIFT_FUZZ_RUNS ?? 1) });

const key = fc.constantFrom("a", "b", "width", "9", "2", "__proto__", "é", 'q"', "x/y", "");
const scalar = fc.constantFrom(null, true, 0, -1.5, "", "text", 'a"b\\', "] } , // /*", "📈\n");

/** Nested objects and lists, made of these keys and scalars. */
export const objectsOf = (key, scalar) =>
  fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 4, depthSize: "medium" }, scalar, tie("array"), tie("object")),
    array: fc.array(tie("value"), { maxLength: 4 }),
    object: fc
      .uniqueArray(fc.tuple(key, tie("value")), { maxLength: 5, selector: ([name]) => name })
      .map((entries) => Object.fromEntries(entries)),
  })).object;

export const jsonValue = objectsOf(key, scalar);

const GAPS = ["", "", " ", "  ", "\n", "\n  ", "\n\t", "\n\n    ", " \n "];
const COMMENTS = [" // c, ] \n", '/* "c" */', "\n// c\n  ", " /* a\nb */ "];

/** A function that writes any value with arbitrary white space, comments and line ends between its tokens. */
export const messyLayout = fc
  .record({
    gaps: fc.array(fc.constantFrom(...GAPS), { minLength: 1, maxLength: 11 }),
    comments: fc.array(fc.constantFrom(...COMMENTS), { maxLength: 2 }),
    lineBreak: fc.constantFrom("\n", "\r\n"),
    bom: fc.constantFrom("", "\uFEFF"),
  })
  .map(({ gaps, comments, lineBreak, bom }) => (value) => {
    const all = [...gaps, ...comments];
    let turn = 0;
    const gap = () => all[turn++ % all.length].replaceAll("\n", lineBreak);
    const write = (item) => {
      if (typeof item !== "object" || item === null) return JSON.stringify(item);
      const entries = Object.entries(item).map(([name, child]) =>
        Array.isArray(item) ? write(child) : `${JSON.stringify(name)}${gap()}:${gap()}${write(child)}`,
      );
      const body = entries.map((entry) => gap() + entry + gap()).join(",") || gap();
      return Array.isArray(item) ? `[${body}]` : `{${body}}`;
    };
    return bom + gap() + write(value) + gap();
  });

/** Every path below the root of a value. */
export function pathsIn(value, path = []) {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((name) => {
    const child = [...path, Array.isArray(value) ? Number(name) : name];
    return [child, ...pathsIn(value[name], child)];
  });
}
