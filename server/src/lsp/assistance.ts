// Completion, hover and inlay hints.
import {
  type CompletionItem,
  CompletionItemKind,
  InlayHintKind,
  InsertTextFormat,
  MarkupKind,
  TextEdit,
} from "vscode-languageserver";
import { maskerOf } from "../contract/masker";
import { type Completion, completionsAt } from "../ide/completion";
import { hoverAt } from "../ide/hover";
import { hintsIn } from "../ide/inlay-hints";
import { withoutMarkup } from "../ide/markdown";
import type { Client } from "./capabilities";
import { findingsShown } from "./diagnostics";
import type { Session } from "./session";
import type { Snapshot } from "./snapshot";

/** Only those of the protocol's first version, which a client need not declare. */
const ITEM_KINDS: Record<Completion["kind"], CompletionItemKind> = {
  node: CompletionItemKind.Reference,
  port: CompletionItemKind.Field,
  type: CompletionItemKind.Class,
  value: CompletionItemKind.Value,
  key: CompletionItemKind.Property,
  reference: CompletionItemKind.Variable,
  snippet: CompletionItemKind.Snippet,
};

export function serveAssistance(session: Session): void {
  const { connection, client, settings } = session;

  connection.onCompletion(({ textDocument, position }) =>
    session.answer(textDocument.uri, (snapshot) =>
      completionsAt(snapshot.file, snapshot.offsetAt(position)).map((each, rank) =>
        toItem(client, snapshot, each, rank),
      ),
    ),
  );

  connection.onHover(({ textDocument, position }) =>
    session.answer(textDocument.uri, (snapshot) => {
      const hover = hoverAt(snapshot.file, snapshot.offsetAt(position), findingsShown(session, snapshot));
      if (!hover) return undefined;
      const contents = client.rendersMarkdown
        ? { kind: MarkupKind.Markdown, value: hover.markdown }
        : { kind: MarkupKind.PlainText, value: withoutMarkup(hover.markdown) };
      return { contents, range: snapshot.rangeOf(hover.span) };
    }),
  );

  connection.languages.inlayHint.on(({ textDocument, range }) =>
    session.answer(textDocument.uri, (snapshot) =>
      hintsIn(snapshot.file, snapshot.spanOf(range)).map(({ offset, label }) => ({
        position: snapshot.positionAt(offset),
        label: `${label}:`,
        kind: InlayHintKind.Parameter,
        paddingRight: true,
      })),
    ),
  );
  settings.onChange(() => {
    if (client.refreshes.inlayHints) connection.languages.inlayHint.refresh().catch(() => undefined);
  });
}

function toItem(client: Client, snapshot: Snapshot, completion: Completion, rank: number): CompletionItem {
  const masker = maskerOf(snapshot.file);
  const snippet = client.expandsSnippets ? completion.snippet : undefined;
  return {
    label: masker.maskCopies(completion.label),
    kind: ITEM_KINDS[completion.kind],
    detail: masker.mask(completion.detail),
    documentation: masker.mask(completion.description),
    // "!" sorts before the quote with which a general JSON server's suggestions begin.
    sortText: `!${String(rank).padStart(6, "0")}`,
    filterText: completion.filter,
    insertTextFormat: snippet === undefined ? undefined : InsertTextFormat.Snippet,
    textEdit: { range: snapshot.rangeOf(completion.span), newText: snippet ?? completion.text },
    additionalTextEdits: completion.elsewhere?.map((edit) => TextEdit.replace(snapshot.rangeOf(edit), edit.text)),
  };
}
