// The secrets that are known by their place in the file.
import { namedSecret } from "../../../secrets/named-values";
import { type SecretName, secretName } from "../../../secrets/names";
import { below, type JsonPath } from "../../../syntax/path";
import { asArray, asObject, asString } from "../../../syntax/value";
import type { DifyFile } from "../model";
import { entriesIn, type Entry } from "./entries";

export function secrets(file: DifyFile): JsonPath[] {
  const holdsSecret = ([name, path]: Candidate): boolean => {
    const value = file.document.valueAt(path);
    const found = name && typeof value === "string" ? namedSecret(name, value, "quoted") : undefined;
    return found !== undefined && !found.isDoubtful;
  };
  return entriesIn(file).flatMap((entry) =>
    entry.object.value_type === "secret"
      ? [below(entry.path, "value")]
      : candidatesIn(entry)
          .filter(holdsSecret)
          .map(([, path]) => path),
  );
}

/** A value whose name is not its key, with what that name says of it. */
type Candidate = readonly [SecretName | undefined, JsonPath];

function candidatesIn({ object, path }: Entry): Candidate[] {
  const { name, variable, type, paramSchemas } = object;
  if ("default" in object) return [[secretName(asString(variable) ?? ""), below(path, "default")]];
  // A parameter of a tool is wrapped as `{type, value}`.
  if ("value" in object) return [[secretName(asString(name ?? (type && path.at(-1))) ?? ""), below(path, "value")]];
  return asArray(paramSchemas).flatMap((schema) => {
    const { name: parameter, type: input } = asObject(schema);
    if (input !== "secret-input" || typeof parameter !== "string") return [];
    return ["tool_parameters", "tool_configurations"].flatMap((key) => {
      const at = [...path, key, parameter];
      return [at, below(at, "value")].map((each): Candidate => [{ kind: "key", isPlain: true }, each]);
    });
  });
}
