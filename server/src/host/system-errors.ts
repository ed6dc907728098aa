import { getSystemErrorMap } from "node:util";
import { FlowsiftError, messageOf } from "../syntax/error";

/** Runs a file operation, and words the system's refusal for people. */
export function attempt<T>(verb: string, operation: () => T): T {
  try {
    return operation();
  } catch (cause) {
    if (cause instanceof FlowsiftError) throw cause;
    throw new FlowsiftError("io", `Cannot ${verb} it: ${reasonOf(cause)}.`, { cause });
  }
}

/** Such as "no space left on device". */
export function reasonOf(error: unknown): string {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error);
}

/** Such as "ENOSPC". */
export function systemCodeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? "";
}
