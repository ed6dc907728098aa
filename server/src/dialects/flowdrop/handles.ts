// A handle is `<node id>-output-<port>` or `<node id>-input-<port>`.
import type { Side } from "../../graph/model";

const MARKERS = { source: "-output-", target: "-input-" };

export function handleOf(nodeId: string, side: Side, port: string): string {
  return nodeId + MARKERS[side] + port;
}

export function isWellFormed(handle: string, nodeId: string, side: Side): boolean {
  const prefix = handleOf(nodeId, side, "");
  return handle.length > prefix.length && handle.startsWith(prefix);
}

/** The node and port that a handle names. The edge's own node is tried first, since its id may hold a marker. */
export function splitHandle(handle: string, side: Side, nodeId = ""): { nodeId: string; port: string } | undefined {
  const end = isWellFormed(handle, nodeId, side) ? nodeId.length : handle.indexOf(MARKERS[side]);
  const port = handle.slice(end + MARKERS[side].length);
  return end > 0 && port !== "" ? { nodeId: handle.slice(0, end), port } : undefined;
}

export function holdsMarker(text: string): boolean {
  return /-(?:in|out)put(?:-|$)/.test(text);
}

export function whyUnroutable(id: string, of: "node" | "port"): string | undefined {
  return of === "node" && holdsMarker(id)
    ? 'FlowDrop splits a handle at its first "-input-" or "-output-".'
    : undefined;
}
