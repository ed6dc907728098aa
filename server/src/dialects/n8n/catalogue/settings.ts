// A node's parameters in the terms of the format-neutral rules.
import type { InputSpec } from "../../../graph/catalogue";
import type { Setting } from "../../../graph/model";
import { asArray, asObject, asString, isEmpty, isObject, type JsonObject, type MaybeJson } from "../../../syntax/value";
import { isTypo } from "../../../text/names";
import { oncePer } from "../../../util/once";
import type { Level } from "./display";

/** The types of property that choose something of the user's own, such as a sheet or a channel. */
const LOCATORS = new Set<MaybeJson>(["resourceLocator", "workflowSelector", "agentSelector"]);
/** n8n enforces `required` for no others. */
const REQUIRABLE = new Set<MaybeJson>(["string", "multiOptions", "dateTime", "options", ...LOCATORS]);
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

function isBlank(value: MaybeJson): boolean {
  return isEmpty(isObject(value) && "mode" in value ? value.value : value);
}

const specOf = oncePer((property: JsonObject): InputSpec => {
  const { name, type, required, displayName, description, options } = property;
  const { loadOptionsMethod, loadOptions, multipleValues, editor, password } = asObject(property.typeOptions);
  const isChoice = type === "options" || type === "multiOptions";
  const isLoaded = loadOptionsMethod !== undefined || loadOptions !== undefined;
  const choices =
    isChoice && !isLoaded && !multipleValues ? asArray(options).map((each) => asObject(each).value ?? null) : [];
  const hasDefault = !isBlank(property.default);
  return {
    id: asString(name) ?? "",
    description: (asString(description) ?? asString(displayName))?.replace(/<[^<>]*>/g, ""),
    required: required === true && REQUIRABLE.has(type) && multipleValues === undefined && !hasDefault,
    isLeftToUser: LOCATORS.has(type) || isLoaded || password === true,
    options: choices.length > 0 ? [...new Set(choices)] : undefined,
    takesSeveral: type === "multiOptions",
    numericStrings: true,
    editedAs: type === "number" || type === "boolean" ? type : undefined,
    language: name === "pythonCode" ? "python" : LANGUAGES.get(editor),
    default: hasDefault ? property.default : undefined,
  };
});

const LANGUAGES = new Map<MaybeJson, string>([
  ["codeNodeEditor", "javascript"],
  ["jsEditor", "javascript"],
  ["sqlEditor", "sql"],
  ["htmlEditor", "html"],
  ["cssEditor", "css"],
]);
