import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Siblings } from "../contract/options";
import { FlowsiftError } from "../syntax/error";
import { readText } from "./files";
import { attempt } from "./system-errors";

/** Reads nothing until asked. `watch` is told each path that the answers then depend on. */
export function siblingsIn(folder: string, watch: (path: string) => string): Siblings {
  let listed: readonly string[] | undefined;
  const names = (): readonly string[] =>
    (listed ??= unlessUnreadable(() => attempt("read", () => readdirSync(watch(folder)).sort())) ?? []);
  return {
    names,
    // A name can come from a workflow, which must not lead out of its folder.
    read: (name) => (names().includes(name) ? unlessUnreadable(() => readText(watch(join(folder, name)))) : undefined),
  };
}

function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof FlowsiftError) return undefined;
    throw error;
  }
}
