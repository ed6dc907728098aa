import { FlowsiftError } from "./error";

const MEGABYTE = 1024 * 1024;
export const MAX_SIZE = 64 * MEGABYTE;

/** Far below the depth at which a recursive walk overflows the stack, so values may be walked recursively. */
export const MAX_DEPTH = 512;

/** A workflow of the largest size has about half as many. Empty objects could otherwise fill a 512 MB heap. */
export const MAX_VALUES = 5_000_000;

export function tooManyValues(): FlowsiftError {
  return new FlowsiftError("too-large", `The file has more values than the limit of ${MAX_VALUES / 1e6} million.`);
}

export function tooLarge(limit = MAX_SIZE): FlowsiftError {
  return new FlowsiftError("too-large", `The file is larger than the limit of ${Math.round(limit / MEGABYTE)} MB.`);
}

export function tooDeep(): FlowsiftError {
  return new FlowsiftError("too-deep", `The file's nesting is deeper than the limit of ${MAX_DEPTH} levels.`);
}
