import { requireWorkflow } from "../dialects/open";
import { firstSyntaxError } from "../contract/syntax";
import type { Picture, PictureOptions } from "../views/drawing/picture";
import type { DocumentParams } from "./protocol";
import type { Session, Work } from "./session";

/** `picture` is absent while the file has syntax errors. Its offsets are those of `version`. `oldText` makes it a comparison. */
export type PictureRequest = [
  DocumentParams & Omit<PictureOptions, "earlier"> & { oldText?: string },
  { version: number; picture?: Picture } | null,
];

export function servePicture(session: Session): void {
  session.onRequest("flowsift/picture", ({ uri, room, previous, oldText }) => {
    const draw: Work<PictureRequest[1]> = async ({ file, version }) => {
      const { pictureOf } = await import("../views/drawing/picture");
      if (firstSyntaxError(file)) return { version };
      const earlier = oldText === undefined ? undefined : requireWorkflow(oldText, file.options);
      return { version, picture: pictureOf(file, { room, previous, earlier }) };
    };
    // Silence would blame the document for what is wrong with the old text.
    return oldText === undefined ? session.answer(uri, draw) : session.answerOrRefuse(uri, draw, false);
  });
}
