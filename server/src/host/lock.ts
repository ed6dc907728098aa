// Makes Flowsift's processes take turns at writing a file.
import { mkdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type ProperLockfile from "proper-lockfile";
import { FlowsiftError } from "../syntax/error";
import { pause } from "./descriptors";
import { reasonOf, systemCodeOf } from "./system-errors";

export const LOCK_SUFFIX = ".flowsift-lock";

/** At four bytes to a character this is far below any limit on names. Files whose names begin alike share a lock. */
const NAME_CHARACTERS_KEPT = 32;

/** A lock of this age was left by a process that died, and is taken over. */
const STALE_MS = 5000;
const PAUSE_MS = 25;
const MAX_ATTEMPTS = (3 * STALE_MS) / PAUSE_MS;

/** The lock is held, or another process is removing it at this moment. */
const CONTENDED = new Set(["ELOCKED", "ENOENT", "ENOTEMPTY"]);

/** The lock is a folder, and whatever its holder put there goes with it. */
const LOCK_FILE_SYSTEM = {
  mkdirSync,
  statSync,
  utimesSync,
  rmdirSync: (folder: string): void => rmSync(folder, { recursive: true, force: true }),
};

let library: typeof ProperLockfile | undefined;

/** Does a job while holding the lock of a file, given by its real path. The job may keep files in the lock's folder. */
export function withLock(path: string, job: (lockFolder: string) => void): void {
  const name = [...basename(path)].slice(0, NAME_CHARACTERS_KEPT).join("");
  const lockFolder = join(dirname(path), `.${name}${LOCK_SUFFIX}`);
  const release = acquire(path, lockFolder);
  try {
    job(lockFolder);
  } finally {
    try {
      release();
    } catch {
      // The job's outcome is what the user must hear. A lock that stays becomes stale.
    }
  }
}

function acquire(path: string, lockfilePath: string): () => void {
  library ??= loadLibrary();
  for (let attempts = 0; attempts < MAX_ATTEMPTS; attempts++) {
    try {
      return library.lockSync(path, { lockfilePath, realpath: false, stale: STALE_MS, fs: LOCK_FILE_SYSTEM });
    } catch (cause) {
      if (!CONTENDED.has(systemCodeOf(cause))) {
        throw new FlowsiftError("io", `Cannot write it: ${reasonOf(cause)} for its lock, ${lockfilePath}.`, { cause });
      }
      pause(PAUSE_MS);
    }
  }
  throw new FlowsiftError("io", `Another Flowsift process is writing it. If none is running, delete ${lockfilePath}.`);
}

/** From now on, a signal ends the process only between turns of the event loop, so never in the middle of a job. */
function loadLibrary(): typeof ProperLockfile {
  // Node ignores this signal so that a write past the file size limit is an error. The library would make it fatal.
  process.on("SIGXFSZ", () => undefined);
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- reading need not wait for it
  return require("proper-lockfile") as typeof ProperLockfile;
}
