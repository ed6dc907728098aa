import { basename } from "node:path";
import { requireWorkflow } from "../dialects/open";
import { scrubOf } from "../ide/edits";
import { requirementsOf } from "../operations/requires";
import { requirementsAsText } from "../views/requirements";
import { serveLists } from "./lists";
import { servePicture } from "./picture";
import type { Session } from "./session";
import { statusOf } from "./status";
import { serveBuilding } from "./building";
import { serveTexts } from "./texts";

/** The extension's questions about one document. What only some sessions need is loaded on first use. */
export function serveRequests(session: Session): void {
  session.onRequest("flowsift/status", ({ uri }) => session.answer(uri, (snapshot) => statusOf(session, snapshot)));

  session.onRequest("flowsift/export", ({ uri, context }) =>
    session.outcome(uri, async ({ file }) => {
      const { exportFile } = await import("../operations/export");
      const { text, notes } = await exportFile(file, { context });
      return { ok: true, text, summary: `Exported for the ${context} context.`, notes };
    }),
  );

  session.onRequest("flowsift/scrub", ({ uri }) =>
    session.outcome(uri, ({ file }) => {
      const { text, summary, notes } = scrubOf(file);
      return { ok: true, text, summary, notes };
    }),
  );

  session.onRequest("flowsift/requires", ({ uri }) =>
    session.outcome(uri, ({ file }) => {
      const text = requirementsAsText(basename(file.options.fileName ?? uri), file, requirementsOf(file).requirements);
      return { ok: true, text, summary: "Listed what the workflow needs.", notes: [] };
    }),
  );

  serveLists(session);

  serveTexts(session);

  serveBuilding(session);

  servePicture(session);

  session.onRequest("flowsift/diff", ({ uri, oldText }) =>
    session.outcome(uri, async ({ file }) => {
      const { diffFiles, formatDiff, MAX_VALUES_SHOWN } = await import("../compare");
      const text = formatDiff(
        diffFiles(requireWorkflow(oldText, file.options), file, { maxValues: MAX_VALUES_SHOWN }),
        "markdown",
      );
      return { ok: true, text, summary: "Compared the two versions.", notes: [] };
    }),
  );
}
