export type ErrorCode =
  | "too-large"
  | "too-deep"
  | "not-utf8"
  | "not-recognised"
  | "syntax-error"
  | "unknown-node"
  | "configuration"
  | "io"
  | "handler"
  | "refused";

/** A job that cannot be done, with a message fit to show as it is. Any other exception is a bug. */
export class FlowsiftError extends Error {
  override readonly name = "FlowsiftError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function codeOf(error: unknown): ErrorCode | undefined {
  return error instanceof FlowsiftError ? error.code : undefined;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Gives up on a job, with the reason as the user will read it. */
export function refuse(reason: string): never {
  throw new FlowsiftError("refused", reason);
}
