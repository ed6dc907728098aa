import type { ParseError } from "../syntax/document";
import type { WorkflowFile } from "./dialect";

/** The first thing that would stop the file's application from parsing it. Later errors tend to follow from it. */
export function firstSyntaxError({ document, workflow }: WorkflowFile): ParseError | undefined {
  const nonFinite = workflow.allowsNonFinite ? undefined : document.nonFinite[0];
  if (document.errors[0] || !nonFinite) return document.errors[0];
  return { ...nonFinite, message: "JSON has no NaN or Infinity. Write a number or null." };
}
