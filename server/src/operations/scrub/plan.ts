// What scrubbing takes out of a file's values.
import type { WorkflowFile } from "../../contract/dialect";
import { Copies } from "../../contract/masker";
import { allNodes } from "../../contract/scope";
import { certainSecrets, isInValue, type Secret } from "../../contract/secrets";
import type { Trace } from "../../contract/traces";
import { personalPaths } from "../../rules/personal-path";
import { type Change, remove, removeShadowed, replace, rewrite } from "../../syntax/changes";
import { PathMap, type Place } from "../../syntax/path";
import type { Span } from "../../syntax/text-edits";
import { forEachString, isEmpty, sameValue } from "../../syntax/value";

export type PrivateKind = "secret" | "path" | Trace["kind"];

/** Something private, and what takes it out. With neither `changes` nor `edit`, nothing safely can. */
export interface Item {
  kind: PrivateKind;
  /** "an API key". */
  what: string;
  at: Place;
  changes?: readonly Change[];
  /** Where it is, if that is in no value. */
  span?: Span;
  /** It lies in a comment, from which `span` can be cut as it is. */
  isInComment?: boolean;
}

const TRACES: Record<Trace["kind"], string> = {
  "run-state": "state that a run left",
  conversation: "a conversation",
  id: "an id of the author's installation",
};

/** Nothing is listed that lies within something else that goes. */
export function itemsIn(file: WorkflowFile): Item[] {
  const secrets = certainSecrets(file);
  const all = [
    ...tracesIn(file),
    ...secrets.map((secret) => secretItem(file, secret)),
    ...copiesOf(file, secrets),
    ...personalPaths(file.document).map(({ at, change }): Item => ({
      kind: "path",
      what: "a path",
      at,
      changes: [change],
    })),
  ];
  const whole = new PathMap<true>();
  const stretches = new PathMap<Uint8Array>();
  return all.filter(({ at: { path, start, end }, changes, span }) => {
    if (whole.enclosing(path)) return false;
    if (span || !changes) return true;
    if (start === undefined) return (whole.set(path, true), true);
    const taken = stretches.get(path) ?? new Uint8Array((file.document.valueAt(path) as string).length);
    stretches.set(path, taken);
    return !taken.subarray(start, end).includes(1) && !!taken.fill(1, start, end);
  });
}

function tracesIn(file: WorkflowFile): Item[] {
  return (file.dialect.traces?.(file) ?? []).flatMap(({ path, kind, blank }) => {
    const value = file.document.valueAt(path);
    if (isEmpty(value) || sameValue(value, blank)) return [];
    return {
      kind,
      what: TRACES[kind],
      at: { path },
      changes: [blank === undefined ? remove(path) : replace(path, blank)],
    };
  });
}

function secretItem({ document }: WorkflowFile, secret: Secret): Item {
  const { at, kind: what, unread: span } = secret;
  const item: Item = { kind: "secret", what, at, span };
  if (isInValue(secret)) return { ...item, changes: [rewrite(at, "")] };
  if (!span) return item;
  const isInComment = document.comments().some(({ start, end }) => start <= span.start && span.end <= end);
  return isInComment
    ? { ...item, isInComment }
    : { ...item, changes: document.duplicateKeys.map(({ path }) => removeShadowed(path)) };
}

/** A password such as "postgres" is also a word, which elsewhere may name a user or a kind of database. */
function isDistinctive(secret: string): boolean {
  return secret.length >= 8 && /[A-Za-z]/.test(secret) && /\d|[a-z][A-Z].*[a-z][A-Z]|[!@#$%^&*]/.test(secret);
}

/** The other places where a secret is written, such as a title or a note. */
function copiesOf(file: WorkflowFile, secrets: readonly Secret[]): Item[] {
  if (secrets.length === 0) return [];
  const { document, dialect } = file;
  const texts = secrets.map(({ text }) => text);
  const [every, distinctive] = [new Copies(texts), new Copies(texts.filter(isDistinctive))];
  const nodes = allNodes(file);
  // Blanking one of these would break the graph.
  const names = new Set(nodes.flatMap(({ id, type }) => [id, type]));
  const items: Item[] = [];
  const add = (at: Place, text: string): void => {
    items.push({
      kind: "secret",
      what: "a copy of a secret",
      at,
      changes: names.has(text) ? undefined : [rewrite(at, "")],
    });
  };
  for (const path of nodes.flatMap((node) => dialect.writer.titleAt.map((steps) => [...node.path, ...steps]))) {
    const title = document.valueAt(path);
    if (typeof title === "string" && every.has(title) && !names.has(title)) add({ path }, title);
  }
  forEachString(document.value, [], (text, path) => {
    for (const span of distinctive.in(text)) add({ path, ...span }, text.slice(span.start, span.end));
  });
  const known = new Set(secrets.map(({ unread }) => unread?.start));
  for (const { start, end } of document.comments()) {
    for (const copy of distinctive.in(document.text.slice(start, end))) {
      const span = { start: start + copy.start, end: start + copy.end };
      const at = { path: document.pathAt(span.start) };
      if (!known.has(span.start))
        items.push({ kind: "secret", what: "a copy of a secret", at, span, isInComment: true });
    }
  }
  return items;
}
