import type { WorkflowFile } from "../../contract/dialect";
import { commaBefore, type Cursor, cursorAt, withTokenFinished } from "../../syntax/json/cursor";
import { parseJson } from "../../syntax/json/document";
import type { Span } from "../../syntax/text-edits";
import { decodeString } from "../../syntax/json/parse-tolerant";
import { advanceInString, escapeString } from "../../syntax/json/strings";
import { isMultiline, styleOf } from "../../syntax/json/style";
import { plainText } from "../markdown";
import type { Candidate, CandidateKind, CompletionContext } from "./candidate";
import { keysFor } from "./keys";
import { snippetsFor, writeSnippet } from "./snippets";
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
}

type Writing = Pick<Completion, "span" | "text" | "snippet" | "filter">;

export function completionsAt(original: WorkflowFile, offset: number): Completion[] {
  const cursor = cursorAt(original.json, offset);
  if (!cursor) return [];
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
  return references.length > 0 ? references : listed(valuesFor(context), (value) => writeValue(cursor, value));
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

/** Inside quotes only the content is replaced, which is also what editors match against the label. */
function writeValue({ token, quotes }: Cursor, { value }: Candidate): Writing {
  const text = JSON.stringify(value);
  if (quotes === "none") return { span: token, text };
  if (typeof value !== "string") return { span: token, text, filter: `"${text}` };
  const start = token.start + 1;
  return quotes === "open"
    ? { span: { start, end: token.end }, text: text.slice(1) }
    : { span: { start, end: token.end - 1 }, text: text.slice(1, -1) };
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
