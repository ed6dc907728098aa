import { createColors } from "picocolors";
import { printable } from "../text/wording";
import { FlowsiftError, messageOf } from "../syntax/error";

export const EXIT = { fine: 0, findings: 1, failed: 2 } as const;

export function usesColour(stream: NodeJS.WriteStream): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== "0" : stream.isTTY && TERM !== "dumb";
}

export type Colours = ReturnType<typeof createColors>;

export function coloursFor(stream: NodeJS.WriteStream): Colours {
  return createColors(usesColour(stream) === true);
}

/** A document, or a report, on standard output. */
export function print(text: string): void {
  clearProgress();
  process.stdout.write(text);
}

/** One line for the user, on standard error. */
export function note(message: string, path?: string): void {
  clearProgress();
  process.stderr.write(`${printable(path === undefined ? message : `${path}: ${message}`)}\n`);
}

/** Says why a job failed, never with a stack trace, and gives the exit status for that. */
export function fail(error: unknown, path?: string): number {
  if (!(error instanceof FlowsiftError))
    note(`Internal error: ${messageOf(error)}. This is a bug in Flowsift.`, path ?? "flowsift");
  else note(error.message, error.code === "configuration" ? "flowsift" : (path ?? "flowsift"));
  return EXIT.failed;
}

const PROGRESS_DELAY = 0.5;
const PROGRESS_INTERVAL = 0.1;
const CLEAR_LINE = "\r\u001b[K";

let nextProgress = PROGRESS_DELAY;
let showsProgress = false;

/** On a terminal, once a run has taken a while, keeps one line up to date. */
export function showProgress(done: number, total: number): void {
  if (process.uptime() < nextProgress || total < 2 || !process.stderr.isTTY) return;
  nextProgress = process.uptime() + PROGRESS_INTERVAL;
  showsProgress = true;
  process.stderr.write(`${CLEAR_LINE}${done} of ${total} files`);
}

export function clearProgress(): void {
  if (showsProgress) process.stderr.write(CLEAR_LINE);
  showsProgress = false;
}
