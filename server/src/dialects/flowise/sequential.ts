// Sequential agents become the steps of a LangGraph graph, under the names that their author gave them.
import type { GraphNode, Setting } from "../../graph/model";

/** A condition only routes, and is no step. */
const STEPS = new Set<unknown>(["seqAgent", "seqToolNode", "seqLLMNode", "seqCustomFunction", "seqExecuteFlow"]);

export function stepNameOf({ type, settings }: GraphNode): (Setting & { value: string }) | undefined {
  const setting = STEPS.has(type)
    ? settings.find(({ name }) => name.endsWith("Name") && name !== "loopToName")
    : undefined;
  return typeof setting?.value === "string" && setting.value !== "" ? { ...setting, value: setting.value } : undefined;
}

export function stepKeyOf(name: string): string {
  return name.trim().toLowerCase().replace(/\s/g, "_");
}

export function isSequential({ type }: GraphNode): boolean {
  return type?.startsWith("seq") === true;
}
