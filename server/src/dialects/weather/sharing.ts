// A flow's secrets, what a run leaves in it, and what its next owner must supply.
import { credentialInputs, typeNeed } from "../../contract/common-needs";
import type { WorkflowFile } from "../../contract/dialect";
import type { Need } from "../../contract/needs";
import type { Options } from "../../contract/options";
import { allNodes } from "../../contract/scope";
import type { Trace } from "../../contract/traces";
import { isSecretName } from "../../secrets/names";
import type { JsonPath } from "../../syntax/path";
import { asArray, asObject, asString, forEachString, mapObjects } from "../../syntax/value";
import { BUILT_IN, catalogueFor } from "./catalogue";

const COPIES_OF_VALUE = [["value"], ["_actualValue"], ["valueDiff", "oldValue"], ["valueDiff", "newValue"]];

function secretIdsIn(options: Options): Set<string> {
  const specs = [...catalogueFor(options).values()].flatMap(({ inputs }) => inputs);
  return new Set(specs.filter(({ secret }) => secret).map(({ id }) => id.toLowerCase()));
}

/** Anywhere but on a feed listener, a "token" is a coin. */
function isSecretInput(secretIds: ReadonlySet<string>, id: string, nodeType?: unknown): boolean {
  const name = id.toLowerCase();
  return secretIds.has(name) && (name !== "token" || nodeType === "rss_listener_node");
}

/** Read from the file and not the model, which leaves out nodes and ports that have no id. */
export function secrets({ document, options }: WorkflowFile): JsonPath[] {
  const secretIds = secretIdsIn(options);
  const paths: JsonPath[] = [];
  asArray(asObject(document.value).nodes).forEach((node, nodeIndex) => {
    asArray(asObject(asObject(node).data).inputs).forEach((input, index) => {
      const { id, type, inputType, value } = asObject(input);
      if (id === "parameters") {
        mapObjects(value, ["nodes", nodeIndex, "data", "inputs", index, "value"], (parameter, path) => {
          if (isSecretInput(secretIds, asString(parameter.name) ?? "")) paths.push([...path, "value"]);
        });
      }
      const isNamed = isSecretInput(secretIds, asString(id) ?? "", asObject(node).type);
      if (!isNamed && type !== "password" && inputType !== "password") return;
      for (const steps of COPIES_OF_VALUE) {
        const path = ["nodes", nodeIndex, "data", "inputs", index, ...steps];
        paths.push(path);
        forEachString(document.valueAt(path), path, (_, at) => at.at(-1) !== "mode" && paths.push(at));
      }
    });
  });
  return paths;
}

export function traces({ document }: WorkflowFile): Trace[] {
  return mapObjects(asObject(document.value).nodes, ["nodes"], (_, path) =>
    ["signals", "executionInfo"].map((key): Trace => ({ path: [...path, "data", key], kind: "run-state" })),
  ).flat();
}

export function needs(file: WorkflowFile): Need[] {
  const foreign = allNodes(file).filter(({ type }) => !BUILT_IN.has(type ?? ""));
  const secretIds = secretIdsIn(file.options);
  return [
    ...foreign.flatMap((node) => typeNeed(node)),
    ...credentialInputs(
      file,
      ({ name }, { type }) => isSecretInput(secretIds, name, type) || isSecretName(name) || name === "vault_address",
    ),
  ];
}
