import type { DuplicateKey, ParseError } from "../document";
import { MAX_YAML_SIZE, tooLarge } from "../limits";
import type { Span } from "../text-edits";
import { Builder } from "./build";
import { Faults } from "./messages";
import type { YamlNode } from "./node";
import type { Reader } from "./readers";
import { tokenize } from "./tokens";
import { Evaluator } from "./values";

export interface ParsedYaml {
  text: string;
  reader: Reader;
  /** After a syntax error, whatever could be recovered. */
  root: YamlNode | undefined;
  errors: readonly ParseError[];
  comments: readonly Span[];
  duplicateKeys: readonly DuplicateKey[];
  /** It has an anchor, an alias or a merge key, so that one part can depend on another. */
  isLinked: boolean;
  /** A quote or a bracket is left open, so that an error can depend on text far below it. */
  isUnclosed: boolean;
}

// eslint-disable-next-line no-control-regex
const UNPRINTABLE = /[\0-\x08\v\f\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff\p{Cs}]/u;

/**
 * The applications accept quotes and brackets whose later lines are indented too little, which the standard takes for
 * unclosed. That lenient reading is used if it gets further, since the strict one points better at a real omission.
 */
export function parse(text: string, reader: Reader): ParsedYaml {
  if (text.length > MAX_YAML_SIZE) throw tooLarge(MAX_YAML_SIZE);
  const strict = read(text, reader, false);
  if (!strict.isUnclosed) return strict;
  const lenient = read(text, reader, true);
  const [early, late] = [strict.errors[0]!, lenient.errors[0]];
  const isAlsoStrict = strict.errors.some(({ start, message }) => start === late?.start && message === late.message);
  return !late || (isAlsoStrict && late.start > early.start) ? lenient : strict;
}

function read(text: string, reader: Reader, isLenient: boolean): ParsedYaml {
  const faults = new Faults(text);
  const unprintable = reader.name === "pyyaml" ? text.search(UNPRINTABLE) : -1;
  if (unprintable !== -1) faults.add("unprintable", { start: unprintable, end: unprintable + 1 });
  const { document, comments } = tokenize(text, reader, faults, isLenient);
  const root = document && new Builder(text, reader, faults).root(document);
  const evaluator = new Evaluator(text, reader, faults);
  if (root) evaluator.evaluate(root);
  else if (faults.inOrder().length === 0) faults.add("empty", { start: 0, end: 0 });
  const { duplicateKeys, isLinked } = evaluator;
  const { isUnclosed } = faults;
  return { text, reader, root, errors: faults.inOrder(), comments, duplicateKeys, isLinked, isUnclosed };
}
