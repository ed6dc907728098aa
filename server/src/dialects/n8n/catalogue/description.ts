import { asArray, asNumber, asObject, asString, type JsonObject, type MaybeJson } from "../../../syntax/value";
import { MAIN } from "../handles";
import { Level } from "./display";
import type { NodeTypes } from "./node-types";

export interface DeclaredPort {
  type: string;
  name?: string;
  isError?: boolean;
  isRequired?: boolean;
  takesOne?: boolean;
}

/** What a catalogue says of one node. */
export interface Description {
  summary?: string;
  /** Absent where they are computed from the settings. */
  inputs?: readonly DeclaredPort[];
  outputs?: readonly DeclaredPort[];
  parameters: Level;
}

export function versionsOf({ version }: JsonObject): number[] {
  return [version].flat().filter((each) => typeof each === "number");
}

/** Nothing if the catalogue lacks the type, or the node's version of it. */
export function describe(types: NodeTypes, type: string, raw: JsonObject): Description | undefined {
  const { entries = [], isMadeTool = false } = types.entriesOf(type) ?? {};
  const version = asNumber(raw.typeVersion) ?? types.newestVersionOf(type) ?? 0;
  const entry = entries.find((each) => versionsOf(each).includes(version));
  // A tool that asks a person first has other properties than the type that it is made from.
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
