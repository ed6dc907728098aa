import fc from "fast-check";
import { Document, Scalar, visit } from "yaml";
import { objectsOf } from "./arbitraries";

/** Texts that one reader or the other takes for something else, or that need quotes, escapes or a block. */
export const AWKWARD_TEXTS = [
  ...[
    "",
    " ",
    "y",
    "No",
    "on",
    "~",
    "null",
    "1",
    "010",
    "1e3",
    "1_000",
    "1:30",
    "0x1F",
    ".inf",
    "2026-01-01",
    "=",
    "<<",
  ],
  ...[
    "a: b",
    "a #b",
    "- a",
    "-",
    "? a",
    "{{ a }}",
    "[a]",
    "a, b",
    "@a",
    "%a",
    "*a",
    "&a",
    "!a",
    "|",
    "> a",
    "---",
    "a:",
  ],
  ...["it's", '"a"', "a\\b", "a\tb", " a", "a ", "é📈", "\u0085", "\u00a0", "\u2028", "\u0007", "a\r\nb"],
  ...["a\nb", "a\n", "a\n\n", "\na", " a\nb", "a \nb", "a\n b", "a\n\n\nb\n", "- name: value\n# not a comment\n", "\n"],
  "a text that is long enough for a writer to fold it, more than once if the lines are narrow, {{#1.text#}} and on",
];

const key = fc.constantFrom("a", "b", "width", "y", "x9", "__proto__", "é", 'q"', "x y", "on");
const scalar = fc.oneof(fc.constantFrom(null, true, 0, -1.5, "text", "a\nb\n"), fc.constantFrom(...AWKWARD_TEXTS));

export const yamlValue = objectsOf(key, scalar);

/** A value as the `yaml` package writes it, with quotes wherever YAML 1.1 or 1.2 would read another type. */
export function toYaml(value, options = {}, decorate = undefined) {
  const document = new Document(value, { compat: "yaml-1.1", aliasDuplicateObjects: false });
  visit(document, {
    Node(role, node) {
      const isOdd = node instanceof Scalar && /^(?:=|<<|\s+)$|[\t\x85\u2028]|^ .*\n/.test(String(node.value));
      if (isOdd) node.type = Scalar.QUOTE_DOUBLE;
      if (role !== "key") decorate?.(node);
    },
  });
  return document.toString(options).replaceAll("\x85", "\\N").replaceAll("\u2028", "\\L");
}

/** A function that writes any value with arbitrary indentation, quotes, folds, brackets, comments and line ends. */
export const messyYaml = fc
  .record({
    options: fc.record({
      indent: fc.constantFrom(2, 3, 4),
      indentSeq: fc.boolean(),
      lineWidth: fc.constantFrom(0, 30, 80),
      blockQuote: fc.constantFrom(true, false, "literal"),
      singleQuote: fc.boolean(),
      defaultStringType: fc.constantFrom("PLAIN", "PLAIN", "QUOTE_DOUBLE", "QUOTE_SINGLE"),
      defaultKeyType: fc.constant("PLAIN"),
    }),
    marks: fc.array(fc.constantFrom("", "", "", "flow", "comment", "commentBefore", "spaceBefore"), {
      minLength: 1,
      maxLength: 11,
    }),
    isDashAlone: fc.boolean(),
    lineBreak: fc.constantFrom("\n", "\r\n"),
  })
  .map(({ options, marks, isDashAlone, lineBreak }) => (value) => {
    let turn = 0;
    const text = toYaml(value, options, (node) => {
      const mark = marks[turn++ % marks.length];
      if (mark) node[mark] = mark.startsWith("comment") ? " note" : true;
    });
    const parted = isDashAlone ? text.replace(/^( *)- (?=(?:a|b|width):)/gm, "$1-\n$1  ") : text;
    return parted.replaceAll("\n", lineBreak);
  });

/** The ways in which people and programs save the same value. */
export const YAML_LAYOUTS = {
  "four spaces and CRLF": (value) => toYaml(value, { indent: 4 }).replaceAll("\n", "\r\n"),
  "double quotes, lists not indented": (value) =>
    toYaml(value, { indentSeq: false, defaultStringType: "QUOTE_DOUBLE", defaultKeyType: "PLAIN", lineWidth: 0 }),
  brackets: (value) =>
    toYaml(value, {
      collectionStyle: "flow",
      lineWidth: 0,
      doubleQuotedAsJSON: true,
      defaultStringType: "QUOTE_DOUBLE",
    }),
  commented: (value) =>
    `---\n${toYaml(value, { blockQuote: "literal", lineWidth: 0 }, (node) => (node.commentBefore = node.items?.length ? " note" : null))}`,
};
