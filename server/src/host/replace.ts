// Puts new content in a file's place, all at once or not at all.
import {
  closeSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  type Stats,
  statSync,
} from "node:fs";
import { join } from "node:path";
import { FlowsiftError } from "../syntax/error";
import { writeFully } from "./descriptors";
import { withLock } from "./lock";
import { systemCodeOf } from "./system-errors";

/** How a file system without owners or modes answers, and any other to a user who may not give a file away. */
const NOT_POSSIBLE = new Set(["EPERM", "EINVAL", "ENOSYS", "ENOTSUP"]);

/**
 * The new content is drafted inside the lock's folder. A process that takes the lock over removes the draft with it, so
 * a writer that only seemed dead finds nothing to rename, and cannot undo the other's edit.
 */
export function replaceFile(path: string, text: string, original: string): void {
  if (!statSync(path).isFile()) throw new FlowsiftError("io", "Cannot write it: it is not a regular file.");
  const target = realpathSync(path);
  // A rename would succeed even if the file is read-only.
  closeSync(openSync(target, "r+"));
  withLock(target, (lockFolder) => {
    try {
      const draft = join(lockFolder, crypto.randomUUID());
      writeDraft(draft, text, statSync(target));
      // Two processes that find the same stale lock can both believe that they hold it.
      if (readdirSync(lockFolder).length > 1 || !stillHolds(target, original)) throw changedMeanwhile();
      renameSync(draft, target);
    } catch (error) {
      throw systemCodeOf(error) === "ENOENT" ? changedMeanwhile() : error;
    }
  });
}

function changedMeanwhile(): FlowsiftError {
  return new FlowsiftError("io", "Another program changed the file or is writing it, so it was left alone. Try again.");
}

function writeDraft(path: string, text: string, { uid, gid, mode }: Stats): void {
  const descriptor = openSync(path, "wx", 0o600);
  try {
    writeFully(descriptor, text);
    // The group can often be kept where the owner cannot. The mode comes last, as changing either clears parts of it.
    ifPossible(() => fchownSync(descriptor, -1, gid));
    ifPossible(() => fchownSync(descriptor, uid, -1));
    ifPossible(() => fchmodSync(descriptor, mode));
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function ifPossible(change: () => void): void {
  try {
    change();
  } catch (error) {
    if (!NOT_POSSIBLE.has(systemCodeOf(error))) throw error;
  }
}

/** Other programs know nothing of the lock, and may save the file even while it is being compared. */
function stillHolds(path: string, text: string): boolean {
  const expected = Buffer.from(text);
  const before = statSync(path);
  if (before.size !== expected.length || !readFileSync(path).equals(expected)) return false;
  const after = statSync(path);
  return after.ino === before.ino && after.size === before.size && after.mtimeMs === before.mtimeMs;
}
