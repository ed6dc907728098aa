import type { WorkflowFile } from "../../contract/dialect";
import { firstSyntaxError } from "../../contract/syntax";
import { reopen } from "../../dialects/open";
import { changeFile } from "../../edits/print";
import type { Cursor, Insertion } from "../../syntax/document";
import type { Span, TextEdit } from "../../syntax/text-edits";
import { isQuickToEdit } from "../edits";
import { plainText } from "../markdown";
import type { Candidate, CandidateKind, CompletionContext } from "./candidate";
import { keysFor } from "./keys";
import { skeletonsFor, snippetsFor } from "./snippets";
import { valuesFor } from "./values";
import type { Change } from "../../syntax/changes";
import { referenceCompletions } from "./references";

export interface Completion extends Insertion {
  kind: CandidateKind;
  label: string;
  /** Plain text, as is `description`. */
  detail?: string;
  description?: string;
  /** Edits that go with it, away from the cursor. */
  elsewhere?: readonly TextEdit[];
}

/** Likeliest first. */
export function completionsAt(original: WorkflowFile, offset: number): Completion[] {
  const cursor = original.document.cursorAt(offset);
  if (!cursor) return listed(skeletonsFor(original), ({ value }) => original.document.beginAt(offset, value));
  const file = original.document.errors.length > 0 ? reopen(original, cursor.finishedText()) : original;
  const { container, step, string } = cursor;
  if (step === undefined)
    return listed(keysFor(file, container, string?.text), ({ value }) => cursor.writeKey(value as string));

  const context = { file, cursor, path: [...container, step] };
  const snippets = string && !string.isBare ? [] : snippetsFor(file, container);
  if (snippets.length > 0) {
    return listed(snippets, (candidate) => {
      const elsewhere = candidate.needs?.length ? editsBeside(original, file, cursor, candidate.needs) : [];
      return elsewhere && { ...cursor.writeSnippet(candidate.value), ...(elsewhere.length > 0 && { elsewhere }) };
    });
  }
  const references = referencesAt(context);
  if (references.length > 0) return references;
  return listed(valuesFor(context), (candidate) => {
    const insertion = cursor.writeValue(candidate.value);
    return insertion && { ...insertion, elsewhere: editsNeeded(original, cursor, candidate) };
  });
}

/** Where these edits cannot be given, the value draws a finding whose quick-fix makes them. */
function editsNeeded(file: WorkflowFile, { span: token }: Cursor, { needs }: Candidate): TextEdit[] | undefined {
  if (!needs || firstSyntaxError(file) || !isQuickToEdit(file)) return undefined;
  const { edits } = changeFile(file, needs);
  // What the user types before accepting would shift an edit that is later on the same line.
  const isSteady = ({ start, end }: Span): boolean =>
    end < token.start || file.document.text.slice(token.end, start).includes("\n");
  return edits.every(isSteady) ? edits : undefined;
}

/** The other records of what a snippet adds. `finished` is the file with the token at the cursor made whole. */
function editsBeside(
  original: WorkflowFile,
  finished: WorkflowFile,
  { span }: Cursor,
  needs: readonly Change[],
): TextEdit[] | undefined {
  if (firstSyntaxError(finished)) return undefined;
  const growth = finished.document.text.length - original.document.text.length;
  return finished.document
    .print(needs)
    .map((edit) => (edit.end <= span.start ? edit : { ...edit, start: edit.start - growth, end: edit.end - growth }));
}

function listed(
  candidates: readonly Candidate[],
  write: (candidate: Candidate) => (Insertion & Pick<Completion, "elsewhere">) | undefined,
): Completion[] {
  const completions = new Map<string, Completion>();
  for (const candidate of candidates) {
    const { kind, value, label, detail, description } = candidate;
    const writing = write(candidate);
    if (!writing || completions.has(writing.text)) continue;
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

function referencesAt({ file, cursor, path }: CompletionContext): Completion[] {
  const { string } = cursor;
  if (!string) return [];
  return referenceCompletions(file, path, string.before, string.after).map(
    ({ text, start, end, name, label, detail }) => {
      const insertion = cursor.writeInString(text, start, end);
      // Either may be what is written so far.
      const filter = label === undefined ? undefined : `${insertion.text} ${label}`;
      return {
        ...insertion,
        kind: "reference",
        label: plainText(label ?? name),
        detail: detail && plainText(detail),
        filter,
      };
    },
  );
}
