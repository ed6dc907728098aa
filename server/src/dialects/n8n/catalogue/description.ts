import { asArray, asNumber, asObject, asString, type JsonObject, type MaybeJson } from "../../../syntax/value";
import { type DeclaredPort, MAIN } from "../handles";
import { versionsOf } from "./dump";
import { Level } from "./level";
import type { NodeTypes } from "./node-types";

/** What a catalogue says of one node. */
export interface Description {
  summary?: string;
  /** Absent where they are computed from the settings. */
  inputs?: readonly DeclaredPort[];
  outputs?: readonly DeclaredPort[];
  parameters: Level;
}

/** Nothing if the catalogue lacks the type, or the node's version of it. */
export function describe(types: NodeTypes, type: string, raw: JsonObject): Description | undefined {
  const { entries = [], isMadeTool = false } = types.entriesOf(type) ?? {};
  const version = asNumber(raw.typeVersion) ?? types.newestVersionOf(type) ?? 0;
  const entry = entries.find((each) => versionsOf(each).includes(version));
  // A human-in-the-loop tool has properties of its own, which the entry of the type that it is made from lacks.
  if (!entry || (isMadeTool && type.endsWith("HitlTool"))) return undefined;
  return {
    summary: asString(entry.description),
    inputs: isMadeTool ? [] : declaredPorts(entry.inputs, []),
    outputs: isMadeTool ? [{ type: "ai_tool" }] : declaredPorts(entry.outputs, entry.outputNames),
    parameters: new Level(entry.properties, asObject(raw.parameters), { version, isTool: type.endsWith("Tool") }),
  };
}

function declaredPorts(ports: MaybeJson, names: MaybeJson): DeclaredPort[] | undefined {
  if (!Array.isArray(ports)) return undefined;
  return ports.map((port, index) => {
    const { type = port, required, maxConnections } = asObject(port);
    return {
      type: asString(type) ?? MAIN,
      name: asString(asArray(names)[index]),
      isRequired: required === true && type !== MAIN,
      takesOne: maxConnections === 1 && type !== MAIN,
    };
  });
}
