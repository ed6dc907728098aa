import type { Camera } from "./camera";

/** A press that moves less than this many pixels is a click. */
const DRAG_DISTANCE = 4;

/** Dragging and the wheel pan. The wheel with Ctrl or Cmd zooms, and so does a pinch, which arrives as that. */
export function handlePointer(view: HTMLElement, camera: Camera, onClick: (target: EventTarget | null) => void): void {
  let last: { x: number; y: number } | undefined;
  let hasDragged = false;

  view.addEventListener("pointerdown", ({ clientX, clientY }) => {
    last = { x: clientX, y: clientY };
    hasDragged = false;
  });
  view.addEventListener("pointermove", ({ clientX, clientY, buttons, pointerId }) => {
    if (!last || buttons === 0) return;
    const [dx, dy] = [clientX - last.x, clientY - last.y];
    if (!hasDragged) {
      if (Math.hypot(dx, dy) < DRAG_DISTANCE) return;
      hasDragged = true;
      view.setPointerCapture(pointerId);
      view.classList.add("dragging");
    }
    camera.pan(dx, dy);
    last = { x: clientX, y: clientY };
  });
  for (const type of ["pointerup", "pointercancel"]) {
    view.addEventListener(type, () => {
      last = undefined;
      view.classList.remove("dragging");
    });
  }
  view.addEventListener("click", ({ target }) => hasDragged || onClick(target));

  view.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const { deltaX, deltaY, clientX, clientY } = event;
      if (!event.ctrlKey && !event.metaKey) return camera.pan(-deltaX, -deltaY);
      // A mouse wheel's steps are many times a touchpad's.
      camera.zoom(Math.exp(-Math.max(Math.min(deltaY, 25), -25) / 100), { x: clientX, y: clientY });
    },
    { passive: false },
  );
}
