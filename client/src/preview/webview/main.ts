import type { FromWebview, ToWebview } from "../messages";
import { startPreview } from "./app";

declare function acquireVsCodeApi(): { postMessage(message: FromWebview): void };

const vscode = acquireVsCodeApi();
const receive = startPreview((message) => vscode.postMessage(message));
window.addEventListener("message", ({ data }: MessageEvent<ToWebview>) => receive(data));
vscode.postMessage({ type: "ready" });
