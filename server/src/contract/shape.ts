import { changedEntries } from "../syntax/changed-values";
import type { JsonPath, PathStep } from "../syntax/path";
import { childOf, type JsonObject, type MaybeJson } from "../syntax/value";
import { oncePer } from "../util/once";
import type { WorkflowFile } from "./dialect";

/** A JSON Schema with its compiled validator: `import shape from "../schemas/x.schema.json?shape"`. */
export interface Shape {
  schema: JsonObject;
  validate: ((value: unknown) => boolean) & { errors?: ValidatorError[] | null };
}

interface ValidatorError {
  keyword: string;
  instancePath: string;
  schemaPath: string;
  params: JsonObject;
}

export interface SchemaError {
  /** The JSON Schema keyword that failed. */
  keyword: string;
  params: JsonObject;
  /** The wrong value. For `required` and `additionalProperties`, the member in question. */
  path: JsonPath;
  value: MaybeJson;
}

/** Errors that only sum up others. */
const SUMMARIES = new Set(["if", "propertyNames"]);
const ALTERNATIVES = /\/(?:anyOf|oneOf)\/\d+\//;

/** The errors of `value`, which sits at `base`: one for each place. */
export function schemaErrorsOf({ validate }: Shape, value: MaybeJson, base: JsonPath = []): SchemaError[] {
  if (validate(value)) return [];
  const errors = new Map<string, SchemaError>();
  for (const { keyword, instancePath, schemaPath, params } of validate.errors ?? []) {
    if (SUMMARIES.has(keyword) || ALTERNATIVES.test(schemaPath)) continue;
    const member = (params.missingProperty ?? params.additionalProperty) as string | undefined;
    const place = member === undefined ? instancePath : `${instancePath}/${member}`;
    if (errors.has(place)) continue;
    const path: PathStep[] = [...base];
    let found = value;
    const steps = instancePath.split("/").slice(1);
    const keys = steps.map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
    for (const key of member === undefined ? keys : [...keys, member]) {
      path.push(Array.isArray(found) ? Number(key) : key);
      found = childOf(found, path.at(-1)!);
    }
    errors.set(place, { keyword, params, path, value: found });
  }
  validate.errors = null;
  return [...errors.values()];
}

/** Several rules share the errors, so each file is validated once. After an edit, the nodes that changed are enough. */
export const schemaErrors = oncePer(({ document, cache, workflow: { shapes = [] } }: WorkflowFile) =>
  shapes.flatMap(({ path, shape }) => {
    const value = document.valueAt(path);
    const part = changedEntries(cache.fitted.get(shape), value);
    const errors = part !== undefined && shape.validate(part) ? [] : schemaErrorsOf(shape, value, path);
    if (errors.length === 0) cache.fitted.set(shape, value);
    return errors;
  }),
);
