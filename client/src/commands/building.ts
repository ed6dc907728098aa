import * as vscode from "vscode";
import { type Choice, COMMANDS, type Listed, type Outcome } from "../../../server/src/lsp/protocol";
import { withoutIcons } from "../text";
import type { Services, Target } from "./command";
import { allNodes, pickOne, selectedNodes, selectedRanges } from "./nodes";

export async function addNode(services: Services, target: Target): Promise<Outcome | undefined> {
  const { server } = services;
  const choices = await server.request("flowsift/additions", { uri: target.uri, ranges: selectedRanges(target) });
  if (!choices?.length)
    throw new Error(`No node types are known for ${target.name}. Name your server's catalogue in the settings.`);
  const choice = await pick(choices, "Add Node", "Choose its type");
  if (!choice) return undefined;

  const nameOf = ({ key }: Listed): string => `${key.graph} ${key.nodeId}`;
  const listNodes = async (): Promise<Listed[]> => (await server.request("flowsift/nodes", { uri: target.uri })) ?? [];
  const old = new Set((await listNodes()).map(nameOf));
  const outcome = await make(services, target, choice);
  const { start } = (await listNodes()).find((node) => !old.has(nameOf(node)))?.range ?? {};
  if (start) {
    target.editor.selection = new vscode.Selection(start.line, start.character, start.line, start.character);
    target.editor.revealRange(target.editor.selection, vscode.TextEditorRevealType.InCenter);
  }
  return outcome;
}

/** The wire leaves the node at the cursor, or else one that the user picks. */
export async function connectNodes(services: Services, target: Target): Promise<Outcome | undefined> {
  const { server } = services;
  const title = "Connect Nodes";
  const [nodes, selected] = [await allNodes(server, target), await selectedNodes(server, target)];
  const source = selected.length === 1 ? selected[0] : await pickOne(nodes, title, "From which node?");
  if (!source) return undefined;
  const others = nodes.filter(({ key }) => key.graph === source.key.graph && key.nodeId !== source.key.nodeId);
  const end = await pickOne(others, title, `From ${source.name} to which node?`);
  if (!end) return undefined;
  const choices = await server.request("flowsift/connections", { ...source.key, targetId: end.key.nodeId });
  if (!choices?.length) throw new Error(`No output of ${source.name} fits an input of ${end.name}.`);
  const choice = choices.length === 1 ? choices[0] : await pick(choices, title, "By which ports?");
  return choice && make(services, target, choice);
}

async function pick(choices: Choice[], title: string, placeHolder: string): Promise<Choice | undefined> {
  const rows = choices.map((choice) => ({
    choice,
    label: withoutIcons(choice.label),
    description: withoutIcons(choice.detail),
  }));
  return (await vscode.window.showQuickPick(rows, { title, placeHolder, matchOnDescription: true }))?.choice;
}

async function make({ server, reporter }: Services, { uri }: Target, { edit }: Choice): Promise<Outcome> {
  return reporter.present(await server.execute(COMMANDS.edit, { uri, edits: [edit] }));
}
