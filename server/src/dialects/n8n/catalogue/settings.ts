// A node's parameters with what the catalogue asks of each.
import type { InputSpec } from "../../../graph/catalogue";
import type { Setting } from "../../../graph/model";
import { childOf, type JsonObject, type MaybeJson } from "../../../syntax/value";
import { isTypo } from "../../../text/names";
import { isBlank } from "../values";
import type { Level } from "./level";
import { mustBeFilled, specOf } from "./specs";

/** These are shown in the editor, and hold no value. */
const VALUELESS = new Set<MaybeJson>(["notice", "callout", "curlImport", "credentials"]);

/** With `isChecked` off, as for a disabled node, nothing is required. */
export function describedSettings(
  level: Level,
  plain: readonly Setting[],
  isChecked: boolean,
): { settings: Setting[]; specs: InputSpec[] } {
  const specs = new Map<string, InputSpec>();
  for (const name of level.names()) {
    const property = level.shown(name);
    if (!property || VALUELESS.has(property.type)) continue;
    const isCertain = isChecked && level.isCertain(name);
    specs.set(
      name,
      isCertain ? specFor(level, property) : { ...specOf(property), required: false, options: undefined },
    );
  }
  const settings = plain.map((setting): Setting => {
    const { name, value } = setting;
    // Files keep the settings of earlier versions, so only a slip for one that is not set is wrong.
    const isSlip = (meant: string): boolean => !(meant in level.values) && isTypo(name, meant);
    return {
      ...setting,
      spec: specs.get(name),
      blank: isBlank(value) && value !== null,
      opaque: setting.opaque === true || value === null,
      undeclared: isChecked && !level.declares(name) && [...specs.keys()].some(isSlip),
    };
  });
  return { settings, specs: [...specs.values()] };
}

function specFor(level: Level, property: JsonObject): InputSpec {
  const spec = specOf(property);
  const value = childOf(level.values, spec.id);
  if (value === undefined) return spec;
  // A default stands in for a value that is left out, but not for one that is written blank.
  if (isBlank(value)) return !spec.required && mustBeFilled(property) ? { ...spec, required: true } : spec;
  const isRetired = spec.options?.includes(value) === false && level.isRetiredOption(spec.id, value);
  return isRetired ? { ...spec, options: undefined } : spec;
}
