// Adding nodes and wires by picking from lists: the extension's own, or the protocol's for any other editor.
import { type CodeAction, MessageType, type Range, ShowMessageRequest } from "vscode-languageserver";
import type { GraphNode, NodeInGraph, Port } from "../graph/model";
import { nodesUnder } from "../ide/chosen-nodes";
import { editOf } from "../ide/edits";
import { labelOf, plainText } from "../ide/markdown";
import { fittingPairs, usualPairs } from "../operations/editing/ports";
import { refuse } from "../syntax/error";
import { quote } from "../text/wording";
import { searchTypes } from "../views/node-types";
import { ACTION_KINDS } from "./capabilities";
import { nodeWith, subgraphOf } from "./node-keys";
import { type Choice, CLIENT_COMMANDS, type CommandArguments, COMMANDS, type Outcome, refusal } from "./protocol";
import type { Session } from "./session";
import type { Snapshot } from "./snapshot";
import { apply } from "./workspace-edits";

export function serveBuilding(session: Session): void {
  session.onRequest("flowsift/additions", ({ uri, ranges }) =>
    session.answer(uri, (snapshot) => additions(snapshot, ranges)),
  );

  session.onRequest("flowsift/connections", (params) =>
    session.answer(params.uri, (snapshot) => {
      const [source, target] = [nodeWith(snapshot, params), nodeWith(snapshot, { ...params, nodeId: params.targetId })];
      return source && target && connections(snapshot, source, target.node);
    }),
  );
}

function nodeAtRanges(snapshot: Snapshot, ranges: readonly Range[] = []): NodeInGraph | undefined {
  return nodesUnder(
    snapshot.file,
    ranges.map((range) => snapshot.spanOf(range)),
  )[0];
}

function additions(snapshot: Snapshot, ranges?: readonly Range[]): Choice[] {
  const graph = nodeAtRanges(snapshot, ranges)?.graph;
  const subgraph = graph && subgraphOf(snapshot.file, graph);
  return searchTypes(snapshot.file).map(({ type, description }) => ({
    label: plainText(type),
    detail: plainText(description),
    edit: { op: "add", type, subgraph },
  }));
}

/** The likeliest first. */
function connections({ file }: Snapshot, { graph, node: source }: NodeInGraph, target: GraphNode): Choice[] {
  const name = ({ id }: GraphNode, port: Port | undefined): string =>
    plainText(!port || port.id === id ? id : `${id}.${port.id}`);
  const choices = [...usualPairs(source, target), ...fittingPairs(source, target)].map(({ output, input }): Choice => ({
    label: `${name(source, output)} → ${name(target, input)}`,
    detail: [plainText(input?.type ?? ""), input?.takesOneEdge && graph.wired.has(input) && "replaces its wire"]
      .filter(Boolean)
      .join(" · "),
    edit: {
      op: "connect",
      source: source.id,
      target: target.id,
      output: output?.handle,
      input: input?.handle,
      subgraph: subgraphOf(file, graph),
    },
  }));
  return [...new Map(choices.map((choice) => [JSON.stringify(choice.edit), choice])).values()];
}

/** They have no edit of their own, since that depends on what the user picks. */
export function buildingActions({ client }: Session, snapshot: Snapshot, range: Range): CodeAction[] {
  if (
    !client.appliesEdits ||
    !(client.hasPickers || client.asksQuestions) ||
    snapshot.file.workflow.graphs.length === 0
  )
    return [];
  const commands = client.hasPickers ? CLIENT_COMMANDS : COMMANDS;
  const action = (title: string, command: string): CodeAction => ({
    title,
    kind: ACTION_KINDS.rewrite,
    command: { title, command, arguments: [{ uri: snapshot.uri, ranges: [range] }] },
  });
  const { node } = nodeAtRanges(snapshot, [range]) ?? {};
  return [
    ...(node ? [action(`Connect node ${quote(node.id)} to…`, commands.connectNodes)] : []),
    action("Add a node…", commands.addNode),
  ];
}

/** Runs `addNode` or `connectNodes`. A code action's command has no caller to tell, so the outcome is shown too. */
export async function askAndEdit(
  session: Session,
  command: string,
  { uri, ranges }: CommandArguments,
): Promise<Outcome> {
  const ask = async <T extends { label: string }>(message: string, choices: T[]): Promise<T | undefined> => {
    if (choices.length === 0) refuse("There is nothing that fits.");
    const actions = choices.map(({ label }) => ({ title: label }));
    const answer = await session.connection.sendRequest(ShowMessageRequest.type, {
      type: MessageType.Info,
      message,
      actions,
    });
    return choices.find(({ label }) => label === answer?.title);
  };
  const chooseWire = async (snapshot: Snapshot): Promise<Choice | undefined> => {
    const source =
      nodeAtRanges(snapshot, ranges) ??
      refuse("No node is selected. Put the cursor in the node that the wire is to leave.");
    const targets = source.graph.nodes
      .filter((node) => node !== source.node && node.role !== "note")
      .map((node) => ({
        label: labelOf(snapshot.file, `${node.id} (${node.title ?? node.type ?? "no type"})`),
        ways: connections(snapshot, source, node),
      }));
    const { ways } =
      (await ask(
        "Connect it to which node?",
        targets.filter((each) => each.ways.length > 0),
      )) ?? {};
    return ways && ways.length > 1 ? ask("By which ports?", ways) : ways?.[0];
  };

  let isCancelled = false;
  const outcome = await session.outcome(uri, async (snapshot) => {
    const choice = await (command === COMMANDS.addNode
      ? ask("Add a node of which type?", additions(snapshot, ranges))
      : chooseWire(snapshot));
    isCancelled = !choice;
    return choice ? apply(session, snapshot, editOf(snapshot.file, [choice.edit])) : refusal("Nothing was chosen.");
  });
  if (!isCancelled) await session.reports.show(outcome);
  return outcome;
}
