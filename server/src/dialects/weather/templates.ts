// New nodes and ports, as the editor makes them. Values that the user must supply are empty strings.
import type { NewNode } from "../../contract/graph-writer";
import type { PortSpec } from "../../graph/catalogue";
import type { JsonObject } from "../../syntax/value";
import type { WeatherInput, WeatherType } from "./specs";

function titleOf(id: string): string {
  return id.charAt(0).toUpperCase() + id.slice(1).replaceAll("_", " ");
}

export function newInput({ id, control = "text", required = false, default: value = "" }: WeatherInput): JsonObject {
  return { id, title: titleOf(id), type: control, inputType: control, required, value };
}

export function newOutput({ id }: PortSpec): JsonObject {
  return { id, title: titleOf(id), type: "object" };
}

export function newNode({ id, position }: NewNode, type: WeatherType): JsonObject {
  const { name, description = "", collection = "compute", inputs, outputs } = type;
  return {
    id,
    type: name,
    version: "latest",
    position: { ...position },
    data: {
      title: titleOf(name.replace(/_node$/, "")),
      description,
      collection,
      inputs: inputs.filter((input) => input.required).map(newInput),
      outputs: outputs.map(newOutput),
    },
  };
}
