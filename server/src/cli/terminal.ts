import { isatty } from "node:tty";
import { createColors } from "picocolors";
import { writeFully } from "../host/descriptors";
import { reasonOf, systemCodeOf } from "../host/system-errors";
import { FlowsiftError, messageOf } from "../syntax/error";
import { printable } from "../text/wording";

export const EXIT = { fine: 0, findings: 1, failed: 2 } as const;

const DESCRIPTORS = { stdout: 1, stderr: 2 } as const;
export type Stream = keyof typeof DESCRIPTORS;

/** A reader that has seen enough, such as `head`, is no failure. */
const READER_LEFT = new Set(["EPIPE", "ECONNRESET"]);

export function usesColour(stream: Stream): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== "0" : isatty(DESCRIPTORS[stream]) && TERM !== "dumb";
}

export type Colours = ReturnType<typeof createColors>;

export function coloursFor(stream: Stream): Colours {
  return createColors(usesColour(stream));
}

/** A document, or a report. If not all of it can be written, the process ends. */
export function print(text: string, stream: Stream = "stdout"): void {
  clearProgress();
  write(text, stream);
}

function write(text: string, stream: Stream): void {
  try {
    // A Windows console does not take UTF-8, and Node's stream converts for it.
    if (process.platform === "win32" && isatty(DESCRIPTORS[stream])) process[stream].write(text);
    else writeFully(DESCRIPTORS[stream], text);
  } catch (error) {
    onWriteError(error, stream);
  }
}

/** Output that was cut short must never pass for the whole, as it would in `convert a > b && mv b a`. */
export function onWriteError(error: unknown, stream: Stream): void {
  if (READER_LEFT.has(systemCodeOf(error))) return;
  if (stream === "stdout") note(`Cannot write the output: ${reasonOf(error)}. It is incomplete.`, "flowsift");
  process.exit(EXIT.failed);
}

/** One line for the user, on standard error. */
export function note(message: string, path?: string): void {
  print(`${printable(path === undefined ? message : `${path}: ${message}`)}\n`, "stderr");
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
  if (process.uptime() < nextProgress || total < 2 || !isatty(DESCRIPTORS.stderr)) return;
  nextProgress = process.uptime() + PROGRESS_INTERVAL;
  showsProgress = true;
  write(`${CLEAR_LINE}${done} of ${total} files`, "stderr");
}

export function clearProgress(): void {
  if (showsProgress) write(CLEAR_LINE, "stderr");
  showsProgress = false;
}
