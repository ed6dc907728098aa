import type { Scope } from "../../contract/scope";
import type { LangflowWorkflow } from "./read";

/** Whether the flow says that this release, or a later one, saved it. */
export function isSavedSince({ file, graph }: Scope<LangflowWorkflow>, release: readonly number[]): boolean {
  const saved = /^(\d{1,9})\.(\d{1,9})\.(\d{1,9})/.exec(file.workflow.versions.get(graph) ?? "")?.slice(1);
  if (!saved) return false;
  const differences = release.map((part, index) => Number(saved[index]) - part);
  return (differences.find((difference) => difference !== 0) ?? 0) >= 0;
}
