import { constants } from "node:buffer";
import { DIALECTS } from "../dialects/registry";
import { parseJson } from "../syntax";
import { FlowsiftError } from "../syntax/error";
import type { JsonValue } from "../syntax/value";
import { listOf } from "../text/wording";
import { readText, stampOf } from "./files";

/** Holds the users' dumps of node types, which can reach 100 MB, and reads each only when it is needed. */
export class CatalogueCache {
  private readonly dumps = new Map<string, { stamp: string | undefined; dump: JsonValue }>();

  /** With `dialect`, the dump must be that format's. */
  loader(path: string, dialect?: string): () => JsonValue {
    return () => {
      try {
        return requireCatalogue(this.load(path), dialect);
      } catch (error) {
        if (!(error instanceof FlowsiftError)) throw error;
        throw new FlowsiftError(
          "configuration",
          `The ${dialect ? "object_info dump" : "catalogue"} ${path}: ${error.message}`,
        );
      }
    };
  }

  private load(path: string): JsonValue {
    const stamp = stampOf(path);
    const cached = this.dumps.get(path);
    if (cached && cached.stamp === stamp) return cached.dump;
    const { value = null, errors } = parseJson(readText(path, constants.MAX_STRING_LENGTH));
    if (errors[0]) throw new FlowsiftError("configuration", `It is not valid JSON. ${errors[0].message}`);
    this.dumps.set(path, { stamp, dump: value });
    return value;
  }
}

function requireCatalogue(dump: JsonValue, dialect: string | undefined): JsonValue {
  const candidates = DIALECTS.filter(({ name, catalogueForm }) => catalogueForm && name === (dialect ?? name));
  if (candidates.some(({ catalogueForm }) => catalogueForm!.recognise(dump))) return dump;
  const sources = candidates.map(
    ({ title, catalogueForm }) => `your ${title} server answers at ${catalogueForm!.route}`,
  );
  throw new FlowsiftError("configuration", `It holds no node classes. Save what ${listOf(sources, "or")}.`);
}
