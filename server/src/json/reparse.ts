import { JsonDocument, parseJson } from "./document";
import { editBetween, type Span } from "./edits";
import { MAX_DEPTH } from "./limits";
import type { JsonPath } from "./path";
import type { Entry, Tape } from "./tape";
import { childOf, type JsonObject, type JsonValue, type MaybeJson, setMember } from "./value";

/** Gives what `parseJson(text)` would, by reading again only the container around the change where it can. */
export function reparseJson(previous: JsonDocument, text: string): JsonDocument {
  if (text === previous.text) return previous;
  return (isPlain(previous) ? reparseContainer(previous, text) : undefined) ?? parseJson(text, previous.options);
}

/** Errors and repeated keys have effects beyond their own container. */
function isPlain(json: JsonDocument): boolean {
  return json.errors.length === 0 && json.nonFinite.length === 0 && json.duplicateKeys.length === 0;
}

function reparseContainer(previous: JsonDocument, text: string): JsonDocument | undefined {
  const { tape } = previous;
  const change = editBetween(previous.text, text);
  const { path, entries } = previous.locate(change.start);
  const depth = entries.findLastIndex(
    (entry) => previous.isContainerEntry(entry) && tape.start(entry) < change.start && change.end < tape.end(entry),
  );
  if (depth < 1) return undefined;

  const entry = entries[depth]!;
  const old = previous.valueSpan(entry);
  const growth = text.length - previous.text.length;
  const fragment = parseJson(text.slice(old.start, old.end + growth), previous.options);
  const fillsItsText = isPlain(fragment) && fragment.tape.end(0) === fragment.text.length;
  if (!fillsItsText || depth + heightOf(fragment.tape, 0) > MAX_DEPTH) return undefined;

  const matches = new Map<RegExp, Span[]>();
  for (const [pattern, spans] of previous.matches) {
    matches.set(pattern, [
      ...spans.filter((span) => span.end <= old.start),
      ...moved(fragment.search(pattern), old.start),
      ...moved(
        spans.filter((span) => span.start >= old.end),
        growth,
      ),
    ]);
  }
  const parsed = {
    value: withValue(previous.value, path.slice(0, depth), fragment.value!),
    tape: tape.withReplaced(entries.slice(0, depth), entry, fragment.tape),
    errors: [],
    nonFinite: [],
  };
  return new JsonDocument(text, parsed, previous.options, { duplicateKeys: [], matches });
}

function moved(spans: readonly Span[], distance: number): Span[] {
  return spans.map(({ start, end }) => ({ start: start + distance, end: end + distance }));
}

function heightOf(tape: Tape, entry: Entry): number {
  return 1 + tape.children(entry).reduce((height, child) => Math.max(height, heightOf(tape, child)), 0);
}

/** Copies the containers along `path` and shares everything else. */
function withValue(container: MaybeJson, [step, ...rest]: JsonPath, value: JsonValue): JsonValue {
  if (step === undefined) return value;
  const child = withValue(childOf(container, step), rest, value);
  if (Array.isArray(container)) return container.with(step as number, child);
  const copy = { ...(container as JsonObject) };
  setMember(copy, step as string, child);
  return copy;
}
