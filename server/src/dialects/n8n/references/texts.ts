// The strings in a node's parameters, and how n8n reads each.
import type { GraphNode } from "../../../graph/model";
import type { JsonPath, PathStep } from "../../../syntax/path";
import { asObject, asString, isObject, type MaybeJson } from "../../../syntax/value";
import { asN8n } from "../model";
import { shortNameOf, withoutToolSuffix } from "../type-names";

/** A `template` has JavaScript between `{{` and `}}`. In `plain` text, those braces mean nothing. */
export type Language = "javascript" | "python" | "template" | "plain";

export interface Text {
  text: string;
  path: JsonPath;
  language: Language;
}

/** Those that could name a node or a variable. It looks at every string, so it makes a path only for these. */
export function findTexts(node: Pick<GraphNode, "path" | "type">, parameters: MaybeJson): Text[] {
  const texts: Text[] = [];
  const steps: PathStep[] = [];
  const visit = (value: MaybeJson): void => {
    if (typeof value === "string") {
      if (!value.includes("$") && steps[0] !== "pythonCode") return;
      const language = languageOf(node, steps, value);
      // A workflow that is written out inside a setting has nodes of its own.
      if (language === "plain" && value.includes('"typeVersion"')) return;
      texts.push({ text: value, path: [...node.path, "parameters", ...steps], language });
    } else if (Array.isArray(value)) {
      value.forEach((item, index) => enter(index, item));
    } else if (isObject(value)) {
      for (const key in value) enter(key, value[key]);
    }
  };
  const enter = (step: PathStep, value: MaybeJson): void => {
    steps.push(step);
    visit(value);
    steps.pop();
  };
  visit(parameters);
  return texts;
}

export function textsOf(node: GraphNode): readonly Text[] {
  return asN8n(node).texts;
}

/** The nodes that fill in the braces of their own SQL, with or without a leading `=`. */
const DATABASES = new Set([
  "crateDb",
  "googleBigQuery",
  "merge",
  "microsoftSql",
  "mySql",
  "oracleDatabase",
  "postgres",
  "questDb",
  "snowflake",
  "timescaleDb",
]);
const SQL_KEYS = new Set<PathStep | undefined>(["query", "sqlQuery", "queryReplacement"]);
const SORTERS = new Set(["sort", "itemLists"]);

/** `steps` lead from the node's parameters to the text. */
export function languageOf({ type = "" }: Pick<GraphNode, "type">, steps: JsonPath, text: string): Language {
  const [first, key] = [steps[0], steps.at(-1)];
  if (first === "pythonCode") return "python";
  if (first === "jsCode" || first === "functionCode") return "javascript";
  if (text.startsWith("=")) return "template";
  const name = shortNameOf(withoutToolSuffix(type));
  if (first === "code" && key === "code" && (name === "code" || SORTERS.has(name))) return "javascript";
  const isHtml = key === "html" && (name === "html" || first === "formFields");
  return isHtml || (SQL_KEYS.has(key) && DATABASES.has(name)) ? "template" : "plain";
}

/** Whether the node's other settings make it ignore this one, as a Code node does the script in its other language. */
export function isIgnored(node: GraphNode, { path }: Text): boolean {
  const { raw, description } = asN8n(node);
  const name = String(path[node.path.length + 1]);
  if (description?.parameters.declares(name)) return !description.parameters.shown(name);
  const isPython = asString(asObject(raw.parameters).language)?.startsWith("python") ?? false;
  return name === (isPython ? "jsCode" : "pythonCode");
}
