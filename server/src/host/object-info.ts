import { constants } from "node:buffer";
import { parseJson } from "../syntax";
import { FlowsiftError } from "../syntax/error";
import { isObject, type JsonObject } from "../syntax/value";
import { readText, stampOf } from "./files";

/** Holds the dumps of ComfyUI's `/object_info`, which can reach 100 MB, and reads each only when it is needed. */
export class ObjectInfoCache {
  private readonly dumps = new Map<string, { stamp: string | undefined; dump: JsonObject }>();

  loader(path: string): () => JsonObject {
    return () => {
      try {
        return this.load(path);
      } catch (error) {
        if (!(error instanceof FlowsiftError)) throw error;
        throw new FlowsiftError("configuration", `The object_info dump ${path}: ${error.message}`);
      }
    };
  }

  private load(path: string): JsonObject {
    const stamp = stampOf(path);
    const cached = this.dumps.get(path);
    if (cached && cached.stamp === stamp) return cached.dump;
    const { value, errors } = parseJson(readText(path, constants.MAX_STRING_LENGTH));
    if (errors[0]) throw new FlowsiftError("configuration", `It is not valid JSON. ${errors[0].message}`);
    if (!isObject(value) || !Object.values(value).some((entry) => isObject(entry) && "input" in entry)) {
      throw new FlowsiftError(
        "configuration",
        "It holds no node classes. Save what your ComfyUI server answers at /object_info.",
      );
    }
    this.dumps.set(path, { stamp, dump: value });
    return value;
  }
}
