// A node's parameters with what the catalogue asks of each.
import type { InputSpec } from "../../../graph/catalogue";
import type { Setting } from "../../../graph/model";
import type { MaybeJson } from "../../../syntax/value";
import { isTypo } from "../../../text/names";
import { isBlank } from "../values";
import type { Level } from "./level";
import { specOf } from "./specs";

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
    const spec = specOf(property);
    specs.set(name, isChecked && level.isCertain(name) ? spec : { ...spec, required: false, options: undefined });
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
