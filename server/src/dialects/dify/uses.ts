// Finding the selectors and the `{{#…#}}` in a node's data. What they name is settled in references.ts.
import type { GraphNode } from "../../graph/model";
import type { JsonPath, PathStep, Place } from "../../syntax/path";
import { asObject, isObject, type JsonObject, type MaybeJson } from "../../syntax/value";
import { oncePer } from "../../util/once";
import { kindOf } from "./kinds";
import { dataOf, dataPath, isAggregator } from "./model";
import { FROM_PLUGIN } from "./read-node";

export interface Part {
  name: string;
  at: Place;
}

export interface Use {
  /** The node or group of variables, the output, and keys inside that. */
  parts: readonly Part[];
  /** The selector, or the stretch of text with its braces. */
  at: Place;
  /** As it is written, for one in a text. */
  text?: string;
  /** The setting is switched off, or is a leftover that the engine does not read. */
  isDormant: boolean;
}

/** A list that names a variable, or a text that can hold references. */
export interface Site {
  path: JsonPath;
  value: string | readonly MaybeJson[];
  isDormant: boolean;
}

/** Prose, code and Jinja, in which the same characters mean nothing. */
const LITERAL = new Set(["title", "desc", "code", "template", "jinja2_text"]);

/** Wider than the engine's pattern, so that near misses are found too. */
const BRACED = /(\{\{ {0,4}# {0,4})([^{}#\n]{1,400})#? {0,4}\}\}/g;

export const usesIn = oncePer((node: GraphNode): readonly Use[] =>
  sitesIn(node, (text) => text.includes("{{")).flatMap(({ path, value, isDormant }): Use[] => {
    if (typeof value === "string") return usesInText(value, path, isDormant);
    const names = value.filter((each) => typeof each === "string" || typeof each === "number");
    const parts = names.map((name, index) => ({ name: String(name), at: { path: [...path, index] } }));
    return names.length > 0 && names.length === value.length ? [{ parts, at: { path }, isDormant }] : [];
  }),
);

export function usesInText(text: string, path: JsonPath, isDormant = false): Use[] {
  const uses: Use[] = [];
  for (const { 0: whole, 1: opening, 2: inside, index } of text.matchAll(BRACED)) {
    let start = index + opening!.length;
    const names = inside!.trimEnd().split(".");
    const parts = names.map((name) => {
      const at = { path, start, end: start + name.length };
      start = at.end + 1;
      return { name, at };
    });
    // One word alone is a slot of the prompt, such as `{{#context#}}`.
    if (parts.length > 1)
      uses.push({ parts, at: { path, start: index, end: index + whole.length }, text: whole, isDormant });
  }
  return uses;
}

/** Every selector of a node, and its texts that pass `isWanted`. */
export function sitesIn(node: GraphNode, isWanted: (text: string) => boolean): Site[] {
  const sites: Site[] = [];
  const { reads } = kindOf(node);
  const path: PathStep[] = [...dataPath(node)];
  const depth = path.length;
  const visit = (step: PathStep, value: MaybeJson, holder: MaybeJson, isDormant: boolean): void => {
    path.push(step);
    if (typeof value === "string") {
      if (isWanted(value)) sites.push({ path: [...path], value, isDormant });
    } else if (Array.isArray(value)) {
      if (isSelector(node, path, path.length - depth, asObject(holder)))
        sites.push({ path: [...path], value, isDormant });
      else value.forEach((item, index) => visit(index, item, value, isDormant));
    } else if (isObject(value)) {
      for (const key in value)
        if (key !== "jinja2_text") visit(key, value[key], value, isDormant || isSwitchedOff(value, key));
    }
    path.pop();
  };
  const data = node.role === "note" ? {} : dataOf(node);
  for (const key in data) {
    if (LITERAL.has(key) || FROM_PLUGIN.has(key)) continue;
    visit(key, data[key], data, (reads && !reads.includes(key)) || isSuperseded(data, key));
  }
  return sites;
}

/** Whether the list at `path`, which is `depth` steps below `data`, names a variable. */
function isSelector(node: GraphNode, path: JsonPath, depth: number, holder: JsonObject): boolean {
  const key = path.at(-1)!;
  if (typeof key === "number") return path.at(-2) === "variables" && isAggregator(node);
  if (key.endsWith("selector")) return true;
  if (key === "value")
    return !("selector" in holder) && [holder.type, holder.input_type, holder.value_type].includes("variable");
  if (node.type === "http-request") return key === "file";
  return depth === 1 && key === OTHER_SELECTORS.get(node.type);
}

/** The settings that are selectors although their names do not say so. */
const OTHER_SELECTORS = new Map<unknown, string>([
  ["list-operator", "variable"],
  ["parameter-extractor", "query"],
]);

/** Whether another setting of the node has taken the place of this one. */
function isSuperseded(data: JsonObject, key: string): boolean {
  switch (key) {
    case "conditions":
      return data.cases != null;
    case "variables":
      return !!asObject(data.advanced_settings).group_enabled;
    case "metadata_filtering_conditions":
      return data.metadata_filtering_mode !== "manual";
    case "input_variable_selector":
      return data.write_mode === "clear";
    default:
      return false;
  }
}

/** The operations and comparisons that take no value. */
const UNARY = new Set<unknown>([
  ...["clear", "remove-first", "remove-last"],
  ...["empty", "not empty", "null", "not null", "exists", "not exists"],
]);

/** Whether an object inside a setting keeps this member only for when it is switched on again. */
function isSwitchedOff(holder: JsonObject, key: string): boolean {
  const { enabled, group_enabled: isGrouped, type } = holder;
  if (enabled === false || isGrouped === false || type === "none" || type === "no-auth") return true;
  switch (key) {
    case "text":
      return holder.edition_type === "jinja2";
    case "file":
      return type === "text";
    // A field of a human-input form keeps both its constant and its selector.
    case "selector":
      return type === "constant";
    case "value":
      if (type === "variable" && "selector" in holder) return true;
      return (type === "file" && "file" in holder) || UNARY.has(holder.operation ?? holder.comparison_operator);
    default:
      return false;
  }
}
