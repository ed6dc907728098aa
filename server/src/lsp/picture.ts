import { firstSyntaxError } from "../contract/syntax";
import type { Picture, PictureOptions } from "../views/drawing/picture";
import type { DocumentParams } from "./protocol";
import type { Session } from "./session";

/** `picture` is absent while the file has syntax errors. Its offsets are those of `version`. */
export type PictureRequest = [DocumentParams & PictureOptions, { version: number; picture?: Picture } | null];

export function servePicture(session: Session): void {
  session.onRequest("flowsift/picture", ({ uri, room, previous }) =>
    session.answer(uri, async ({ file, version }) => {
      const { pictureOf } = await import("../views/drawing/picture");
      return { version, picture: firstSyntaxError(file) ? undefined : pictureOf(file, { room, previous }) };
    }),
  );
}
