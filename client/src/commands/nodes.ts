import * as vscode from "vscode";
import type { NodeSummary } from "../../../server/src/lsp/protocol";
import { withoutIcons } from "../plain-text";
import type { Server } from "../server";
import type { Target } from "./command";

export interface NodeItem extends vscode.QuickPickItem {
  node: NodeSummary;
}

export function nodeItem(node: NodeSummary): NodeItem {
  const label = node.title || node.id;
  const details = [node.id, node.type].filter((detail) => detail && detail !== label);
  return { node, label: withoutIcons(label), description: withoutIcons(details.join(" · ")) };
}

export function rangeOf({ range: { start, end } }: NodeSummary): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

/** The editor's selections, as plain data. */
export function selectedRanges({ editor }: Target): NodeSummary["range"][] {
  const plain = ({ line, character }: vscode.Position): NodeSummary["range"]["start"] => ({ line, character });
  return editor.selections.map(({ start, end }) => ({ start: plain(start), end: plain(end) }));
}

export async function selectedNodes(server: Server, target: Target): Promise<NodeSummary[]> {
  return (await server.request("flowsift/nodes", { uri: target.uri, ranges: selectedRanges(target) })) ?? [];
}

export async function allNodeItems(server: Server, { uri, name }: Target): Promise<NodeItem[]> {
  const nodes = await server.request("flowsift/nodes", { uri });
  if (!nodes?.length) throw new Error(`${name} has no nodes.`);
  return nodes.map(nodeItem);
}
