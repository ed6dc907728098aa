import type { Finder } from "../document";
import { MAX_DEPTH } from "../limits";
import type { JsonPath } from "../path";
import { editBetween, moved, type Span } from "../text-edits";
import { childOf, type JsonObject, type JsonValue, type MaybeJson, setMember } from "../value";
import type { Parsed, ParseOptions } from "./parse-tolerant";
import { type Inherited, parse, ParsedJson } from "./parsed-json";
import type { Entry, Tape } from "./tape";

/** A container that takes next to no time to parse. */
const SMALL = 16_384;

/** Reads again only a container around the change, with the same result as reading the whole. Nothing if it cannot. */
export function reparse(previous: ParsedJson, text: string): { parsed: Parsed; inherited: Inherited } | undefined {
  if (previous.errors.length > 0 || !isPlain(previous)) return undefined;

  const { tape } = previous;
  const change = editBetween(previous.text, text);
  const { path, entries } = previous.locate(change.start);
  // Copying an object on the way down gives it a new hidden class, which throws away the optimised code of every rule.
  // So it is cheaper to read a whole node again than one of its parts.
  const nodeLength = Math.min(SMALL, text.length / 4);
  const outermostSmall = entries.findIndex(
    (entry, depth) => depth > 0 && previous.isObjectEntry(entry) && tape.end(entry) - tape.start(entry) <= nodeLength,
  );
  for (let depth = outermostSmall === -1 ? entries.length - 1 : outermostSmall; depth > 0; depth--) {
    const entry = entries[depth]!;
    const { start, end } = previous.valueSpan(entry);
    if (!previous.isContainerEntry(entry) || change.start <= start || change.end >= end) continue;
    const length = end - start + text.length - previous.text.length;
    // Little is saved beyond this, and a failed attempt would double the cost.
    if (length > Math.max(text.length / 4, SMALL)) break;
    const fragment = parseContainer(text.slice(start, start + length), previous.options);
    if (!fragment || depth + heightOf(fragment.tape, 0) > MAX_DEPTH) continue;

    const parsed = {
      value: withValue(previous.value, path.slice(0, depth), fragment.value!),
      tape: tape.withReplaced(entries.slice(0, depth), entry, fragment.tape),
      errors: moved(fragment.errors, start),
      nonFinite: [],
      isStrict: previous.isStrict && fragment.isStrict,
    };
    const matches = splicedMatches(previous, { start, end }, fragment);
    // With as many values as before, every entry outside the container keeps its number.
    const children =
      parsed.tape.length === tape.length ? previous.children.outside(entry, tape.after(entry)) : undefined;
    return { parsed, inherited: { duplicateKeys: [], matches, children } };
  }
  return undefined;
}

/** Repeated keys and bare NaNs are rare, and not worth tracking through an edit. */
function isPlain(json: ParsedJson): boolean {
  return json.nonFinite.length === 0 && json.duplicateKeys.length === 0;
}

/**
 * Parses a text that should be one container. If the parser closes it with the text's last character, it has read
 * the same tokens as it would within the whole document, so even its recovery from errors is the same.
 */
function parseContainer(text: string, options: ParseOptions): ParsedJson | undefined {
  const parsed = parse(text, options);
  const fragment = new ParsedJson(text, parsed, options);
  return !parsed.unclosed && fragment.tape.end(0) === text.length && isPlain(fragment) ? fragment : undefined;
}

function splicedMatches(previous: ParsedJson, old: Span, fragment: ParsedJson): Map<Finder, Span[]> {
  const growth = fragment.text.length - (old.end - old.start);
  const matches = new Map<Finder, Span[]>();
  for (const [find, spans] of previous.matches) {
    const [before, after] = [
      spans.filter(({ end }) => end <= old.start),
      spans.filter(({ start }) => start >= old.end),
    ];
    matches.set(find, [...before, ...moved(fragment.search(find), old.start), ...moved(after, growth)]);
  }
  return matches;
}

function heightOf(tape: Tape, entry: Entry): number {
  return 1 + tape.children(entry).reduce((height, child) => Math.max(height, heightOf(tape, child)), 0);
}

/** Copies the containers along `path` and shares everything else. */
function withValue(container: MaybeJson, [step, ...rest]: JsonPath, value: JsonValue): JsonValue {
  if (step === undefined) return value;
  const child = withValue(childOf(container, step), rest, value);
  if (Array.isArray(container)) return container.with(step as number, child);
  const copy: JsonObject = {};
  for (const key in container as JsonObject)
    setMember(copy, key, key === step ? child : (container as JsonObject)[key]);
  return copy;
}
