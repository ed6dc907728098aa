const indented = (value) => `${JSON.stringify(value, null, 2)}\n`;

/** The ways in which people and programs save the same value. */
export const LAYOUTS = {
  indented,
  minified: (value) => JSON.stringify(value),
  "tabs, CRLF and a BOM": (value) => `\uFEFF${JSON.stringify(value, null, "\t").replaceAll("\n", "\r\n")}\r\n`,
  "one spaced line": (value) => JSON.stringify(value, null, 1).replace(/,\n */g, ", ").replace(/\n */g, ""),
  commented: (value) => `/* head */\n${indented(value).replaceAll("\n", " // note\n")}`,
};
