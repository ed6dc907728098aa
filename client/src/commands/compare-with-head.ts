import type { Outcome } from "../../../server/src/lsp/protocol";
import { committedText } from "../committed";
import type { Services, Target } from "./command";

/** Draws what the document, saved or not, changes in the last committed workflow. The outcome has it as Markdown. */
export async function compareWithHead({ server, reporter, previews }: Services, target: Target): Promise<Outcome> {
  const { document } = target.editor;
  const oldText = await committedText(document);
  const outcome = await server.request("flowsift/diff", { uri: document.uri.toString(), oldText });
  if (outcome.ok) previews.compare(document.uri);
  else reporter.report(outcome);
  return outcome;
}
