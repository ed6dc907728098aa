import { type Fix, type Rule, unsafeFix } from "../../../contract/rule";
import { set } from "../../../syntax/changes";
import { isEmpty, isObject } from "../../../syntax/value";
import { quote, quoteList } from "../../../text/wording";
import { spreadsErrors } from "../drift/spreads-errors";
import type { RagflowFile, RagflowWorkflow, Settings, Step } from "../model";
import { isRouter } from "../operators";
import { computedParamsOf } from "../params";
import { catalogue } from "../settings/catalogue";
import { drawnForm } from "../writing/drawing";

export const missingForm: Rule<RagflowWorkflow> = {
  id: "missing-form",
  severity: "info",
  docs: {
    summary: "A RAGFlow node has settings in `components` that its `form` on the canvas lacks.",
    why: "The engine runs with them, but the editor does not show them, and its next save rebuilds the component from the form. It is reported when the form is absent or empty, or lacks a setting that the node cannot do without.",
    fix: "Copy the settings to the node's `data.form`.",
    evidence: "RAGFlow's `web/src/pages/agent/utils.ts`, and its pull request that mended three templates.",
  },
  example: {
    dialect: "ragflow",
    diff: `
 { "graph": { "nodes": [{ "id": "begin", "data": {
+    "form": { "mode": "task" },
     "label": "Begin" } }] },
   "components": { "begin": { "obj": { "component_name": "Begin", "params": { "mode": "task" } } } } }`,
  },
  checkWiring(file, report) {
    if (file.workflow.isLegacy) return;
    for (const step of file.workflow.steps.values()) {
      const { node, form, params } = step;
      if (!form || params?.operator !== form.operator) continue;
      const lost = lostSettings(form, params);
      if (lost.length === 0) continue;
      report({
        at: { path: [...node.path, "data"], part: "key" },
        message: `The canvas's "form" of ${quote(node.id)} lacks ${quoteList(lost, "and", 3)}, which the next save in the editor drops from its component. Copy the settings to the form.`,
        fixes: () => copying(file, step, lost),
      });
    }
  },
};

function lostSettings(form: Settings, { operator, values }: Settings): string[] {
  const isSet = (name: string): boolean => !Object.hasOwn(form.values, name) && !isEmpty(values[name]);
  if (isEmpty(form.values)) return Object.keys(values).filter((name) => name !== "outputs" && isSet(name));
  const specs = catalogue().get(operator)?.inputs ?? [];
  return specs.flatMap(({ id, required }) => (required && isSet(id) ? id : []));
}

function copying(file: RagflowFile, step: Step, lost: readonly string[]): Fix[] {
  const [form, params] = [step.form!, step.params!];
  // Branches must match the edges' handles, and what the editor computes cannot be turned back into a form.
  const isComputed = form.operator === "Parser" || !isEmpty(computedParamsOf({ ...form, values: params.values }));
  if (isRouter(form.operator) || isComputed || spreadsErrors(file, params.path, form.path)) return [];
  if (!isObject(file.document.valueAt(form.path.slice(0, -1)))) return [];
  const drawn = drawnForm(params);
  const hasForm = isObject(file.document.valueAt(form.path)) && !isEmpty(form.values);
  const changes = hasForm
    ? lost.map((name) => set([...form.path, name], drawn[name] ?? null))
    : [set(form.path, drawn)];
  return [unsafeFix("Copy the component's settings to the form", changes)];
}
