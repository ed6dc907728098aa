import * as vscode from "vscode";
import type { Listed, NodeKey } from "../../../server/src/lsp/protocol";
import type { Server } from "../server";
import type { Services, Target } from "./command";
import { allNodes, pickOne, selectedNodes } from "./nodes";

const CHOICES = [
  { follow: "all", label: "All" },
  { follow: "agents", label: "Agents" },
  { follow: "agents-and-tools", label: "Agents and tools" },
] as const;

/** Lists what is downstream of a node, and goes to the one that the user picks. */
export async function showDownstream({ server, reporter }: Services, target: Target): Promise<void> {
  const start = target.node ?? (await chooseStart(server, target));
  if (!start) return;
  const choices = await Promise.all(
    CHOICES.map(async ({ follow, label }) => {
      const nodes = (await server.request("flowsift/downstream", { ...start, follow })) ?? [];
      return { label, description: String(nodes.length), nodes };
    }),
  );
  const title = `Downstream of ${start.nodeId}`;
  // Most formats have no agents, and then there is nothing to ask.
  const useful = choices.filter(({ nodes }) => nodes.length > 0);
  if (useful.length === 0)
    return reporter.report({ ok: true, summary: `Nothing is downstream of ${start.nodeId}.`, notes: [] });
  const choice =
    useful.length === 1
      ? useful[0]
      : await vscode.window.showQuickPick(choices, { title, placeHolder: "Choose what to follow" });
  if (!choice) return;
  const picked = await pickOne(choice.nodes, title, choice.nodes.length > 0 ? "Choose a node to go to" : "None");
  if (picked) await reveal(target.editor, picked);
}

async function chooseStart(server: Server, target: Target): Promise<NodeKey | undefined> {
  const selected = await selectedNodes(server, target);
  if (selected.length === 1) return selected[0]?.key;
  return (await pickOne(await allNodes(server, target), "Show Downstream Nodes", "Choose the node to start from"))?.key;
}

async function reveal({ document, viewColumn }: vscode.TextEditor, { range: { start, end } }: Listed): Promise<void> {
  const selection = new vscode.Range(start.line, start.character, end.line, end.character);
  await vscode.window.showTextDocument(document, { viewColumn, selection });
}
