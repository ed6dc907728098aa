import type { WorkflowFile } from "../../contract/dialect";
import { firstSyntaxError } from "../../contract/syntax";
import { commaBefore, type Cursor, cursorAt, withTokenFinished } from "../../syntax/json/cursor";
import { parseJson } from "../../syntax/json/document";
import type { Span, TextEdit } from "../../syntax/text-edits";
import { decodeString } from "../../syntax/json/parse-tolerant";
import { advanceInString, escapeString } from "../../syntax/json/strings";
import { DEFAULT_STYLE, isMultiline, styleOf } from "../../syntax/json/style";
import { editFile } from "../../operations/edit";
import { isQuickToEdit } from "../edits";
import { plainText } from "../markdown";
import type { Candidate, CandidateKind, CompletionContext } from "./candidate";
import { keysFor } from "./keys";
import { skeletonsFor, snippetsFor, writeSnippet } from "./snippets";
import { valuesFor } from "./values";

export interface Completion {
  kind: CandidateKind;
  label: string;
  /** Plain text, as is `description`. */
  detail?: string;
  description?: string;
  /** `text` replaces it. It lies on one line, around the cursor. */
  span: Span;
  text: string;
  /** `text` with tab stops. */
  snippet?: string;
  /** What the text already in `span` is matched against, when that is not the label. */
  filter?: string;
  /** Edits that go with it, away from the cursor. */
  elsewhere?: readonly TextEdit[];
}

type Writing = Pick<Completion, "span" | "text" | "snippet" | "filter" | "elsewhere">;

/** A text in which at most a word has been typed. */
const UNBEGUN = /^(\s*)(?:(\w+)\s*)?$/;

/** Likeliest first. */
export function completionsAt(original: WorkflowFile, offset: number): Completion[] {
  const cursor = cursorAt(original.json, offset);
  if (!cursor) return skeletonsAt(original, offset);
  const file = original.json.errors.length > 0 ? mended(original, cursor) : original;
  const { container, step, token, quotes } = cursor;
  if (step === undefined) {
    const current = quotes === "none" ? undefined : decodeString(file.json.text, token.start);
    return listed(keysFor(file, container, current), (key) => writeKey(file, cursor, key));
  }
  const context = { file, cursor, path: [...container, step] };
  const snippets = quotes === "none" ? snippetsFor(file, container) : [];
  if (snippets.length > 0) return listed(snippets, (snippet) => writeWhole(file, cursor, snippet));
  const references = quotes === "none" ? [] : referencesAt(context, offset);
  if (references.length > 0) return references;
  return listed(valuesFor(context), (value) => ({
    ...writeValue(cursor, value),
    elsewhere: editsNeeded(original, cursor, value),
  }));
}

function skeletonsAt(file: WorkflowFile, offset: number): Completion[] {
  const [, space, word] = UNBEGUN.exec(file.json.text) ?? [];
  if (space === undefined) return [];
  const span = word ? { start: space.length, end: space.length + word.length } : { start: offset, end: offset };
  if (offset < span.start || span.end < offset) return [];
  return listed(skeletonsFor(file), ({ value }) => ({ span, ...writeSnippet(value, DEFAULT_STYLE.indent) }));
}

/** Where these edits cannot be given, the value draws a finding whose quick-fix makes them. */
function editsNeeded(file: WorkflowFile, { token }: Cursor, { needs }: Candidate): TextEdit[] | undefined {
  if (!needs || firstSyntaxError(file) || !isQuickToEdit(file)) return undefined;
  const { edits } = editFile(file, needs);
  // What the user types before accepting would shift an edit that is later on the same line.
  const isSteady = ({ start, end }: Span): boolean =>
    end < token.start || file.json.text.slice(token.end, start).includes("\n");
  return edits.every(isSteady) ? edits : undefined;
}

/** The file as it will be once the token at the cursor is finished. Offsets up to the cursor hold in both. */
function mended(file: WorkflowFile, cursor: Cursor): WorkflowFile {
  const json = parseJson(withTokenFinished(file.json.text, cursor), file.json.options);
  return { ...file, json, workflow: file.dialect.read(json, file.options) };
}

function listed(candidates: readonly Candidate[], write: (candidate: Candidate) => Writing): Completion[] {
  const completions = new Map<string, Completion>();
  for (const candidate of candidates) {
    const { kind, value, label, detail, description } = candidate;
    const writing = write(candidate);
    if (completions.has(writing.text)) continue;
    completions.set(writing.text, {
      kind,
      label: plainText(label ?? (typeof value === "string" ? value : writing.text)) || '""',
      detail: detail && plainText(detail),
      description: description && plainText(description),
      ...writing,
    });
  }
  return [...completions.values()];
}

/**
 * The opening quote is replaced too, since editors rank by how much typed text matches, and a general JSON server's
 * suggestions match the quote. The closing one stays: a cursor beyond it would end the snippet that is being filled in.
 */
function writeValue({ token, quotes }: Cursor, { value }: Candidate): Writing {
  const text = JSON.stringify(value);
  if (quotes === "none") return { span: token, text };
  if (typeof value !== "string") return { span: token, text, filter: `"${text}` };
  return quotes === "open"
    ? { span: token, text, filter: text }
    : { span: { start: token.start, end: token.end - 1 }, text: text.slice(0, -1), filter: text };
}

function writeKey({ json }: WorkflowFile, cursor: Cursor, key: Candidate): Writing {
  const { token, quotes, next } = cursor;
  if (next === ":") return writeValue(cursor, key);
  const text = JSON.stringify(key.value) + styleOf(json).colon;
  const snippet = `${text.replace(/[\\$]/g, "\\$&")}$1${commaBefore(next)}`;
  return { span: token, text, snippet, filter: quotes === "none" ? undefined : text };
}

function writeWhole({ json }: WorkflowFile, { token, next }: Cursor, { value }: Candidate): Writing {
  const { text, snippet } = writeSnippet(value, isMultiline(json) ? styleOf(json).indent : undefined);
  return { span: token, text: text + commaBefore(next), snippet: snippet + commaBefore(next) };
}

const REST_OF_NAME = /^[\w:.@$-]*/;

function referencesAt({ file, cursor, path }: CompletionContext, offset: number): Completion[] {
  const found = file.dialect.completeText?.(file, path, cursor.before);
  if (!found) return [];
  const { token, quotes } = cursor;
  const { closer = "" } = found;
  const after = file.json.text.slice(offset, token.end);
  const rest = REST_OF_NAME.exec(after)![0];
  const isClosed = closer !== "" && after.slice(rest.length).trimStart().startsWith(closer.trim());
  const span = {
    start: Math.min(advanceInString(file.json.text, token.start + 1, found.start), offset),
    end: found.whole && quotes === "closed" ? token.end - 1 : offset + (isClosed ? rest.length : 0),
  };
  return found.items.map(({ text, label, detail }) => ({
    kind: "reference",
    label: plainText(label ?? text),
    detail: detail && plainText(detail),
    span,
    text: escapeString(isClosed || text.endsWith(".") ? text : text + closer),
    // Either may be what is written so far.
    filter: label === undefined ? undefined : `${escapeString(text)} ${label}`,
  }));
}
