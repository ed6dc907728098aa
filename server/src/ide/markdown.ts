import type { WorkflowFile } from "../contract/dialect";
import { maskerOf } from "../contract/masker";
import { maskSecrets } from "../secrets";
import { codeSpan, escapeMarkdown } from "../text/markdown";
import { printable } from "../text/wording";

const MAX_LENGTH = 600;

/** Enough to hold a key that begins inside the part that is shown. */
const MASKING_WINDOW = 10_000;

/** Text from a file or a catalogue, fit for a label: short, on one line and without keys. */
export function plainText(text: string): string {
  const masked = maskSecrets(text.slice(0, MASKING_WINDOW)).replace(/\s+/g, " ").trim();
  return printable(masked.length > MAX_LENGTH ? `${masked.slice(0, MAX_LENGTH)}…` : masked);
}

/** As `plainText`, and without any secret that the file holds elsewhere. */
export function labelOf(file: WorkflowFile, text: string): string {
  return plainText(maskerOf(file).maskCopies(text));
}

export function escaped(text: string): string {
  return escapeMarkdown(plainText(text));
}

export function code(name: string): string {
  return codeSpan(plainText(name));
}

export function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

/** An escaped character, a code span, or the mark of bold text: all the markup that hovers use. */
const MARKUP = /\\(.)|(`+)(.+?)\2|\*\*/g;

/** A hover for an editor that does not render Markdown. */
export function withoutMarkup(markdown: string): string {
  return markdown.replace(
    MARKUP,
    (_, character?: string, _fence?: string, inCode?: string) => character ?? inCode?.trim() ?? "",
  );
}
