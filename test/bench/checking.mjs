// A whole check through the library, with positions and fixes, against a plain parse of the same text.
import { FORMATS, library, parserOf, textOf, tiled } from "./formats.mjs";
import { ensure, race, report } from "./measure.mjs";

export async function benchChecking() {
  const { check } = library();
  for (const format of FORMATS) {
    const { name, parse } = parserOf(format);
    const sizes = [
      [`${Math.round(textOf(format).length / 1000)} kB`, textOf(format), format.isYaml ? 15 : 50],
      ["500 nodes", await tiled(format, 500), format.isYaml ? 2 : 4],
    ];
    for (const [size, text, warmUp] of sizes) {
      ensure(check(text).dialect, `${format.title} was not recognised`);
      const times = await race(
        () => check(text),
        () => parse(text),
        { rounds: 2 * warmUp + 1, warmUp },
      );
      report(`Check, ${format.title}, ${size}`, name, times, { atMost: format.isYaml ? 2 : 10 });
    }
  }
}
