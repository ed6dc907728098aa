// Settings whose two copies differ. A key that only one copy has is harmless: the other side has a default for it.
import { Copy, type NewValue, replace } from "../../../syntax/changes";
import type { JsonPath } from "../../../syntax/path";
import { asObject, childOf, isEmpty, isObject, type MaybeJson, sameValue, valueAt } from "../../../syntax/value";
import { quote } from "../../../text/wording";
import { type Tool, toolsOf } from "../components";
import { entriesOf, type RagflowFile, type Settings, type Step } from "../model";
import { computedParamsOf, isLeftOut, type Spelling, spellingOf } from "../params";
import { isRoute } from "./cases";
import type { Drift, Mend } from "./report";
import { spreadsErrors } from "./spreads-errors";

/** These come from the edges, are written by a run, or are migrated on saving. */
const NOT_COMPARED = new Set(["exception_goto", "category_description", "debug_inputs", "delimiter_mode"]);

/** A place in the form and its counterpart in the params. */
export interface Pair {
  name: string;
  canvas: JsonPath;
  components: JsonPath;
  spelling?: Spelling;
}

export function valueDrift(file: RagflowFile, step: Step): Drift[] {
  const { node, form, params } = step;
  if (!form || params?.operator !== form.operator) return [];
  const names = entriesOf(file.workflow, node.id).map((entry) => ({
    name: "name",
    canvas: [...node.path, "data", "name"],
    components: [...entry, "name"],
  }));
  return [...names.flatMap((pair) => pairDrift(file, step, pair)), ...settingsDrift(file, step, form, params)];
}

function settingsDrift(file: RagflowFile, step: Step, form: Settings, params: Settings): Drift[] {
  // Each backend lays a Parser's settings out in its own way.
  if (form.operator === "Parser") return [];
  const computed = computedParamsOf(form);
  return Object.keys(form.values).flatMap((name) => {
    const spelling = spellingOf(form.operator, name);
    const run = childOf(params.values, name);
    if (run === undefined || sameValue(run, form.values[name])) return [];
    if (NOT_COMPARED.has(name) || isLeftOut(form, name) || Object.hasOwn(computed, name)) return [];
    if (name === "tools" && form.operator === "Agent") return toolDrift(file, step, form, params);
    return pairDrift(file, step, { name, canvas: [...form.path, name], components: [...params.path, name], spelling });
  });
}

export function pairDrift(file: RagflowFile, { node, operator }: Step, pair: Pair): Drift[] {
  const { document } = file;
  const { name, canvas, components, spelling } = pair;
  const drawn = document.valueAt(canvas);
  const run = document.valueAt(components);
  if (drawn === undefined || run === undefined) return [];
  const expected = spelling ? spelling.toParam(drawn, asObject(document.valueAt(canvas.slice(0, -1)))) : drawn;
  const holdsRunValues = name === "inputs" || name === "outputs";
  return differences(expected, run, []).flatMap((inner): Drift | [] => {
    if ((holdsRunValues && inner[1] === "value") || (operator === "Switch" && isRoute(name, inner))) return [];
    const [here, there] = [spelling ? canvas : [...canvas, ...inner], [...components, ...inner]];
    const values = contrast(valueAt(run, inner), valueAt(expected, inner));
    const message = `${quote(label(name, inner))} of ${quote(node.id)} differs between the copies${values}. The engine runs this one until the editor saves the canvas's over it.`;
    return differingValue(file, message, {
      canvas: [here, spelling ? spelling.toForm(run) : new Copy(there)],
      components: [there, spelling ? (valueAt(expected, inner) ?? null) : new Copy(here)],
    });
  });
}

/** Each copy's place, with what it would hold if it matched the other. */
type Mends = Record<"canvas" | "components", [JsonPath, NewValue]>;

function differingValue(file: RagflowFile, message: string, { canvas, components }: Mends): Drift {
  const mend = (title: string, [path, value]: Mends["canvas"], from: JsonPath): Mend | undefined =>
    spreadsErrors(file, from, path) ? undefined : [title, [replace(path, value)]];
  return {
    message,
    severity: "warning",
    canvas: canvas[0],
    components: components[0],
    shownOn: "components",
    mendComponents: () => mend("Use the canvas's value in the components", components, canvas[0]),
    mendCanvas: () => mend("Use the components' value on the canvas", canvas, components[0]),
  };
}

function label(name: string, inner: JsonPath): string {
  return name + inner.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`)).join("");
}

/** Text is never shown, since it may be a secret or a page long. */
function contrast(run: MaybeJson, drawn: MaybeJson): string {
  const isFlag = typeof run === "boolean" && typeof drawn === "boolean";
  const isSmall = typeof run === "number" && typeof drawn === "number" && Math.abs(run) + Math.abs(drawn) < 1000;
  return isFlag || isSmall ? `: ${String(run)} here, ${String(drawn)} on the canvas` : "";
}

/** The innermost places at which two values disagree. */
function differences(a: MaybeJson, b: MaybeJson, path: JsonPath): JsonPath[] {
  if (a === b || (isEmpty(a) && isEmpty(b))) return [];
  if (isObject(a) && isObject(b)) {
    return Object.keys(a).flatMap((key) => (Object.hasOwn(b, key) ? differences(a[key], b[key], [...path, key]) : []));
  }
  if (Array.isArray(a) && Array.isArray(b) && a.length === b.length) {
    return a.flatMap((item, index) => differences(item, b[index], [...path, index]));
  }
  // An object in one copy only is the editor's way of holding a value in a form, for an operator not listed here.
  const isRewritten = isObject(a) !== isObject(b) && !isEmpty(a) && !isEmpty(b);
  return isRewritten || isSameNumber(a, b) ? [] : [path];
}

/** Forms hold some numbers as text, and a percentage is divided on its way to `params`. */
function isSameNumber(a: MaybeJson, b: MaybeJson): boolean {
  if (typeof a === "string") return typeof b === "number" && a.trim() !== "" && Number(a) === b;
  if (typeof b === "string") return typeof a === "number" && isSameNumber(b, a);
  return typeof a === "number" && typeof b === "number" && Math.abs(a - b) < 1e-12;
}

/** The engine never reads a tool's id, and sub-agents are nodes of their own. */
function toolDrift(file: RagflowFile, step: Step, form: Settings, params: Settings): Drift[] {
  const isPlain = (tool: Tool): boolean => tool.params.operator !== "Agent";
  const all = toolsOf(params);
  const [drawn, run] = [toolsOf(form).filter(isPlain), all.filter(isPlain)];
  if (
    drawn.length === run.length &&
    drawn.every((tool, index) => tool.params.operator === run[index]!.params.operator)
  ) {
    return drawn.flatMap((tool, index) => settingsDrift(file, step, tool.params, run[index]!.params));
  }
  const copies = (tools: Tool[]): NewValue => tools.map(({ path }) => new Copy(path));
  return [
    differingValue(file, `The engine gives ${quote(step.node.id)} other tools than the canvas shows.`, {
      canvas: [[...form.path, "tools"], copies(run)],
      components: [[...params.path, "tools"], copies([...drawn, ...all.filter((tool) => !isPlain(tool))])],
    }),
  ];
}
