import type { CancellationToken } from "vscode-languageserver";
import { requireWorkflow } from "../dialects/open";
import { firstSyntaxError } from "../dialects/syntax";
import type { GraphNode } from "../graph/model";
import { frontendFieldsIn } from "../ide/actions";
import { nodesUnder } from "../ide/selection";
import { convertFile, describeNote } from "../operations/convert";
import { downstreamIds } from "../operations/downstream";
import { selectionOf } from "./commands";
import type { NodeSummary, Requests, Status } from "./protocol";
import type { Session } from "./session";
import type { Snapshot } from "./snapshot";

export function onRequest<Method extends keyof Requests>(
  { connection }: Session,
  method: Method,
  handler: (params: Requests[Method][0], token: CancellationToken) => Promise<Requests[Method][1]>,
): void {
  connection.onRequest(method, handler);
}

/** The extension's questions about one document. What only some sessions need is loaded on first use. */
export function serveRequests(session: Session): void {
  onRequest(session, "flowsift/status", ({ uri }) => session.answer(uri, statusOf));

  onRequest(session, "flowsift/essentialText", ({ uri }) =>
    session.outcome(uri, ({ file }) => {
      const { text, summary, notes } = convertFile(file, "essential");
      return { ok: true, text, summary, notes: notes.map(describeNote) };
    }),
  );

  onRequest(session, "flowsift/export", (params) =>
    session.outcome(params.uri, async (snapshot) => {
      const { context } = params;
      const nodes = context === "clone" || context === "subgraph-promote" ? selectionOf(snapshot, params) : undefined;
      const { exportFile } = await import("../operations/export");
      const { text, notes } = await exportFile(snapshot.file, { context, nodes });
      return { ok: true, text, summary: `Exported for the ${context} context.`, notes };
    }),
  );

  onRequest(session, "flowsift/nodes", ({ uri, ranges }) =>
    session.answer(uri, (snapshot) => {
      const { file } = snapshot;
      const spans = ranges?.map((range) => snapshot.spanOf(range));
      const nodes = spans ? (nodesUnder(file, spans)?.nodes ?? []) : file.workflow.graphs.flatMap(({ nodes }) => nodes);
      return nodes.filter(({ role }) => role !== "boundary").map((node) => summarise(snapshot, node));
    }),
  );

  onRequest(session, "flowsift/downstream", ({ uri, nodeId, follow }) =>
    session.answer(uri, (snapshot) => {
      const graph = snapshot.file.workflow.graphs.find(({ nodesById }) => nodesById.has(nodeId));
      if (!graph) return undefined;
      const nodes = downstreamIds(graph, [nodeId], { follow }).flatMap((id) => graph.nodesById.get(id) ?? []);
      return nodes.map((node) => summarise(snapshot, node));
    }),
  );

  onRequest(session, "flowsift/picture", ({ uri }) =>
    session.answer(uri, async ({ file, version }) => {
      const { pictureOf } = await import("../operations/drawing/picture");
      return { version, picture: firstSyntaxError(file) ? undefined : pictureOf(file) };
    }),
  );

  onRequest(session, "flowsift/diff", ({ uri, oldText }) =>
    session.outcome(uri, async ({ file }) => {
      const { diffFiles, formatDiff } = await import("../operations/diff");
      const text = formatDiff(diffFiles(requireWorkflow(oldText, file.options), file), "markdown");
      return { ok: true, text, summary: "Compared the two versions.", notes: [] };
    }),
  );
}

function statusOf({ file }: Snapshot): Status {
  const { dialect, workflow } = file;
  const frontendFields = frontendFieldsIn(file).length;
  const form = frontendFields > 0 ? "full" : "essential";
  return {
    dialect: dialect.name,
    title: dialect.title,
    form: firstSyntaxError(file) ? undefined : form,
    frontendFields,
    canConvertToFull: dialect.toFull !== undefined,
    notes: [...(workflow.notes ?? [])],
  };
}

function summarise(snapshot: Snapshot, { id, title, type, idAt }: GraphNode): NodeSummary {
  return { id, title, type, range: snapshot.rangeOf(snapshot.file.json.spanOf(idAt)) };
}
