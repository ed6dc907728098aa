// Long values as documents of their own.
import { editOf } from "../ide/edits";
import { plainText } from "../ide/markdown";
import { checkDraft, completeDraft, longTextsIn, textOf } from "../ide/texts";
import { requireSound } from "../edits/print";
import type { FoundNode } from "../operations/editing/names";
import { refuse } from "../syntax/error";
import { quote } from "../text/wording";
import { listNode } from "./lists";
import { nodeWith, subgraphOf } from "./node-keys";
import type { TextKey } from "./protocol";
import type { Session } from "./session";
import type { Snapshot } from "./snapshot";
import { apply } from "./workspace-edits";

export function serveTexts(session: Session): void {
  session.onRequest("flowsift/texts", ({ uri }) =>
    session.answer(uri, (snapshot) =>
      longTextsIn(snapshot.file).map((text) => {
        const { key, name, detail } = listNode(snapshot, text);
        const { setting, extension, isLong, paths } = text;
        const ranges = paths.map((path) => snapshot.rangeOf(snapshot.file.document.spanOf({ path, part: "value" })));
        const owner = [name, detail].filter(Boolean).join(" · ");
        return {
          key: { ...key, setting },
          name: plainText(setting),
          detail: owner,
          extension,
          isLong,
          range: ranges[0]!,
          ranges,
        };
      }),
    ),
  );

  session.onRequest("flowsift/text", (key) =>
    session.outcome(key.uri, (snapshot) => ({
      ok: true,
      summary: "",
      notes: [],
      text: textOf(ownerOf(snapshot, key), key.setting),
    })),
  );

  session.onRequest("flowsift/checkText", (key) =>
    session.answer(key.uri, (snapshot) => checkDraft(ownerOf(snapshot, key), key.setting, key.draft)),
  );

  session.onRequest("flowsift/completeText", (key) =>
    session.answer(key.uri, (snapshot) => completeDraft(ownerOf(snapshot, key), key.setting, key.draft, key.offset)),
  );

  session.onRequest("flowsift/saveText", (key) =>
    session.outcome(key.uri, (snapshot) => {
      const { setting, draft, expected, nodeId } = key;
      const owner = ownerOf(snapshot, key);
      if (![expected, draft].includes(textOf(owner, setting))) {
        refuse(
          `${quote(setting)} has changed in the workflow since it was opened. Copy your text, then revert this file to see the new one.`,
        );
      }
      const edit = {
        op: "set",
        node: nodeId,
        setting,
        value: draft,
        subgraph: subgraphOf(snapshot.file, owner.scope.graph),
      } as const;
      return apply(session, snapshot, editOf(snapshot.file, [edit]));
    }),
  );
}

function ownerOf(snapshot: Snapshot, key: TextKey): FoundNode {
  const { file } = snapshot;
  requireSound(file);
  const { graph, node } = nodeWith(snapshot, key) ?? refuse(`The workflow no longer has a node ${quote(key.nodeId)}.`);
  return { scope: { file, graph }, node };
}
