// Looking for keys in text that is not parsed, so that other YAML never is.

/** Each tells whether a text has every one of some keys, which must be free of punctuation. */
export interface YamlKeys {
  atRoot: (...keys: string[]) => boolean;
  anywhere: (...keys: string[]) => boolean;
}

/** The first line that is not blank, a comment, a directive or the start of a document: its indentation and first sign. */
const FIRST_LINE = /^\uFEFF?(?:--- +)?( *)(?!---)([^\s#%])/m;

export function keysIn(text: string): YamlKeys {
  const [, indent = "", first] = FIRST_LINE.exec(text) ?? [];
  const after =
    (before: string) =>
    (...keys: string[]): boolean =>
      keys.every((key) => text.includes(key) && new RegExp(`${before}["']?${key}["']? *:`, "m").test(text));
  const anywhere = after(String.raw`(?<![^\s{,])`);
  // Inside brackets, indentation says nothing about depth.
  return { anywhere, atRoot: first === "{" ? anywhere : after(String.raw`^\uFEFF?${indent}`) };
}
