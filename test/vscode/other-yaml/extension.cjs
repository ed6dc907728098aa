// Offers what a general YAML extension does. It formats by trimming line ends, and renames only anchors.
// eslint-disable-next-line @typescript-eslint/no-require-imports -- It is loaded as it is, with no build.
const vscode = require("vscode");

const TOP = new vscode.Range(0, 0, 0, 1);
const ANCHOR = /(?<=[&*])\w+/;

const wholeOf = (document) => new vscode.Range(0, 0, document.lineCount, 0);

exports.activate = () => {
  const { languages } = vscode;
  languages.registerDocumentFormattingEditProvider("yaml", {
    provideDocumentFormattingEdits: (document) => [
      vscode.TextEdit.replace(wholeOf(document), document.getText().replace(/ +$/gm, "")),
    ],
  });
  languages.registerDocumentSymbolProvider("yaml", {
    provideDocumentSymbols: () => [new vscode.DocumentSymbol("Draft of a key", "", vscode.SymbolKind.Key, TOP, TOP)],
  });
  languages.registerDefinitionProvider("yaml", { provideDefinition: () => undefined });
  languages.registerRenameProvider("yaml", {
    // A language client throws like this when its server has nothing to rename.
    prepareRename(document, position) {
      const range = document.getWordRangeAtPosition(position, ANCHOR);
      if (!range) throw new Error("The element can't be renamed.");
      return range;
    },
    provideRenameEdits(document, position, name) {
      const old = document.getText(document.getWordRangeAtPosition(position, ANCHOR));
      const edit = new vscode.WorkspaceEdit();
      edit.replace(document.uri, wholeOf(document), document.getText().replaceAll(old, name));
      return edit;
    },
  });
  const status = vscode.window.createStatusBarItem();
  status.text = "Other YAML is ready";
  status.show();
};
