import shape from "../../../schemas/flowsift.schema.json?shape";
import type { Options, Suppression } from "../contract/options";
import { describeSchemaError } from "../contract/schema-wording";
import { type SchemaError, schemaErrorsOf } from "../contract/shape";
import { schemasBelow } from "../ide/schema";
import { describeUnknownRule, ruleById } from "../rules/registry";
import { parseJson } from "../syntax";
import type { SourceDocument } from "../syntax/document";
import { FlowsiftError } from "../syntax/error";
import { LineIndex } from "../syntax/lines";
import { type JsonPath, parentOf, type Place } from "../syntax/path";
import type { Span } from "../syntax/text-edits";
import { asObject } from "../syntax/value";
import { similarNames } from "../text/names";
import { didYouMean, quote, quoteList } from "../text/wording";
import { readText } from "./files";

/** What can be set for all files, and again for some. */
export interface ConfigOptions extends Pick<
  Options,
  "rules" | "weatherEdition" | "dropUnknown" | "deletedPorts" | "nodeTypes"
> {
  catalogue?: string | string[];
  objectInfo?: string;
  baseline?: string;
}

export interface ConfigFile extends ConfigOptions {
  exclude?: string[];
  overrides?: (ConfigOptions & Pick<Options, "dialect"> & { files: string[] })[];
  suppress?: (Suppression & { files?: string[] })[];
}

export interface ConfigError extends Span {
  message: string;
  /** An editor that applies the schema finds it too. */
  breaksSchema: boolean;
}

export function parseConfig(text: string): SourceDocument {
  return parseJson(text, { allowTrailingCommas: true });
}

/** Reads a `flowsift.json`. Any mistake is an error: a misspelt setting must not pass for one that works. */
export function readConfigFile(path: string): ConfigFile {
  let where = path;
  try {
    const document = parseConfig(readText(path));
    const [error] = configErrorsIn(document);
    if (!error) return document.value as ConfigFile;
    const { line, column } = new LineIndex(document.text).positionAt(error.start);
    where = `${path}:${line}:${column}`;
    throw new FlowsiftError("configuration", error.message);
  } catch (error) {
    throw error instanceof FlowsiftError ? new FlowsiftError("configuration", `${where}: ${error.message}`) : error;
  }
}

export function configErrorsIn(document: SourceDocument): ConfigError[] {
  const [syntaxError] = document.errors;
  if (syntaxError) return [{ ...syntaxError, breaksSchema: true }];
  const errorAt = (at: JsonPath | Place, message: string, breaksSchema = false): ConfigError => ({
    ...document.spanOf(at),
    message,
    breaksSchema,
  });
  const repeated = document.duplicateKeys.map(({ path, shadowed }) => ({
    ...shadowed,
    message: `${quote(path.at(-1)!)} comes again in this object, and this one would be ignored.`,
    breaksSchema: true,
  }));
  const misshapen = schemaErrorsOf(shape, document.value).map((error) => {
    const part = error.keyword === "additionalProperties" ? "key" : undefined;
    return errorAt({ path: error.path, part }, describeSchemaError(error) + adviceOn(error), true);
  });
  if (repeated.length + misshapen.length > 0) return [...repeated, ...misshapen];

  const config = document.value as ConfigFile;
  const unknownRules = rulesNamedIn(config)
    .filter(([id]) => !ruleById(id))
    .map(([id, at]) => errorAt(at, describeUnknownRule(id)));
  const braces = patternsIn(config)
    .filter(([pattern]) => /(?<!\\)\{[^{,]*,/.test(pattern))
    .map(([, at]) => errorAt(at, "Patterns are in .gitignore syntax, which has no {a,b}. Write one pattern for each."));
  return [...unknownRules, ...braces];
}

function adviceOn({ keyword, path }: SchemaError): string {
  if (keyword !== "additionalProperties") return "";
  const known = schemasBelow(shape.schema, parentOf(path)).flatMap(({ properties }) =>
    Object.keys(asObject(properties)),
  );
  return didYouMean(similarNames(String(path.at(-1)), known)[0], `Use ${quoteList(known, "or", known.length)}.`);
}

function rulesNamedIn({ rules, overrides = [], suppress = [] }: ConfigFile): [string, Place][] {
  const keysOf = (levels: ConfigOptions["rules"], ...owner: JsonPath): [string, Place][] =>
    Object.keys(levels ?? {}).map((id) => [id, { path: [...owner, "rules", id], part: "key" }]);
  return [
    ...keysOf(rules),
    ...overrides.flatMap((override, index) => keysOf(override.rules, "overrides", index)),
    ...suppress.map(({ rule }, index): [string, Place] => [rule, { path: ["suppress", index, "rule"] }]),
  ];
}

function patternsIn(config: ConfigFile): [string, JsonPath][] {
  const itemsOf = (patterns: string[] | undefined, ...path: JsonPath): [string, JsonPath][] =>
    (patterns ?? []).map((pattern, index) => [pattern, [...path, index]]);
  const scoped = (["overrides", "suppress"] as const).flatMap((key) =>
    (config[key] ?? []).flatMap(({ files }, index) => itemsOf(files, key, index, "files")),
  );
  return [...itemsOf(config.exclude, "exclude"), ...scoped];
}
