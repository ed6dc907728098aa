import * as vscode from "vscode";
import type { Listed } from "../../../server/src/lsp/protocol";
import type { Server } from "../server";
import { withoutIcons } from "../text";
import type { Target } from "./command";

interface Row<T> extends vscode.QuickPickItem {
  listed: T;
}

function rowOf<T extends Listed>(listed: T): Row<T> {
  return { listed, label: withoutIcons(listed.name), description: withoutIcons(listed.detail) };
}

export async function pickOne<T extends Listed>(list: T[], title: string, placeHolder: string): Promise<T | undefined> {
  const options = { title, placeHolder, matchOnDescription: true };
  return (await vscode.window.showQuickPick(list.map(rowOf), options))?.listed;
}

export async function pickMany(list: Listed[], title: string, placeHolder: string): Promise<Listed[]> {
  const options = { title, placeHolder, matchOnDescription: true, canPickMany: true } as const;
  return (await vscode.window.showQuickPick(list.map(rowOf), options))?.map(({ listed }) => listed) ?? [];
}

/** The editor's selections, as plain data. */
export function selectedRanges({ editor }: Target): Listed["range"][] {
  const plain = ({ line, character }: vscode.Position): Listed["range"]["start"] => ({ line, character });
  return editor.selections.map(({ start, end }) => ({ start: plain(start), end: plain(end) }));
}

export async function selectedNodes(server: Server, target: Target): Promise<Listed[]> {
  return (await server.request("flowsift/nodes", { uri: target.uri, ranges: selectedRanges(target) })) ?? [];
}

export async function allNodes(server: Server, { uri, name }: Target): Promise<Listed[]> {
  const nodes = await server.request("flowsift/nodes", { uri });
  if (!nodes?.length) throw new Error(`${name} has no nodes.`);
  return nodes;
}
