import type { Picture } from "../../../../server/src/lsp/protocol";
import { count } from "../../text";
import type { FromWebview, SavedState, Subject, ToWebview } from "../messages";
import { Camera, ZOOM_STEP } from "./camera";
import { changedItems } from "./changes";
import { Drawing } from "./drawing";
import { handleKeys } from "./keyboard";
import { handlePointer } from "./pointer";
import { Selection } from "./selection";

/** What the editor gives a webview. */
export interface Host {
  postMessage(message: FromWebview): void;
  getState(): SavedState | undefined;
  setState(state: SavedState): void;
}

const byId = (id: string): HTMLElement => document.getElementById(id)!;

/** Brings the page to life, and gives the function that takes the extension's messages. */
export function startPreview(host: Host): (message: ToWebview) => void {
  const saved = host.getState();
  let subject: Subject | undefined;
  const save = (): void => subject && host.setState({ ...subject, pose: camera.isChosen ? camera.pose : undefined });
  const drawing = new Drawing(byId("sheet"));
  const camera = new Camera(byId("view"), byId("sheet"), drawing, () => {
    byId("level").textContent = camera.pose.level === "details" ? "Overview" : "Details";
    save();
  });
  const selection = new Selection(drawing, camera, byId("caption"), byId("changed"), (message) =>
    host.postMessage(message),
  );
  const layOut = (): void => host.postMessage({ type: "layOut" });
  const clear = (): void => {
    describe(undefined);
    drawing.show(undefined);
    selection.set(undefined);
  };
  handleInput(drawing, camera, selection, layOut);
  window.addEventListener("resize", () => {
    if (byId("view").clientWidth === 0) return;
    host.postMessage({ type: "resized", room: camera.room });
    camera.reframe();
    if (!camera.isChosen) layOut();
  });
  host.postMessage({ type: "ready", room: camera.room });

  return (message) => {
    if (message.type === "subject") {
      const isFirst = !subject;
      subject = message.subject;
      // The pane for changes takes its room from the picture.
      if (isFirst && subject.isComparison) {
        document.documentElement.classList.add("comparing");
        host.postMessage({ type: "resized", room: camera.room });
        layOut();
      }
      if (message.isNew) clear();
      if (message.isNew || isFirst) camera.startFrom(isFirst && saved?.uri === subject.uri ? saved.pose : undefined);
      save();
    } else if (message.type === "notice") {
      if (!message.keepsPicture) clear();
      byId("notice").textContent = message.text;
    } else if (message.type === "picture") {
      const before = drawing.picture;
      // A redrawing must not take away the node that the user has stepped to.
      const kept = document.hasFocus() ? drawing.current : undefined;
      describe(message.picture);
      drawing.show(message.picture);
      selection.set(kept ?? message.cursor);
      camera.pictureChanged(before);
    } else if (message.type === "cursor") {
      selection.followCursor(message.cursor);
    }
  };
}

function handleInput(drawing: Drawing, camera: Camera, selection: Selection, layOut: () => void): void {
  const view = byId("view");
  const fit = (): void => {
    camera.fit();
    layOut();
  };
  handleKeys(view, drawing, camera, selection, fit);
  handlePointer(view, camera, (target) => {
    selection.set(drawing.itemOf(target));
    selection.reveal(false);
  });
  view.addEventListener("dblclick", () => camera.zoomToSelection());
  const goToFinding = (severity: "error" | "warning"): void => {
    selection.stepThroughFindings(1, severity);
    selection.reveal(true);
  };
  const buttons = {
    errors: () => goToFinding("error"),
    warnings: () => goToFinding("warning"),
    changes: () => selection.stepThroughChanges(1),
    level: () => camera.switchLevel(),
    "zoom-in": () => camera.zoom(ZOOM_STEP),
    "zoom-out": () => camera.zoom(1 / ZOOM_STEP),
    fit,
  };
  for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
  window.addEventListener("focus", () => document.activeElement === document.body && view.focus());
}

function describe(picture: Picture | undefined): void {
  const { error = 0, warning = 0 } = picture?.findings ?? {};
  const styles = byId("picture-styles");
  if (picture && styles.textContent !== picture.styles) styles.textContent = picture.styles;
  byId("notice").textContent = "";
  byId("summary").textContent = picture?.summary ?? "";
  byId("changes").textContent = changedItems(picture).length > 0 ? "Next change" : "";
  byId("errors").textContent = error > 0 ? count(error, "error") : "";
  byId("warnings").textContent = warning > 0 ? count(warning, "warning") : "";
}
