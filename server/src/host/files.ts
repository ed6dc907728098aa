import { closeSync, existsSync, fstatSync, openSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { FlowsiftError } from "../syntax/error";
import { MAX_SIZE, tooLarge } from "../syntax/limits";
import { readFully } from "./descriptors";
import { replaceFile } from "./replace";
import { attempt } from "./system-errors";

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
  try {
    return bytes.subarray(0, readFully(descriptor, bytes));
  } finally {
    if (descriptor !== source) closeSync(descriptor);
  }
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

/** Replaces a file, unless its content is no longer `original`. Its mode, its owner and symbolic links to it stay. */
export function writeText(path: string, text: string, original: string): void {
  attempt("write", () => replaceFile(path, text, original));
}

/** Fails if anything has that name, even a broken link. */
export function createFile(path: string, text: string): void {
  attempt("write", () => writeFileSync(path, text, { flag: "wx" }));
}
