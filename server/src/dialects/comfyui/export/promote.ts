import { quote } from "../../../text/wording";
import type { Change } from "../../../syntax/changes";
import type { Scope } from "../../../contract/editing";
import type { PromoteRequest } from "../../../contract/exporting";
import { LinkIds } from "../counters";
import { type ComfyNode, type ComfyWorkflow, graphOf } from "../model";
import { uuidMaker } from "./fresh";
import { makeSubgraph } from "./make-subgraph";
import { promoteInDefinitions } from "./promote-widgets";
import { chooseWidget } from "./widget-choice";

export function promote(scope: Scope<ComfyWorkflow>, request: PromoteRequest): Change[] {
  const { workflow } = scope.file;
  const nodes = request.nodes as readonly ComfyNode[];
  const selection = nodes.length > 0 ? { graph: graphOf(scope), nodes } : undefined;
  const chosen = request.widgets.map((written) => chooseWidget(workflow, written, graphOf(scope), nodes));
  const widgets = chosen.filter(
    ({ node, name }, index) => index === chosen.findIndex((other) => other.node === node && other.name === name),
  );
  for (const { node, name, isProcessed } of widgets) {
    if (!isProcessed) continue;
    request.note(
      `Now that ${quote(`${node.id}.${name}`)} is promoted, its choices, comments and tokens are sent as written.`,
    );
  }

  const makers = { linkIds: new LinkIds(workflow), newUuid: uuidMaker(workflow, request.random) };
  const changes = selection
    ? makeSubgraph(scope.file, { ...selection, widgets, note: (message) => request.note(message) }, makers)
    : promoteInDefinitions(workflow, widgets, makers);
  return [...changes, ...makers.linkIds.counterChanges()];
}
