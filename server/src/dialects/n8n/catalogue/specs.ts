// A property of the catalogue in the terms of the format-neutral rules.
import type { InputSpec } from "../../../graph/catalogue";
import { asArray, asNumber, asObject, asString, type JsonObject, type MaybeJson } from "../../../syntax/value";
import { oncePer } from "../../../util/once";
import { isBlank } from "../values";

/** The types of property that choose something of the user's own, such as a sheet or a channel. */
const LOCATORS = new Set<MaybeJson>(["resourceLocator", "workflowSelector", "agentSelector"]);
/** n8n enforces `required` for no others. */
const REQUIRABLE = new Set<MaybeJson>(["string", "multiOptions", "dateTime", "options", ...LOCATORS]);

/** Whether n8n refuses to run a node in which this is blank. */
export function mustBeFilled({ type, required, typeOptions }: JsonObject): boolean {
  const { multipleValues, minRequiredFields } = asObject(typeOptions);
  if (type === "fixedCollection") return (asNumber(minRequiredFields) ?? 0) > 0;
  return required === true && REQUIRABLE.has(type) && multipleValues === undefined;
}

export const specOf = oncePer((property: JsonObject): InputSpec => {
  const { name, type, displayName, description, options } = property;
  const { loadOptionsMethod, loadOptions, multipleValues, editor, password } = asObject(property.typeOptions);
  const isChoice = type === "options" || type === "multiOptions";
  const isLoaded = loadOptionsMethod !== undefined || loadOptions !== undefined;
  const choices =
    isChoice && !isLoaded && !multipleValues ? asArray(options).map((each) => asObject(each).value ?? null) : [];
  const hasDefault = !isBlank(property.default);
  return {
    id: asString(name) ?? "",
    description: (asString(description) ?? asString(displayName))?.replace(/<[^<>]*>/g, ""),
    required: mustBeFilled(property) && !hasDefault,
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
