import { type Fix, manualFix, type Report, type Rule } from "../../../contract/rule";
import { replace } from "../../../syntax/changes";
import { isWithin, type JsonPath } from "../../../syntax/path";
import { childOf, isEmpty, isObject, type JsonValue, sameValue } from "../../../syntax/value";
import { isTypo } from "../../../text/names";
import { describeType, didYouMean, quote, quoteList, typeOf } from "../../../text/wording";
import { toolsOf } from "../components";
import type { RagflowFile, RagflowWorkflow, Settings, Step } from "../model";
import { spellingOf } from "../params";
import { catalogue, type SettingSpec } from "../settings/catalogue";
import { differsInCaseOnly } from "../settings/describe";
import { type Row, rowsOf } from "../settings/rows";

export const unusableSetting: Rule<RagflowWorkflow> = {
  id: "unusable-setting",
  severity: "warning",
  docs: {
    summary:
      "RAGFlow cannot use a setting of an agent's tool, of a row such as a Switch's test, or of `components` alone.",
    why: "The Python engine checks every component and tool on loading, and refuses the whole workflow for one wrong value. A wrong row fails when its node runs. A node's own settings are reported as `missing-input`, `empty-input` and `invalid-value`. A key or account that a template leaves to its user is a hint.",
    fix: "Give the setting the value that the message asks for, in both copies.",
    evidence:
      "RAGFlow's `agent/component/agent_with_tools.py`, `switch.py`, `loop.py`, `loopitem.py`, `variable_aggregator.py` and `variable_assigner.py`, and the `check` of each tool in `agent/tools`.",
  },
  example: {
    dialect: "ragflow",
    diff: `
 { "components": { "Agent:Scout": { "obj": { "component_name": "Agent", "params": { "tools": [
-  { "component_name": "Wikipedia", "params": { "top_n": 0 } }
+  { "component_name": "Wikipedia", "params": { "top_n": 5 } }
 ] } } } } }`,
  },
  checkWiredNode({ file }, node, report) {
    const step = file.workflow.steps.get(node.id);
    if (file.workflow.isLegacy || step?.node !== node) return;
    const loaded = step.params ?? step.form;
    // The schema reports settings that are missing altogether.
    if (!loaded || !isObject(file.document.valueAt(loaded.path))) return;
    for (const row of [unshownIn(step, loaded), ...rowsOf(loaded), ...toolRowsOf(step, loaded)]) {
      for (const spec of row.specs) checkSetting(file, step, row, spec, report);
    }
  },
};

function asRow({ operator, values, path }: Settings): Row {
  return { values, path, specs: [...(catalogue().get(operator)?.specs.values() ?? [])] };
}

/** The general rules see the canvas's copy, so they miss what only the engine's has. */
function unshownIn({ form }: Step, loaded: Settings): Row {
  const row = asRow(loaded);
  if (form?.operator !== loaded.operator || form === loaded) return { ...row, specs: [] };
  const isUnshown = ({ id }: SettingSpec): boolean =>
    !sameValue(childOf(form.values, id), childOf(loaded.values, id)) || spellingOf(form.operator, id) !== undefined;
  return { ...row, specs: row.specs.filter(isUnshown) };
}

/** A sub-agent that is drawn is checked as a node. */
function toolRowsOf(step: Step, settings: Settings): Row[] {
  return toolsOf(settings).flatMap(({ params }) =>
    step.form && params.operator === "Agent" ? [] : [asRow(params), ...toolRowsOf(step, params)],
  );
}

function checkSetting(file: RagflowFile, step: Step, row: Row, spec: SettingSpec, report: Report): void {
  const value = childOf(row.values, spec.id);
  const path = [...row.path, spec.id];
  const subject = (): string => `${quote(spec.id)} in ${quote(step.node.id)}`;
  if (spec.required && isEmpty(value)) {
    if (value === undefined && spec.hasDefault) return;
    const advice = spec.isLeftToUser
      ? "Fill it in before the workflow is run."
      : `${spec.consequence} Give it a value.`;
    report({
      at: value === undefined ? row.path : path,
      severity: spec.isLeftToUser ? "hint" : undefined,
      message: `${subject()} is ${value === undefined ? "missing" : "empty"}. ${advice}`,
    });
    return;
  }
  const fault = value === undefined ? undefined : faultIn(spec, value);
  if (!fault) return;
  const { wanted, meant } = fault;
  report({
    at: path,
    message: `${subject()} must be ${wanted}. ${spec.consequence}${didYouMean(typeof meant === "string" ? meant : undefined)}`,
    fixes: () => (meant === undefined ? [] : [changeTo(file, step, path, meant)]),
  });
}

/** The spellings of other languages, for the comparisons that RAGFlow writes with one sign. */
const SIGNS = new Map([
  ["==", "="],
  ["!=", "≠"],
  [">=", "≥"],
  ["<=", "≤"],
]);

function faultIn(spec: SettingSpec, value: JsonValue): { wanted: string; meant?: string | number } | undefined {
  const { types: [type] = [], options, min = -Infinity, max = Infinity } = spec;
  if (options) {
    if (options.includes(value) || differsInCaseOnly(spec, value)) return undefined;
    const names = options as string[];
    const isMeant = (name: string): boolean =>
      typeof value === "string" && (SIGNS.get(value) === name || (/\w/.test(name) && isTypo(value, name)));
    const meant = names.find(isMeant);
    return meant === undefined && spec.hasMoreOptions ? undefined : { wanted: quoteList(names, "or", 14), meant };
  }
  const isNumeric = typeof value === "string" && value.trim() !== "" && Number.isFinite(+value);
  const read = isNumeric && spec.numericStrings ? +value : value;
  if (type && !(type === "integer" ? Number.isInteger(read) : type === typeOf(read))) {
    const fitsUnquoted = isNumeric && type !== "boolean" && !faultIn(spec, +value);
    return {
      wanted: `${describeType(type)}, not ${describeType(typeOf(value))}`,
      meant: fitsUnquoted ? +value : undefined,
    };
  }
  if (typeof read !== "number") return undefined;
  if (read < min) return { wanted: `at least ${min}`, meant: min };
  return read > max ? { wanted: `at most ${max}`, meant: max } : undefined;
}

/** The canvas's copy changes too, where it holds the same value at the same place. */
function changeTo({ document }: RagflowFile, { form, params }: Step, path: JsonPath, value: string | number): Fix {
  const drawn = form && params && isWithin(path, params.path) && [...form.path, ...path.slice(params.path.length)];
  const paths = drawn && document.valueAt(drawn) === document.valueAt(path) ? [drawn, path] : [path];
  return manualFix(
    `Change to ${quote(value)}`,
    paths.map((each) => replace(each, value)),
  );
}
