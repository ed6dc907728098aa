import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as vscode from "vscode";
import { eventually } from "./runner";

export const execute = <T = { ok: boolean; summary: string; notes: string[]; text?: string }>(
  command: string,
  ...args: unknown[]
) => vscode.commands.executeCommand<T>(command, ...args);

/** A new folder inside the workspace, so that no test sees another's files. */
export function folderWith(files: Record<string, string>) {
  const folder = mkdtempSync(join(vscode.workspace.workspaceFolders![0].uri.fsPath, "test-"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** Commands act on the active editor, of which the extension host hears in a message of its own. */
export const expectActive = (document: vscode.TextDocument) =>
  eventually(() => assert.equal(vscode.window.activeTextEditor?.document, document));

export async function show(path: string) {
  const { document } = await vscode.window.showTextDocument(vscode.Uri.file(path), { preview: false });
  await expectActive(document);
  return document;
}

export const open = (text: string, name = "flow.wt") => show(join(folderWith({ [name]: text }), name));

/** Just after the first occurrence of `text`. */
export function after(document: vscode.TextDocument, text: string) {
  const offset = document.getText().indexOf(text);
  assert.ok(offset >= 0, `The document has no ${text}`);
  return document.positionAt(offset + text.length);
}

export function select(anchor: vscode.Position, active = anchor) {
  vscode.window.activeTextEditor!.selection = new vscode.Selection(anchor, active);
}

export async function replace(document: vscode.TextDocument, text: string, replacement: string) {
  const end = after(document, text);
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, new vscode.Range(end.translate(0, -text.length), end), replacement);
  assert.ok(await vscode.workspace.applyEdit(edit));
}

export const findings = ({ uri }: vscode.TextDocument) =>
  vscode.languages.getDiagnostics(uri).filter(({ source }) => source === "flowsift");

export const ruleOf = ({ code }: vscode.Diagnostic) => (typeof code === "object" ? code.value : code);

/** Waits until a rule has exactly that many findings. */
export const expectFindings = (document: vscode.TextDocument, rule: string, count: number) =>
  eventually(() => {
    const found = findings(document).filter((finding) => ruleOf(finding) === rule);
    assert.equal(found.length, count, `${count} of ${rule} among [${findings(document).map(ruleOf)}]`);
    return found;
  });

export const expectText = (document: vscode.TextDocument, text: string) =>
  eventually(() => assert.equal(document.getText(), text));

export async function withSetting(key: string, value: unknown, body: () => Promise<void>) {
  const update = (to: unknown) => vscode.workspace.getConfiguration().update(key, to, false);
  await update(value);
  try {
    await body();
  } finally {
    await update(undefined);
  }
}

/** Repeats a workbench command until `running` ends, since the API does not say when a quick pick is shown. */
export async function answering<T>(running: Thenable<T>, answer = "workbench.action.acceptSelectedQuickOpenItem") {
  let ended = false;
  const result = Promise.resolve(running).finally(() => (ended = true));
  await eventually(async () => {
    if (ended) return;
    await execute(answer);
    assert.fail("The command is still waiting.");
  });
  return result;
}

/** Does what choosing the action in the light bulb menu does. */
export async function applyAction(document: vscode.TextDocument, range: vscode.Range, kind: string, title: RegExp) {
  const action = await eventually(async () => {
    const actions = await execute<vscode.CodeAction[]>(
      "vscode.executeCodeActionProvider",
      document.uri,
      range,
      kind,
      20,
    );
    const found = actions.find((each) => title.test(each.title));
    // It comes without its edit if a change of configuration arrives while it is being resolved. A suppression may need none.
    assert.ok(
      found && (found.edit || found.title.startsWith("Suppress")),
      `${title} among [${actions.map((each) => each.title)}]`,
    );
    return found;
  });
  if (action.edit) assert.ok(await vscode.workspace.applyEdit(action.edit));
  if (action.command) await execute(action.command.command, ...(action.command.arguments ?? []));
}
