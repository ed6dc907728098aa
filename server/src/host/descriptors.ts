// Reading and writing open files, pipes and devices, which may take only a part of the bytes, or none yet.
import { readSync, writeSync } from "node:fs";
import { systemCodeOf } from "./system-errors";

const LONGEST_PAUSE_MS = 50;

/** Fills as much of `bytes` as there is input for, and gives that length. */
export function readFully(descriptor: number, bytes: Uint8Array): number {
  let filled = 0;
  for (let count = 1; count > 0 && filled < bytes.length; filled += count) {
    count = whenReady(() => readSync(descriptor, bytes, filled, bytes.length - filled, null));
  }
  return filled;
}

/** Writes all of a text, or throws. A full disk first shows as a short count, which `process.stdout` does not notice. */
export function writeFully(descriptor: number, text: string): void {
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length;) written += whenReady(() => writeSync(descriptor, bytes, written));
}

/** Any process that shares a pipe can make it non-blocking, and it then refuses where it would have waited. */
function whenReady(transfer: () => number): number {
  for (let delay = 0.1; ; delay = Math.min(delay * 2, LONGEST_PAUSE_MS)) {
    try {
      return transfer();
    } catch (error) {
      if (systemCodeOf(error) !== "EAGAIN") throw error;
      pause(delay);
    }
  }
}

export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}
