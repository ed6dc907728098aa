import type { TextCompletions } from "../../contract/mentions";
import { upstreamOf } from "../../graph/traversal";
import { isWithin, type JsonPath } from "../../syntax/path";
import { withTools } from "./components";
import { isRun, type RagflowFile, type RagflowWorkflow, type Settings, type Step } from "./model";
import { holdsBareReference, isResolved, isToolInput, isVerbatim } from "./slots";
import { outputsOf, variablesOf } from "./variables";

const PARTIAL_NAME = /^ *[\w:.@-]*$/;

export function completeText({ workflow }: RagflowFile, path: JsonPath, before: string): TextCompletions | undefined {
  const holds = (settings: Settings): boolean => path.length > settings.path.length && isWithin(path, settings.path);
  const outer = workflow.allSettings.find(holds);
  const settings = outer && withTools(outer).findLast(holds);
  if (!settings || workflow.isLegacy) return undefined;

  const name = String(path[settings.path.length]);
  const brace = before.lastIndexOf("{");
  const typed = before.slice(brace + 1);
  const isBare = holdsBareReference(settings, path) || isToolInput(settings, path);
  const isInBraces = brace !== -1 && isResolved(settings, name) && !isVerbatim(settings, name);
  if (!(isBare || isInBraces) || !PARTIAL_NAME.test(typed)) return undefined;

  const variables = Array.from(variablesOf(workflow), (text) => ({
    text,
    detail: text.startsWith("env.") ? "Conversation variable" : "System variable",
  }));
  const outputs = sourcesFor(workflow, outer).flatMap((step) =>
    outputsOf(step).map((output) => ({ text: `${step.node.id}@${output}`, detail: step.node.title ?? step.operator })),
  );
  const ending = brace === -1 ? { whole: true } : { closer: "}" };
  return { start: before.length - typed.trimStart().length, ...ending, items: [...outputs, ...variables] };
}

/** The nodes that these settings could refer to, those that have run by then first. */
function sourcesFor({ steps, graph }: RagflowWorkflow, settings: Settings): Step[] {
  const all = [...steps.values()];
  const own = all.find(({ form, component }) => form === settings || component?.params === settings);
  const earlier = new Set(own && upstreamOf(graph.edges, [own.node.id]));
  // A Loop's condition reads the Loop's own variables.
  const others = all.filter((step) => isRun(step) && (step !== own || step.operator === "Loop"));
  return [...others.filter(({ node }) => earlier.has(node.id)), ...others.filter(({ node }) => !earlier.has(node.id))];
}
