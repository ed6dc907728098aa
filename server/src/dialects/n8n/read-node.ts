import { asId } from "../../contract/ids";
import type { NodeType } from "../../graph/catalogue";
import type { Point, Setting } from "../../graph/model";
import { below, type JsonPath } from "../../syntax/path";
import { asArray, asNumber, asObject, asString, type JsonObject, type MaybeJson } from "../../syntax/value";
import { describe } from "./catalogue/description";
import type { NodeTypes } from "./catalogue/node-types";
import { describedSettings } from "./catalogue/settings";
import type { N8nNode } from "./model";
import { ERROR_OUTPUT, portsOf } from "./ports";
import { findTexts } from "./references/texts";
import { shortNameOf, STICKY_NOTE } from "./type-names";
import { isExpression, isLocator } from "./values";

const STEP_SIZE = { width: 100, height: 100 };
const NO_PORTS = { inputs: [], outputs: [], knownInputs: true, knownOutputs: true };

export function readNode(raw: JsonObject, path: JsonPath, types: NodeTypes | undefined): N8nNode | undefined {
  const [name, type, uid] = [asString(raw.name), asString(raw.type), asString(raw.id)];
  if (!name) return undefined;
  const parametersPath = below(path, "parameters");
  const isNote = type === STICKY_NOTE;
  const description = types && type && !isNote ? describe(types, type, raw) : undefined;
  const settings = plainSettings(asObject(raw.parameters), parametersPath);
  const described = description && describedSettings(description.parameters, settings, raw.disabled !== true);
  const { inputs, outputs, knownInputs, knownOutputs } = isNote ? NO_PORTS : portsOf(type ?? "", raw, description);
  const wires = inputs.filter(({ spec }) => spec).map(({ spec }) => spec!);
  const definition: NodeType | undefined =
    description || wires.length > 0
      ? {
          name: type!,
          description: description?.summary,
          inputs: [...(described?.specs ?? []), ...wires],
          outputs: [{ id: ERROR_OUTPUT, description: "The items that failed. Connecting it turns it on." }],
        }
      : undefined;
  return {
    id: name,
    idAt: { path: below(path, "name") },
    uid: uid ? { value: uid, path: below(path, "id") } : undefined,
    path,
    role: isNote ? "note" : "step",
    type: type || undefined,
    typePath: below(path, "type"),
    shortType: type && shortNameOf(type),
    title: name,
    position: pointOf(raw.position),
    positionPath: below(path, "position"),
    size: STEP_SIZE,
    inputs,
    outputs,
    knownInputs,
    knownOutputs,
    settings: described?.settings ?? settings,
    settingsPaths: [parametersPath],
    definition,
    raw,
    texts: isNote ? [] : findTexts({ path, type }, raw.parameters),
    description,
  };
}

function plainSettings(parameters: JsonObject, path: JsonPath): Setting[] {
  return Object.keys(parameters).map((name) => {
    const value = parameters[name];
    const gist = isLocator(value) ? () => asId(value.value) : undefined;
    return { name, path: below(path, name), value, opaque: isExpression(value), gist };
  });
}

function pointOf(position: MaybeJson): Point | undefined {
  const [x, y] = [asNumber(asArray(position)[0]), asNumber(asArray(position)[1])];
  return x === undefined || y === undefined ? undefined : { x, y };
}
