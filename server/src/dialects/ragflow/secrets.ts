import { isSecretName } from "../../contract/secret-names";
import { isPlaceholder } from "../../secrets/key-shapes";
import type { JsonPath } from "../../syntax/path";
import { asObject, forEachString } from "../../syntax/value";
import type { RagflowFile } from "./model";

/** Names too plain to count in other formats: a webhook's credentials, TuShare's token and an HTTP header. */
const OWN_NAMES = new Set(["secret", "token", "token_value", "authorization"]);

/** Invoke keeps its headers as JSON in a string. */
const HEADER = /"([\w-]{1,60})"\s{0,20}:\s{0,20}"([^"]{1,4000})"/g;

/** A script's argument called `token` holds a reference to the secret, with no braces to tell it by. */
const BARE_REFERENCE = /^(?:(?:sys|env)\.[\w.]{1,300}|(?:begin|\w{1,40}:\w{1,260})@[\w.-]{1,300})$/;

export function secrets({ workflow: { allSettings, layout } }: RagflowFile): JsonPath[] {
  const paths: JsonPath[] = [];
  const visit = (text: string, path: JsonPath): void => {
    const key = path.at(-1);
    if (key === "headers" ? hasSecretHeader(text) : typeof key === "string" && isSecret(key, text)) paths.push(path);
  };
  for (const { values, path } of allSettings) forEachString(values, path, visit);
  forEachString(layout.dsl.globals, [...layout.path, "globals"], visit);
  for (const [name, variable] of Object.entries(asObject(layout.dsl.variables))) {
    const { value } = asObject(variable);
    if (typeof value === "string" && isSecret(name, value)) paths.push([...layout.path, "variables", name, "value"]);
  }
  return paths;
}

function isSecret(name: string, value: string): boolean {
  const isNamedSo = isSecretName(name) || OWN_NAMES.has(name.toLowerCase().replace(/^env\./, ""));
  return isNamedSo && !BARE_REFERENCE.test(value);
}

function hasSecretHeader(headers: string): boolean {
  return [...headers.matchAll(HEADER)].some(
    ([, name = "", value = ""]) => isSecret(name, value) && !isPlaceholder(value),
  );
}
