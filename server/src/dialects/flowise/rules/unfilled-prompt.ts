import type { Rule } from "../../../contract/rule";
import type { Setting } from "../../../graph/model";
import { edgesAt } from "../../../graph/wiring";
import type { Place } from "../../../syntax/path";
import { asString, childOf, isEmpty, isObject } from "../../../syntax/value";
import { quote, quoteList } from "../../../text/wording";
import { type FlowiseWorkflow, inputOf, parsedInputOf } from "../model";

const VALUES = "promptValues";
const MESSAGES = ["systemMessagePrompt", "humanMessagePrompt"];
const TEMPLATES = new Set<unknown>(["promptTemplate", "chatPromptTemplate"]);

/** The settings that are prompts, by component. */
const PROMPTS = new Map<unknown, readonly string[]>([
  ["promptTemplate", ["template"]],
  ["chatPromptTemplate", MESSAGES],
  ["worker", ["workerPrompt"]],
  ["seqAgent", MESSAGES],
  ["seqLLMNode", MESSAGES],
  ["seqConditionAgent", MESSAGES],
]);

/** Braces that are doubled or escaped, or that hold a colon, are text. */
const VARIABLE = /(?<![{\\])\{([^{}:]{1,200})\}/g;

export const unfilledPrompt: Rule<FlowiseWorkflow> = {
  id: "unfilled-prompt",
  severity: "warning",
  docs: {
    summary: "A `{variable}` of a Flowise prompt has no entry in `promptValues`.",
    why: "An LLM Chain fills one such variable with the question, and fails if there are more. Workers and sequential agents fail on any. A caller can still supply the values through `overrideConfig`.",
    fix: "Give each variable a value in `promptValues`, or double the braces that are meant as text.",
    evidence: "Runs on a Flowise 3.1.4 server; the `init` of each component in `components/nodes`.",
  },
  example: {
    dialect: "flowise",
    diff: `
 { "edges": [], "nodes": [{ "id": "worker_0", "data": { "name": "worker", "inputs": { "workerPrompt": "You work for {company}.",
-  "promptValues": "" } } }] }
+  "promptValues": "{\\"company\\": \\"a bakery\\"}" } } }] }`,
  },
  checkWiredNode({ file, graph }, node, report) {
    const names = PROMPTS.get(node.type);
    if (!names || file.workflow.agentflows.has(graph) || graph.idle.has(node)) return;
    const isTemplate = TEMPLATES.has(node.type);
    const values = isEmpty(inputOf(node, VALUES)) ? {} : parsedInputOf(node, VALUES);
    if (
      !isObject(values) ||
      (isTemplate && !edgesAt(graph, node, "source").some(({ target }) => target.node?.type === "llmChain"))
    )
      return;
    const unfilled = node.settings
      .filter(({ name }) => names.includes(name))
      .flatMap(variablesIn)
      .filter(({ name }) => childOf(values, name) == null);
    const distinct = [...new Set(unfilled.map(({ name }) => name))];
    // A Prompt Template counts a variable each time that it is written.
    const count = node.type === "promptTemplate" ? unfilled.length : distinct.length;
    if (count <= Number(isTemplate)) return;
    const limit = isTemplate ? " The chain can fill only one place with the question." : "";
    report({
      at: unfilled[0]!.at,
      message: `${quote(node.id)} has no value for ${quoteList(distinct, "and")}, so the run fails.${limit} Add the values to "${VALUES}".`,
    });
  },
};

function variablesIn({ value, path }: Setting): { name: string; at: Place }[] {
  return Array.from((asString(value) ?? "").matchAll(VARIABLE), ({ 0: all, 1: name, index }) => ({
    name: name!,
    at: { path, start: index, end: index + all.length },
  }));
}
