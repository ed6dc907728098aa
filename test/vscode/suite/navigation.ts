import assert from "node:assert/strict";
import * as vscode from "vscode";
import { ESSENTIAL } from "../flows.mjs";
import { after, answering, execute, expectText, open, select, withSetting } from "./editor";
import { eventually, test } from "./runner";

const lensesOf = ({ uri }: vscode.TextDocument) => execute<vscode.CodeLens[]>("vscode.executeCodeLensProvider", uri, 9);

const expectCursorOn = (text: string) =>
  eventually(() => {
    const { document, selection } = vscode.window.activeTextEditor!;
    assert.equal(document.lineAt(selection.active).text.trim(), text);
  });

test("completion offers node ids in an edge", async () => {
  const document = await open(ESSENTIAL.replace('"target": "report"', '"target": ""'));
  const position = after(document, '"target": ""').translate(0, -1);
  await eventually(async () => {
    const { items } = await execute<vscode.CompletionList>(
      "vscode.executeCompletionItemProvider",
      document.uri,
      position,
    );
    const ours = items.filter(({ kind }) => kind !== vscode.CompletionItemKind.Text);
    assert.ok(ours.some(({ label }) => (typeof label === "string" ? label : label.label) === "report"));
  });
});

test("rename changes a node's id wherever it is used", async () => {
  const document = await open(ESSENTIAL);
  const position = after(document, '"source": "ca');
  const edit = await eventually(() =>
    execute<vscode.WorkspaceEdit>("vscode.executeDocumentRenameProvider", document.uri, position, "sum"),
  );
  await vscode.workspace.applyEdit(edit);
  await expectText(document, ESSENTIAL.replaceAll('"calc"', '"sum"'));
});

test("call hierarchy leads downstream and upstream", async () => {
  const document = await open(ESSENTIAL);
  const item = await eventually(async () => {
    const [found] = await execute<vscode.CallHierarchyItem[]>(
      "vscode.prepareCallHierarchy",
      document.uri,
      after(document, '"id": "ca'),
    );
    assert.ok(found);
    return found;
  });
  const outgoing = await execute<vscode.CallHierarchyOutgoingCall[]>("vscode.provideOutgoingCalls", item);
  const incoming = await execute<vscode.CallHierarchyIncomingCall[]>("vscode.provideIncomingCalls", item);
  assert.deepEqual(
    outgoing.map(({ to }) => to.name),
    ["The report"],
  );
  assert.deepEqual(
    incoming.map(({ from }) => from.name),
    ["The feed"],
  );
});

test("Show Downstream Nodes starts at the cursor and goes to the chosen node", async () => {
  const document = await open(ESSENTIAL);
  select(after(document, "The calc"));
  await answering(execute("flowsift.showDownstream"));
  await expectCursorOn('"id": "report",');
});

test("a code lens shows what is downstream, and can be turned off", async () => {
  const document = await open(ESSENTIAL);
  const { command } = await eventually(async () => {
    const lenses = await lensesOf(document);
    assert.equal(lenses.length, 3);
    assert.match(lenses[1].command!.title, /1 upstream.*1 downstream/);
    return lenses[1];
  });
  await answering(execute(command!.command, ...command!.arguments!));
  await expectCursorOn('"id": "report",');
  await withSetting("flowsift.codeLens", false, () =>
    eventually(async () => assert.deepEqual(await lensesOf(document), [])),
  );
});

test("Show Graph Preview opens a panel", async () => {
  await open(ESSENTIAL);
  await execute("flowsift.showPreview");
  await eventually(() => {
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    assert.ok(tabs.some(({ input }) => input instanceof vscode.TabInputWebview));
  });
});
