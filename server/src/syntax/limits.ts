import { FlowsiftError } from "./error";

const MEGABYTE = 1024 * 1024;
export const MAX_SIZE = 64 * MEGABYTE;

/** Far below the depth at which a recursive walk overflows the stack, so values may be walked recursively. */
export const MAX_DEPTH = 512;

/** A workflow of the largest size has about half as many. Empty objects could otherwise fill a 512 MB heap. */
export const MAX_VALUES = 5_000_000;

/** YAML takes more memory for each value. Dify imports at most 10 MB, and FlowDrop stores at most 8. */
export const MAX_YAML_SIZE = 16 * MEGABYTE;
export const MAX_YAML_VALUES = 1_000_000;

export function tooManyValues(limit = MAX_VALUES): FlowsiftError {
  return new FlowsiftError("too-large", `The file has more values than the limit of ${limit / 1e6} million.`);
}

export function tooLarge(limit = MAX_SIZE): FlowsiftError {
  return new FlowsiftError("too-large", `The file is larger than the limit of ${Math.round(limit / MEGABYTE)} MB.`);
}

export function tooDeep(): FlowsiftError {
  return new FlowsiftError("too-deep", `The file's nesting is deeper than the limit of ${MAX_DEPTH} levels.`);
}
