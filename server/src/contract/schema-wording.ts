import type { JsonPath } from "../syntax/path";
import { describeType, listOf, plural, quote, quoteList, typeOf } from "../text/wording";
import type { SchemaError } from "./shape";

/** `"width"`, or `an entry of "nodes"`. */
export function nameOf(path: JsonPath): string {
  const step = path.at(-1);
  if (step === undefined) return "the file";
  return typeof step === "string" ? quote(step) : `an entry of ${nameOf(path.slice(0, -1))}`;
}

/** A schema error as a sentence. It never holds the value, which could be a secret. */
export function describeSchemaError(error: SchemaError): string {
  const sentence = `${nameOf(error.path)} ${complaint(error)}.`;
  return sentence[0]!.toUpperCase() + sentence.slice(1);
}

function complaint({ keyword, params, value }: SchemaError): string {
  const limit = Number(params.limit);
  switch (value === undefined ? "required" : keyword) {
    case "required":
      return "is missing";
    case "additionalProperties":
      return "is not a known key";
    case "type": {
      const types = ([params.type].flat() as string[]).flatMap((type) => type.split(","));
      return `must be ${listOf(types.map(describeType), "or")}, not ${describeType(typeOf(value))}`;
    }
    case "enum":
      return `must be ${quoteList(params.allowedValues as string[], "or", 20)}`;
    case "const":
      return `must be ${quote(params.allowedValue as string)}`;
    case "minLength":
      return limit === 1 ? "must not be empty" : `must have at least ${plural(limit, "character")}`;
    case "maxLength":
      return `must have at most ${plural(limit, "character")}`;
    case "minItems":
      return `must have at least ${plural(limit, "entry", "entries")}`;
    case "maxItems":
      return `must have at most ${plural(limit, "entry", "entries")}`;
    case "minimum":
      return `must be at least ${limit}`;
    case "maximum":
      return `must be at most ${limit}`;
    case "pattern":
      return `must match ${params.pattern as string}`;
    default:
      return "does not have a form that this format allows";
  }
}
