import type { WorkflowFile } from "../contract/dialect";
import { isWithin, type JsonPath, type PathStep } from "../syntax/path";
import { asArray, asString, childOf, isObject, type JsonObject, type MaybeJson, valueAt } from "../syntax/value";

/** Every schema that may describe the value at `path`. Alternatives are all kept: the value may be half written. */
export function schemasAt({ workflow }: WorkflowFile, path: JsonPath): JsonObject[] {
  return (workflow.shapes ?? [])
    .filter((each) => isWithin(path, each.path))
    .flatMap(({ path: base, shape }) => schemasBelow(shape.schema, path.slice(base.length)));
}

/** As `schemasAt`, within one schema. */
export function schemasBelow(root: JsonObject, path: JsonPath): JsonObject[] {
  return path.reduce(
    (schemas, step) =>
      expanded(
        root,
        schemas.map((schema) => childSchema(schema, step)),
      ),
    expanded(root, [root]),
  );
}

export function descriptionIn(schemas: readonly JsonObject[]): string | undefined {
  return schemas.map((schema) => asString(schema.description)).find(Boolean);
}

function childSchema(schema: JsonObject, step: PathStep): MaybeJson {
  if (typeof step === "string") return childOf(schema.properties, step) ?? schema.additionalProperties;
  return Array.isArray(schema.items) ? schema.items[step] : schema.items;
}

/** The schemas together with all that they refer to or combine. */
function expanded(root: JsonObject, schemas: readonly MaybeJson[]): JsonObject[] {
  const found = new Set(schemas.filter(isObject));
  for (const schema of found) {
    const reference = asString(schema.$ref)?.split("/").slice(1);
    const parts = [schema.allOf, schema.anyOf, schema.oneOf].flatMap(asArray);
    for (const part of [reference && valueAt(root, reference), schema.then, schema.else, ...parts]) {
      if (isObject(part)) found.add(part);
    }
  }
  return [...found];
}
