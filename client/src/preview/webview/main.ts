import type { ToWebview } from "../messages";
import { type Host, startPreview } from "./app";

declare function acquireVsCodeApi(): Host;

const receive = startPreview(acquireVsCodeApi());
window.addEventListener("message", ({ data }: MessageEvent<ToWebview>) => receive(data));
