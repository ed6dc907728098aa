// Tying a node's settings to its operator's, for the general rules to judge.
import type { Draft, GraphNode, Setting } from "../../../graph/model";
import { childOf, isEmpty, type MaybeJson } from "../../../syntax/value";
import type { Settings } from "../model";
import { isLeftOut, spellingOf } from "../params";
import { catalogue, type SettingSpec } from "./catalogue";

/** `shown` holds the node's settings. A `params` that is another copy may have some that it lacks. */
export function describeSettings(node: Draft<GraphNode>, shown: Settings, params: Settings | undefined): void {
  const operator = catalogue().get(shown.operator);
  if (!operator) return;
  const isSetElsewhere = (name: string): boolean =>
    !Object.hasOwn(shown.values, name) && params !== undefined && Object.hasOwn(params.values, name);
  const inputs = operator.inputs.filter(({ id }) => !isSetElsewhere(id));
  node.definition = inputs.length < operator.inputs.length ? { ...operator, inputs } : operator;
  for (const setting of node.settings as Draft<Setting>[]) {
    const spec = operator.specs.get(setting.name);
    if (!spec) continue;
    setting.spec = spec;
    const isRewritten = shown !== params && (isLeftOut(shown, spec.id) || spellingOf(shown.operator, spec.id));
    setting.blank = spec.required && isEmpty(setting.value);
    // A form may hold as text what the engine gets as a number.
    const isNumberAsText =
      typeof setting.value === "string" && childOf(params?.values, spec.id) === Number(setting.value);
    setting.opaque = !!isRewritten || isNumberAsText || differsInCaseOnly(spec, setting.value);
  }
}

export function differsInCaseOnly({ ignoresCase, options = [] }: SettingSpec, value: MaybeJson): boolean {
  return !!ignoresCase && typeof value === "string" && options.includes(value.toLowerCase());
}
