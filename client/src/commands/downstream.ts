import * as vscode from "vscode";
import type { NodeSummary } from "../../../server/src/lsp/protocol";
import type { Server } from "../server";
import type { Services, Target } from "./command";
import { allNodeItems, nodeItem, rangeOf, selectedNodes } from "./nodes";

const CHOICES = [
  { follow: "all", label: "All" },
  { follow: "agents", label: "Agents" },
  { follow: "agents-and-tools", label: "Agents and tools" },
] as const;

/** Lists what is downstream of a node, and goes to the one that the user picks. */
export async function showDownstream({ server, reporter }: Services, target: Target): Promise<void> {
  const nodeId = target.nodeId ?? (await chooseStart(server, target));
  if (nodeId === undefined) return;
  const choices = await Promise.all(
    CHOICES.map(async ({ follow, label }) => {
      const nodes = (await server.request("flowsift/downstream", { uri: target.uri, nodeId, follow })) ?? [];
      return { label, description: String(nodes.length), nodes };
    }),
  );
  const title = `Downstream of ${nodeId}`;
  // Most formats have no agents, and then there is nothing to ask.
  const useful = choices.filter(({ nodes }) => nodes.length > 0);
  if (useful.length === 0)
    return reporter.report({ ok: true, summary: `Nothing is downstream of ${nodeId}.`, notes: [] });
  const choice =
    useful.length === 1
      ? useful[0]
      : await vscode.window.showQuickPick(choices, { title, placeHolder: "Choose what to follow" });
  if (!choice) return;
  const picked = await vscode.window.showQuickPick(choice.nodes.map(nodeItem), {
    title,
    placeHolder: choice.nodes.length > 0 ? "Choose a node to go to" : "None",
    matchOnDescription: true,
  });
  if (picked) await reveal(target.editor, picked.node);
}

async function chooseStart(server: Server, target: Target): Promise<string | undefined> {
  const selected = await selectedNodes(server, target);
  if (selected.length === 1) return selected[0]?.id;
  const picked = await vscode.window.showQuickPick(await allNodeItems(server, target), {
    title: "Show Downstream Nodes",
    placeHolder: "Choose the node to start from",
    matchOnDescription: true,
  });
  return picked?.node.id;
}

async function reveal({ document, viewColumn }: vscode.TextEditor, node: NodeSummary): Promise<void> {
  await vscode.window.showTextDocument(document, { viewColumn, selection: rangeOf(node) });
}
