import type { JsonPath, PathStep } from "../json/path";
import { childOf, type JsonObject, type MaybeJson } from "../json/value";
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

export interface ShapeFault {
  /** The JSON Schema keyword that failed. */
  keyword: string;
  params: JsonObject;
  /** The value at fault. For `required` and `additionalProperties`, the member in question. */
  path: JsonPath;
  value: MaybeJson;
}

/** Errors that only sum up others. */
const SUMMARIES = new Set(["if", "propertyNames"]);
const ALTERNATIVES = /\/(?:anyOf|oneOf)\/\d+\//;

/** The faults of `value`, which sits at `base`: one for each place. */
export function faultsOf({ validate }: Shape, value: MaybeJson, base: JsonPath = []): ShapeFault[] {
  if (validate(value)) return [];
  const faults = new Map<string, ShapeFault>();
  for (const { keyword, instancePath, schemaPath, params } of validate.errors ?? []) {
    if (SUMMARIES.has(keyword) || ALTERNATIVES.test(schemaPath)) continue;
    const member = (params.missingProperty ?? params.additionalProperty) as string | undefined;
    const place = member === undefined ? instancePath : `${instancePath}/${member}`;
    if (faults.has(place)) continue;
    const path: PathStep[] = [...base];
    let found = value;
    const steps = instancePath.split("/").slice(1);
    const keys = steps.map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
    for (const key of member === undefined ? keys : [...keys, member]) {
      path.push(Array.isArray(found) ? Number(key) : key);
      found = childOf(found, path.at(-1)!);
    }
    faults.set(place, { keyword, params, path, value: found });
  }
  validate.errors = null;
  return [...faults.values()];
}

const faultsByFile = new WeakMap<WorkflowFile, ShapeFault[]>();

/** Two rules share the faults, so each file is validated once. */
export function shapeFaults(file: WorkflowFile): ShapeFault[] {
  let faults = faultsByFile.get(file);
  if (!faults) {
    const { shapes = [] } = file.workflow;
    faults = shapes.flatMap(({ path, shape }) => faultsOf(shape, file.json.valueAt(path), path));
    faultsByFile.set(file, faults);
  }
  return faults;
}
