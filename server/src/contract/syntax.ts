import type { ParseError } from "../syntax/json/parse-tolerant";
import type { WorkflowFile } from "./dialect";

/** The first thing that would stop the file's application from parsing it. Later errors tend to be its echoes. */
export function firstSyntaxError({ json, dialect }: WorkflowFile): ParseError | undefined {
  const nonFinite = dialect.allowsNonFinite ? undefined : json.nonFinite[0];
  if (json.errors[0] || !nonFinite) return json.errors[0];
  return { ...nonFinite, message: "JSON has no NaN or Infinity. Write a number or null." };
}
