// The nodes and widgets that the extension offers the user to pick from.
import type { Range } from "vscode-languageserver";
import type { NodeInGraph } from "../graph/model";
import { nodesUnder } from "../ide/chosen-nodes";
import { labelOf, plainText } from "../ide/markdown";
import { type Widget, widgetAt, widgetsOf } from "../ide/selection";
import { downstreamNodes, entryOf } from "../ide/structure";
import { keyOf, nodeWith } from "./node-keys";
import type { Listed } from "./protocol";
import type { Session } from "./session";
import type { Snapshot } from "./snapshot";

export function serveLists(session: Session): void {
  session.onRequest("flowsift/nodes", ({ uri, ranges }) =>
    session.answer(uri, (snapshot) => nodesIn(snapshot, ranges).map((each) => listNode(snapshot, each))),
  );

  session.onRequest("flowsift/widgets", ({ uri, ranges }) =>
    session.answer(uri, (snapshot) => widgetsNear(snapshot, ranges).map((each) => listWidget(snapshot, each))),
  );

  session.onRequest("flowsift/downstream", (params) =>
    session.answer(params.uri, (snapshot) => {
      const start = nodeWith(snapshot, params);
      return start && downstreamNodes(start, params.follow).map((node) => listNode(snapshot, { ...start, node }));
    }),
  );
}

/** Without ranges, every node. */
function nodesIn(snapshot: Snapshot, ranges?: Range[]): NodeInGraph[] {
  const { file } = snapshot;
  if (ranges) {
    const spans = ranges.map((range) => snapshot.spanOf(range));
    return nodesUnder(file, spans);
  }
  return file.workflow.graphs.flatMap((graph) =>
    graph.nodes.filter(({ role }) => role !== "boundary").map((node) => ({ graph, node })),
  );
}

function widgetsNear(snapshot: Snapshot, ranges: Range[]): Widget[] {
  const { file } = snapshot;
  const widget = ranges[0] && widgetAt(file, snapshot.spanOf(ranges[0]));
  if (widget) return [widget];
  const selected = nodesIn(snapshot, ranges).flatMap((each) => widgetsOf(file, each));
  return selected.length > 0 ? selected : nodesIn(snapshot).flatMap((each) => widgetsOf(file, each));
}

export function listNode(snapshot: Snapshot, found: NodeInGraph): Listed {
  const { graph, node } = found;
  const { name, detail, nameSpan } = entryOf(snapshot.file, node);
  const place = graph.id !== undefined && `in ${labelOf(snapshot.file, graph.title ?? graph.id)}`;
  const details = [detail, place].filter(Boolean).join(" · ");
  return { key: keyOf(snapshot, found), name, detail: details, range: snapshot.rangeOf(nameSpan) };
}

function listWidget(snapshot: Snapshot, widget: Widget): Listed {
  const { key, name, detail } = listNode(snapshot, widget);
  const range = snapshot.rangeOf(snapshot.file.document.spanOf({ path: widget.setting.path, part: "value" }));
  return { key, name: plainText(widget.setting.name), detail: [name, detail].filter(Boolean).join(" · "), range };
}
