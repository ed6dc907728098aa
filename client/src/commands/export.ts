import { COMMANDS, type ExportContext, type Listed, type Outcome, STALE } from "../../../server/src/lsp/protocol";
import type { Services, Target, WorkflowCommand } from "./command";
import { allNodes, pickMany, pickOne, selectedNodes, selectedRanges } from "./nodes";

/** Opens the result as a new document. */
export function exportFor(context: ExportContext): WorkflowCommand {
  return async ({ server, reporter }, { uri }) =>
    reporter.present(await server.request("flowsift/export", { uri, context }));
}

/** Edits the nodes under the selections, or else those that the user picks. */
export function editNodes(command: string, title: string, options: { reseed?: boolean } = {}): WorkflowCommand {
  return (services, target) =>
    editChosen(services, target, command, options, async () => {
      const selected = await selectedNodes(services.server, target);
      return selected.length > 0
        ? selected
        : pickMany(await allNodes(services.server, target), title, "Choose the nodes");
    });
}

export const promoteWidget: WorkflowCommand = (services, target) =>
  editChosen(services, target, COMMANDS.promoteWidget, {}, async () => {
    const widgets = await services.server.request("flowsift/widgets", {
      uri: target.uri,
      ranges: selectedRanges(target),
    });
    if (!widgets?.length)
      throw new Error(`${target.name} has no widgets to promote. Only ComfyUI workflows have them.`);
    if (widgets.length === 1) return widgets;
    const picked = await pickOne(widgets, "Promote Widget to Subgraph Input", "Choose the widget");
    return picked ? [picked] : [];
  });

async function editChosen(
  { server, reporter }: Services,
  { uri, editor: { document } }: Target,
  command: string,
  options: { reseed?: boolean },
  choose: () => Promise<Listed[]>,
): Promise<Outcome | undefined> {
  const { version } = document;
  const ranges = (await choose()).map(({ range }) => range);
  if (ranges.length === 0) return undefined;
  if (document.version !== version) throw new Error(STALE);
  return reporter.present(await server.execute(command, { uri, ranges, ...options }));
}
