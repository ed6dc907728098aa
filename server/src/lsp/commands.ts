import { nodesUnder, toSelection } from "../ide/chosen-nodes";
import {
  cloneOf,
  conversionOf,
  editOf,
  promotionOf,
  type Proposal,
  safeFixesOf,
  scrubOf,
  widgetPromotionOf,
} from "../ide/edits";
import { type Widget, widgetAt } from "../ide/selection";
import { type Selection, selectNodes } from "../operations/select";
import { FlowsiftError } from "../syntax/error";
import { carryOut, type Offer } from "./action-commands";
import { ACTION_COMMAND, type CommandArguments, COMMANDS, refusal, REPORT_COMMAND } from "./protocol";
import type { Session } from "./session";
import type { Snapshot } from "./snapshot";
import { apply } from "./workspace-edits";
import { askAndEdit } from "./building";

type Command = (snapshot: Snapshot, args: CommandArguments) => Proposal | Promise<Proposal>;

const HANDLERS = new Map<string, Command>([
  [COMMANDS.convertToEssential, ({ file }) => conversionOf(file, "essential")],
  [COMMANDS.convertToFull, ({ file }) => conversionOf(file, "full")],
  [COMMANDS.fixAll, ({ file }) => safeFixesOf(file)],
  [COMMANDS.scrub, ({ file }) => scrubOf(file)],
  [COMMANDS.clone, (snapshot, args) => cloneOf(selectionOf(snapshot, args), args.reseed)],
  [COMMANDS.promote, (snapshot, args) => promotionOf(selectionOf(snapshot, args), args.widgets)],
  [COMMANDS.promoteWidget, (snapshot, args) => widgetPromotionOf(snapshot.file, widgetOf(snapshot, args))],
  [COMMANDS.edit, ({ file }, { edits }) => editOf(file, edits)],
]);

export function serveCommands(session: Session): void {
  session.connection.onExecuteCommand(({ command, arguments: [first] = [] }) => {
    if (command === REPORT_COMMAND) return session.reports.showKept(String(first));
    const handler = HANDLERS.get(command);
    const args = first as CommandArguments | null | undefined;
    if (typeof args?.uri !== "string") return refusal('The command takes one argument, with the document as "uri".');
    if (command === ACTION_COMMAND) return carryOut(session, args as Offer);
    if (command === COMMANDS.addNode || command === COMMANDS.connectNodes) return askAndEdit(session, command, args);
    if (!handler) return refusal(`There is no command called ${command}.`);
    const notList = (["nodeIds", "ranges", "widgets"] as const).find((key) => !Array.isArray(args[key] ?? []));
    if (notList) return refusal(`"${notList}" must be a list.`);
    return session.outcome(args.uri, async (snapshot) => apply(session, snapshot, await handler(snapshot, args)));
  });
}

/** The nodes that a command names, or else those that its ranges touch. */
function selectionOf(snapshot: Snapshot, { nodeIds, ranges, widgets }: CommandArguments): Selection {
  const { file } = snapshot;
  if (nodeIds?.length) return selectNodes(file, nodeIds.map(String));
  const spans = (ranges ?? []).map((range) => snapshot.spanOf(range));
  const chosen = nodesUnder(file, spans);
  if (chosen.length > 0) return toSelection(file, chosen);
  const [graph] = file.workflow.graphs;
  if (graph && widgets?.length) return { scope: { file, graph }, nodes: [] };
  throw new FlowsiftError("refused", "No node is selected. Put the cursor in a node, or select several.");
}

function widgetOf(snapshot: Snapshot, { ranges }: CommandArguments): Widget {
  const range = ranges?.[0];
  const widget = range && widgetAt(snapshot.file, snapshot.spanOf(range));
  if (widget) return widget;
  throw new FlowsiftError("refused", "No widget is selected. Put the cursor on a value of a ComfyUI node.");
}
