// A property of the catalogue in the terms of the format-neutral rules.
import type { InputSpec } from "../../../graph/catalogue";
import { asArray, asObject, asString, type JsonObject, type MaybeJson } from "../../../syntax/value";
import { oncePer } from "../../../util/once";
import { isBlank } from "../values";

/** The types of property that choose something of the user's own, such as a sheet or a channel. */
const LOCATORS = new Set<MaybeJson>(["resourceLocator", "workflowSelector", "agentSelector"]);
/** n8n enforces `required` for no others. */
const REQUIRABLE = new Set<MaybeJson>(["string", "multiOptions", "dateTime", "options", ...LOCATORS]);

export const specOf = oncePer((property: JsonObject): InputSpec => {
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
