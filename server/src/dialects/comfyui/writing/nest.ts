import type { Writing } from "../../../contract/graph-writer";
import type { GraphNode } from "../../../graph/model";
import type { Change } from "../../../syntax/changes";
import { quote } from "../../../text/wording";
import { LinkIds } from "../counters";
import { type ComfyNode, type ComfyWorkflow, graphOf } from "../model";
import { uuidMaker } from "./fresh";
import { makeSubgraph } from "./make-subgraph";
import { promoteInDefinitions } from "./promote-widgets";
import { chooseWidget } from "./widget-choice";

export function nest(scope: Writing<ComfyWorkflow>, members: readonly GraphNode[], names: readonly string[]): Change[] {
  const {
    file: { workflow },
    note,
    random,
  } = scope;
  const nodes = members as readonly ComfyNode[];
  const selection = nodes.length > 0 ? { graph: graphOf(scope), nodes } : undefined;
  const chosen = names.map((written) => chooseWidget(scope.file, written, graphOf(scope), nodes));
  const widgets = chosen.filter(
    ({ node, name }, index) => index === chosen.findIndex((other) => other.node === node && other.name === name),
  );
  for (const { node, name, isProcessed } of widgets) {
    if (!isProcessed) continue;
    note(`Now that ${quote(`${node.id}.${name}`)} is promoted, its choices, comments and tokens are sent as written.`);
  }

  const makers = { linkIds: new LinkIds(workflow), newUuid: uuidMaker(workflow, random) };
  const changes = selection
    ? makeSubgraph(scope.file, { ...selection, widgets, note }, makers)
    : promoteInDefinitions(workflow, widgets, makers);
  return [...changes, ...makers.linkIds.counterChanges()];
}
