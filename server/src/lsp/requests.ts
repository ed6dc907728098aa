import { requireWorkflow } from "../dialects/open";
import { firstSyntaxError } from "../contract/syntax";
import { frontendFieldsIn } from "../ide/actions";
import { serveLists } from "./lists";
import { servePicture } from "./picture";
import type { Status } from "./protocol";
import type { Session } from "./session";
import type { Snapshot } from "./snapshot";

/** The extension's questions about one document. What only some sessions need is loaded on first use. */
export function serveRequests(session: Session): void {
  session.onRequest("flowsift/status", ({ uri }) => session.answer(uri, statusOf));

  session.onRequest("flowsift/export", ({ uri, context }) =>
    session.outcome(uri, async ({ file }) => {
      const { exportFile } = await import("../operations/export");
      const { text, notes } = await exportFile(file, { context });
      return { ok: true, text, summary: `Exported for the ${context} context.`, notes };
    }),
  );

  serveLists(session);

  servePicture(session);

  session.onRequest("flowsift/diff", ({ uri, oldText }) =>
    session.outcome(uri, async ({ file }) => {
      const { diffFiles, formatDiff } = await import("../compare");
      const text = formatDiff(diffFiles(requireWorkflow(oldText, file.options), file), "markdown");
      return { ok: true, text, summary: "Compared the two versions.", notes: [] };
    }),
  );
}

function statusOf({ file }: Snapshot): Status {
  const { dialect, workflow } = file;
  const frontendFields = frontendFieldsIn(file).length;
  const form = frontendFields > 0 ? "full" : "essential";
  return {
    dialect: dialect.name,
    title: dialect.title,
    form: firstSyntaxError(file) ? undefined : form,
    frontendFields,
    canConvertToFull: dialect.toFull !== undefined,
    notes: [...(workflow.notes ?? [])],
  };
}
