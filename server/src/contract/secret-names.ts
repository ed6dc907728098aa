import { type JsonPath, parentOf } from "../syntax/path";
import { asObject, asString, forEachString } from "../syntax/value";
import type { WorkflowFile } from "./dialect";
import { allNodes } from "./scope";

const SECRET_NAME =
  /(?:password|passphrase|api[_ -]?(?:key|token|secret)|client[_-]?secret|(?:secret|private)[_-]?key|(?:access|auth|bot|hf)[_-]?token)(?:_comfy_org)?$/i;

/** Node authors name their own settings, so only names that can mean nothing else count: not a bare `token` or `key`. */
export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name.slice(-30));
}

/** The strings, at any depth of any node's settings, whose name says that they are secret. */
export function secretsByName(file: WorkflowFile): JsonPath[] {
  const paths: JsonPath[] = [];
  const settings = allNodes(file).flatMap((node) => node.settings);
  for (const { name, value, path, copies = [] } of settings) {
    forEachString(value, path, (_, at) => {
      if (at === path && isSecretName(name)) paths.push(path, ...copies);
      else if (at !== path && isSecretAt(file, at)) paths.push(at);
    });
  }
  return paths;
}

/** Headers and parameters are often rows of a name and a value. */
function isSecretAt({ document }: WorkflowFile, path: JsonPath): boolean {
  if (path.at(-1) !== "value") return isSecretName(String(path.at(-1)));
  const row = asObject(document.valueAt(parentOf(path)));
  const name = asString(row.key ?? row.name) ?? "";
  return isSecretName(name) || /^(?:proxy-)?authorization$/i.test(name);
}
