import { closeSync, existsSync, fstatSync, openSync, readFileSync, readSync, statSync, writeFileSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import type WriteFileAtomic from "write-file-atomic";
import { FlowsiftError, messageOf } from "../syntax/error";
import { MAX_SIZE, tooLarge } from "../syntax/limits";

/** A path, or a file descriptor such as 0 for standard input. */
type Source = string | number;

const GLIMPSE_SIZE = 256 * 1024;

export function readBytes(source: Source, limit = MAX_SIZE): Uint8Array {
  return attempt("read", () => {
    const stats = typeof source === "string" ? statSync(source) : fstatSync(source);
    if (stats.size > limit) throw tooLarge(limit);
    const bytes = stats.isFile() ? readFileSync(source) : readStart(source, limit + 1);
    if (bytes.length > limit) throw tooLarge(limit);
    return bytes;
  });
}

/** A pipe does not say how long it is, and may never end. */
function readStart(source: Source, length: number): Buffer {
  const descriptor = typeof source === "string" ? openSync(source, "r") : source;
  const bytes = Buffer.alloc(length);
  let filled = 0;
  try {
    for (let count = 1; count > 0 && filled < length; filled += count) {
      count = readSync(descriptor, bytes, filled, length - filled, null);
    }
  } finally {
    if (descriptor !== source) closeSync(descriptor);
  }
  return bytes.subarray(0, filled);
}

/** Strict, and keeping a byte order mark, so that writing the text back gives the same bytes. */
export function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new FlowsiftError("not-utf8", "The file is not UTF-8 text. Save it with the UTF-8 encoding.");
  }
}

/** The ASCII at the start of a file that is refused, which is enough to tell whether the refusal concerns us. */
export function glimpse(path: string): string {
  return readStart(path, GLIMPSE_SIZE)
    .toString("latin1")
    .replace(/[^ -~]+/g, "");
}

export function readText(source: Source, limit?: number): string {
  return decode(readBytes(source, limit));
}

/** Differs when a file has changed. Nothing if it cannot be reached. */
export function stampOf(path: string): string | undefined {
  const stats = existsSync(path) ? statSync(path) : undefined;
  return stats && `${stats.mtimeMs} ${stats.size}`;
}

/** Replaces a file whose content was `original`, all at once or not at all. Its mode, owner and links to it stay. */
export function writeText(path: string, text: string, original: string): void {
  attempt("write", () => {
    // The new file takes the old one's place by a rename, which would succeed even if that one is read-only.
    closeSync(openSync(path, "r+"));
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- it loads crypto and threads, which reading need not wait for
    const writeFileAtomic = require("write-file-atomic") as typeof WriteFileAtomic;
    writeFileAtomic.sync(path, "", {
      // The library's own write is a single system call, whose short count on a full disk it would not notice.
      tmpfileCreated(temporary) {
        writeFileSync(temporary, text);
        if (readText(path) === original) return;
        throw new FlowsiftError("io", "The file changed while it was being worked on, so it was left as it is.");
      },
    });
  });
}

/** Runs a file operation, and words the system's refusal for people. */
export function attempt<T>(verb: string, operation: () => T): T {
  try {
    return operation();
  } catch (cause) {
    if (cause instanceof FlowsiftError) throw cause;
    const reason = getSystemErrorMap().get((cause as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(cause);
    throw new FlowsiftError("io", `Cannot ${verb} it: ${reason}.`, { cause });
  }
}
