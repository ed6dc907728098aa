// The outline, the call hierarchy and the code lenses.
import {
  type CallHierarchyItem,
  type CodeLens,
  CodeLensRefreshRequest,
  type DocumentSymbol,
  type Range,
  type SymbolInformation,
  SymbolKind,
} from "vscode-languageserver";
import type { NodeInGraph, Side } from "../graph/model";
import { nodeAt } from "../ide/chosen-nodes";
import { spanOfNode } from "../ide/selection";
import { entryOf, neighboursOf, type OutlineEntry, outlineOf, reachOf } from "../ide/structure";
import { groupBy } from "../util/collections";
import { keyOf, nodeWith } from "./node-keys";
import { CLIENT_COMMANDS, type NodeKey } from "./protocol";
import type { Session } from "./session";
import type { Snapshot } from "./snapshot";

const SYMBOL_KINDS: Record<OutlineEntry["kind"], SymbolKind> = {
  step: SymbolKind.Function,
  container: SymbolKind.Namespace,
  note: SymbolKind.String,
  boundary: SymbolKind.Interface,
  graph: SymbolKind.Module,
};

export function serveStructure(session: Session): void {
  session.connection.onDocumentSymbol(({ textDocument }) =>
    session.answer(textDocument.uri, (snapshot) => {
      const entries = outlineOf(snapshot.file);
      return session.client.nestsSymbols ? entries.map((each) => nested(snapshot, each)) : flat(snapshot, entries);
    }),
  );
  serveCallHierarchy(session);
  serveCodeLenses(session);
}

function nested(snapshot: Snapshot, { name, detail, kind, span, nameSpan, children }: OutlineEntry): DocumentSymbol {
  return {
    name,
    detail,
    kind: SYMBOL_KINDS[kind],
    range: snapshot.rangeOf(span),
    selectionRange: snapshot.rangeOf(nameSpan),
    children: children?.map((child) => nested(snapshot, child)),
  };
}

function flat(snapshot: Snapshot, entries: readonly OutlineEntry[], containerName?: string): SymbolInformation[] {
  return entries.flatMap(({ name, kind, span, children = [] }) => [
    { name, kind: SYMBOL_KINDS[kind], location: snapshot.locationOf(span), containerName },
    ...flat(snapshot, children, name),
  ]);
}

function serveCallHierarchy(session: Session): void {
  const { callHierarchy } = session.connection.languages;
  const calls = (from: CallHierarchyItem, side: Side): Promise<[CallHierarchyItem, Range[]][] | null> =>
    session.answer(from.uri, (snapshot) => {
      const { file } = snapshot;
      const key = from.data as NodeKey | undefined;
      const found = key ? nodeWith(snapshot, key) : nodeAt(file, snapshot.offsetAt(from.selectionRange.start));
      if (!found) return [];
      return neighboursOf(file, found, side).map(({ node, spans }): [CallHierarchyItem, Range[]] => [
        itemOf(snapshot, { graph: found.graph, node }),
        spans.map((span) => snapshot.rangeOf(span)),
      ]);
    });

  callHierarchy.onPrepare(({ textDocument, position }) =>
    session.answer(textDocument.uri, (snapshot) => {
      const found = nodeAt(snapshot.file, snapshot.offsetAt(position));
      return found && [itemOf(snapshot, found)];
    }),
  );
  callHierarchy.onOutgoingCalls(
    async ({ item }) => (await calls(item, "source"))?.map(([to, fromRanges]) => ({ to, fromRanges })) ?? null,
  );
  callHierarchy.onIncomingCalls(
    async ({ item }) => (await calls(item, "target"))?.map(([from, fromRanges]) => ({ from, fromRanges })) ?? null,
  );
}

function itemOf(snapshot: Snapshot, found: NodeInGraph): CallHierarchyItem {
  return { ...nested(snapshot, entryOf(snapshot.file, found.node)), uri: snapshot.uri, data: keyOf(snapshot, found) };
}

function serveCodeLenses(session: Session): void {
  const { connection, client, settings } = session;
  connection.onCodeLens(({ textDocument: { uri } }) =>
    session.answer(uri, (snapshot) => (settings.settingsFor(uri).codeLens === false ? [] : lensesOf(snapshot))),
  );
  connection.onCodeLensResolve(async (lens) => {
    if (!lens.data) return lens;
    const key = lens.data as NodeKey;
    const reach = await session.answer(key.uri, (snapshot) => {
      const found = nodeWith(snapshot, key);
      return found && reachOf(found);
    });
    if (!reach) return { ...lens, command: { title: "…", command: "" } };
    const title = `${reach.upstream} upstream, ${reach.downstream} downstream`;
    return { ...lens, command: { title, command: CLIENT_COMMANDS.showDownstream, arguments: [key] } };
  });
  settings.onChange(() => {
    if (client.refreshes.codeLenses) connection.sendRequest(CodeLensRefreshRequest.type).catch(() => undefined);
  });
}

function lensesOf(snapshot: Snapshot): CodeLens[] {
  const places = snapshot.file.workflow.graphs.flatMap((graph) =>
    graph.nodes
      .filter(({ role }) => role === "step" || role === "container")
      .map((node) => {
        const { start } = spanOfNode(snapshot.file, node);
        return { graph, node, range: snapshot.rangeOf({ start, end: start + 1 }) };
      }),
  );
  const lines = groupBy(places, ({ range }) => range.start.line);
  // Where nodes share a line, as in a minified file, their lenses would run together in one row.
  const alone = places.filter(({ range }) => lines.get(range.start.line)!.length === 1);
  return alone.map((place) => ({ range: place.range, data: keyOf(snapshot, place) }));
}
