import type { WorkflowFile } from "../../contract/dialect";
import { type JsonPath, samePath } from "../../syntax/path";
import { asObject, childOf } from "../../syntax/value";
import { descriptionIn, schemasAt } from "../schema";
import { nodeAround } from "../selection";
import type { Candidate } from "./candidate";

/** The Essential keys that the object at `container` lacks. `current` is the key being rewritten. */
export function keysFor(file: WorkflowFile, container: JsonPath, current: string | undefined): Candidate[] {
  const object = file.document.valueAt(container);
  const isWanted = (key: string): boolean => {
    if (key !== current && childOf(object, key) !== undefined) return false;
    const kind = file.dialect.fields.fieldAt(file, [...container, key])?.kind;
    return kind !== "frontend" && kind !== "redundant";
  };
  const described = [...inputNames(file, container), ...schemaKeys(file, container), ...tableKeys(file, container)];
  return described
    .filter(([key]) => isWanted(key))
    .map(([value, description]) => ({ kind: "key", value, description }));
}

type Described = [key: string, description: string | undefined];

function inputNames(file: WorkflowFile, container: JsonPath): Described[] {
  const node = nodeAround(file, container)?.node;
  if (!node?.definition) return [];
  const holdsSettings = node.settingsPaths?.some((path) => samePath(path, container));
  return holdsSettings ? node.definition.inputs.map(({ id, description }) => [id, description]) : [];
}

function schemaKeys(file: WorkflowFile, container: JsonPath): Described[] {
  const keys = schemasAt(file, container).flatMap((schema) => Object.keys(asObject(schema.properties)));
  return keys.map((key) => [key, descriptionIn(schemasAt(file, [...container, key]))]);
}

function tableKeys(file: WorkflowFile, container: JsonPath): Described[] {
  const { fields } = file.dialect;
  return fields.rows.flatMap((row): Described[] => {
    const key = row.at.split(".").at(-1)!;
    const isHere = row.kind === "essential" && /^\w+$/.test(key) && fields.fieldAt(file, [...container, key]) === row;
    return isHere ? [[key, row.why]] : [];
  });
}
