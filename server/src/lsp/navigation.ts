// Definition, references, highlights and rename.
import { DocumentHighlightKind, type Position } from "vscode-languageserver";
import { requireSound } from "../edits/print";
import type { NodeInGraph } from "../graph/model";
import { definitionAt, occurrencesAt } from "../ide/navigation";
import { targetAt } from "../ide/targets";
import { renameNode } from "../operations/rename";
import { FlowsiftError } from "../syntax/error";
import type { Span } from "../syntax/text-edits";
import { quote } from "../text/wording";
import type { Session } from "./session";
import type { Snapshot } from "./snapshot";
import { toWorkspaceEdit } from "./workspace-edits";

export function serveNavigation(session: Session): void {
  const { connection, client, reports } = session;

  connection.onDefinition(({ textDocument, position }) =>
    session.answer(textDocument.uri, (snapshot) => {
      const span = definitionAt(snapshot.file, snapshot.offsetAt(position));
      return span && snapshot.locationOf(span);
    }),
  );

  connection.onReferences(({ textDocument, position, context }) =>
    session.answer(textDocument.uri, (snapshot) =>
      occurrencesAt(snapshot.file, snapshot.offsetAt(position))
        .filter(({ defines }) => context.includeDeclaration || !defines)
        .map(({ span }) => snapshot.locationOf(span)),
    ),
  );

  connection.onDocumentHighlight(({ textDocument, position }) =>
    session.answer(textDocument.uri, (snapshot) => {
      const highlights = occurrencesAt(snapshot.file, snapshot.offsetAt(position)).map(({ span, defines }) => ({
        range: snapshot.rangeOf(span),
        kind: defines ? DocumentHighlightKind.Write : DocumentHighlightKind.Read,
      }));
      // With an empty list, the editor would not fall back on highlighting the word.
      return highlights.length > 0 ? highlights : undefined;
    }),
  );

  connection.onPrepareRename(({ textDocument, position }) =>
    session.answerOrRefuse(textDocument.uri, (snapshot) => {
      const found = nodeToRename(snapshot, position);
      return found && { range: snapshot.rangeOf(found.span), placeholder: found.node.id };
    }),
  );

  connection.onRenameRequest(({ textDocument, position, newName }) =>
    session.answerOrRefuse(textDocument.uri, (snapshot) => {
      const found = nodeToRename(snapshot, position);
      if (!found) return undefined;
      const { edits, text, notes } = renameNode({ file: snapshot.file, graph: found.graph }, found.node, newName);
      const summary = `Renamed ${quote(found.node.id)} to ${quote(newName)}.`;
      if (notes.length > 0) reports.showWhenTextIs(snapshot.uri, text, { ok: true, summary, notes });
      return toWorkspaceEdit(client, snapshot, edits);
    }),
  );
}

function nodeToRename(snapshot: Snapshot, position: Position): (NodeInGraph & { span: Span }) | undefined {
  const target = targetAt(snapshot.file, snapshot.offsetAt(position));
  if (target?.kind !== "node") return undefined;
  const { graph, node, nodeId, span } = target;
  requireSound(snapshot.file);
  if (!node) throw new FlowsiftError("unknown-node", `No node has the id ${quote(nodeId)}.`);
  return { graph, node, span };
}
