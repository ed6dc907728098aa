import * as vscode from "vscode";

export function nameOf(uri: string): string {
  return vscode.workspace.asRelativePath(vscode.Uri.parse(uri));
}

/** The document of a file that the user has open. A tab restored with the window has none until it is asked for. */
export async function documentIfOpen(uri: string): Promise<vscode.TextDocument | undefined> {
  const wanted = vscode.Uri.parse(uri);
  const isWanted = (other: vscode.Uri): boolean => other.toString() === wanted.toString();
  const loaded = vscode.workspace.textDocuments.find((document) => isWanted(document.uri));
  const hasTab = allTabs().flatMap(urisIn).some(isWanted);
  return loaded ?? (hasTab ? vscode.workspace.openTextDocument(wanted) : undefined);
}

export function allTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs);
}

function urisIn({ input }: vscode.Tab): vscode.Uri[] {
  if (input instanceof vscode.TabInputText) return [input.uri];
  return input instanceof vscode.TabInputTextDiff ? [input.original, input.modified] : [];
}
