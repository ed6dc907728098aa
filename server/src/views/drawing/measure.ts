// There is no font to ask, so widths are estimates, on the wide side of the usual interface fonts.

function emWidth(character: string): number {
  if (character >= "\u1100") return "…•".includes(character) ? 0.7 : 1.05;
  if ("ijl.,:;'|!I".includes(character)) return 0.28;
  if (' ftr()[]{}/\\-"'.includes(character)) return 0.36;
  if ("mwMW@%".includes(character)) return 0.9;
  return character === character.toLowerCase() ? 0.57 : 0.69;
}

export function widthOf(text: string, fontSize: number): number {
  let width = 0;
  for (const character of text) width += emWidth(character);
  return Math.ceil(width * fontSize);
}

/** The text, or as much of it as fits with an ellipsis. */
export function fit(text: string, fontSize: number, room: number): string {
  if (text === "" || widthOf(text, fontSize) <= room) return text;
  let kept = "";
  let left = room / fontSize - 1;
  for (const character of text) {
    if ((left -= emWidth(character)) < 0) break;
    kept += character;
  }
  return `${kept.trimEnd()}…`;
}

/** After a space or a separator, and between the words of a name such as `CLIPTextEncode`. */
const BREAKS = /(?<=[ _/:-])(?! )|(?<=[\p{Ll}\d])(?=\p{Lu}\p{L})|(?<=\p{Lu}{2})(?=\p{Lu}\p{Ll})/u;

/** A word is broken only if no line could hold it. The last line ends in an ellipsis if there is more. */
export function wrap(text: string, fontSize: number, room: number, maxLines: number): string[] {
  const fits = (line: string): boolean => widthOf(line.trimEnd(), fontSize) <= room;
  const lines: string[] = [];
  for (const piece of text.split(BREAKS).flatMap((word) => (fits(word) ? word : [...word]))) {
    const last = lines.at(-1);
    const joins = last !== undefined && (lines.length === maxLines || fits(last + piece));
    lines.push(joins ? lines.pop() + piece : piece);
  }
  return lines.map((line) => fit(line.trimEnd(), fontSize, room));
}
