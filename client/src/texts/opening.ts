// The ways to open a value as a document: a lens, the hover and the palette.
import * as vscode from "vscode";
import type { ListedText } from "../../../server/src/lsp/protocol";
import type { Services, Target } from "../commands/command";
import { pickOne } from "../commands/nodes";
import { DOCUMENTS, type Server } from "../server";
import { uriOfText } from "./files";

/** Takes the URI of a text in base64url, which no Markdown link or decoding of one can change. */
const OPEN_COMMAND = "flowsift.openText";

async function open(uri: vscode.Uri): Promise<void> {
  await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.Beside, preview: false });
}

function rangesOf({ ranges }: ListedText): vscode.Range[] {
  return ranges.map(({ start, end }) => new vscode.Range(start.line, start.character, end.line, end.character));
}

/** The value at the cursor, or else one that the user picks. */
export async function editAsDocument({ server }: Services, { uri, name, editor }: Target): Promise<void> {
  const texts = await server.request("flowsift/texts", { uri });
  if (!texts?.length) throw new Error(`${name} has no long or multi-line values.`);
  const here = texts.find((text) => rangesOf(text).some((range) => range.contains(editor.selection.active)));
  const chosen = here ?? (await pickOne(texts, "Edit Value as Document", "Choose the value"));
  if (chosen) await open(uriOfText(chosen));
}

export function offerTexts(server: Server): vscode.Disposable {
  const textsIn = async ({ uri }: vscode.TextDocument): Promise<ListedText[]> =>
    (await server.request("flowsift/texts", { uri: uri.toString() })) ?? [];
  const argumentsFor = (text: ListedText): string[] => [Buffer.from(uriOfText(text).toString()).toString("base64url")];

  return vscode.Disposable.from(
    vscode.commands.registerCommand(OPEN_COMMAND, (uri: string) =>
      open(vscode.Uri.parse(Buffer.from(uri, "base64url").toString())),
    ),

    vscode.languages.registerCodeLensProvider(DOCUMENTS, {
      async provideCodeLenses(document) {
        if (!vscode.workspace.getConfiguration("flowsift", document).get("codeLens", true)) return [];
        const lenses = (await textsIn(document))
          .filter(({ isLong }) => isLong)
          .flatMap((text) =>
            rangesOf(text).map(
              (range) =>
                new vscode.CodeLens(range, {
                  title: "Edit as document",
                  command: OPEN_COMMAND,
                  arguments: argumentsFor(text),
                }),
            ),
          );
        // Where values share a line, as in a minified file, their lenses could not be told apart.
        const counts = new Map<number, number>();
        for (const { range } of lenses) counts.set(range.start.line, (counts.get(range.start.line) ?? 0) + 1);
        return lenses.filter(({ range }) => counts.get(range.start.line) === 1);
      },
    }),

    vscode.languages.registerHoverProvider(DOCUMENTS, {
      async provideHover(document, position) {
        const text = (await textsIn(document)).find((each) => rangesOf(each).some((range) => range.contains(position)));
        if (!text) return undefined;
        const query = encodeURIComponent(JSON.stringify(argumentsFor(text)));
        const link = new vscode.MarkdownString(`[Edit as document](command:${OPEN_COMMAND}?${query})`);
        return new vscode.Hover(Object.assign(link, { isTrusted: { enabledCommands: [OPEN_COMMAND] } }));
      },
    }),
  );
}
