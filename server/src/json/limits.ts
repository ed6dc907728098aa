import { FlowsiftError } from "./error";

const MAX_MEGABYTES = 64;
export const MAX_SIZE = MAX_MEGABYTES * 1024 * 1024;

/** Far below the depth at which a recursive walk overflows the stack, so values may be walked recursively. */
export const MAX_DEPTH = 512;

export function tooLarge(): FlowsiftError {
  return new FlowsiftError("too-large", `The file is larger than the limit of ${MAX_MEGABYTES} MB.`);
}

export function tooDeep(): FlowsiftError {
  return new FlowsiftError("too-deep", `The file's nesting is deeper than the limit of ${MAX_DEPTH} levels.`);
}
