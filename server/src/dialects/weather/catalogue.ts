import type { DeclaredNodeType, Options } from "../../contract/options";
import type { WeatherType } from "./specs";
import { INPUT_TYPES } from "./types-input";
import { PROCESSING_TYPES } from "./types-processing";
import { TRADE_TYPES } from "./types-trade";

export const BUILT_IN: ReadonlyMap<string, WeatherType> = new Map(
  [...INPUT_TYPES, ...PROCESSING_TYPES, ...TRADE_TYPES].map((type) => [type.name, type]),
);

/** The built-in types and the user's own, which take the place of any with the same name. */
export function catalogueFor({ nodeTypes }: Options): ReadonlyMap<string, WeatherType> {
  if (!nodeTypes) return BUILT_IN;
  return new Map([
    ...BUILT_IN,
    ...Object.entries(nodeTypes).map(([name, type]) => [name, declare(name, type)] as const),
  ]);
}

function declare(name: string, { inputs, outputs, ...rest }: DeclaredNodeType): WeatherType {
  return {
    ...rest,
    name,
    anyInputs: inputs === undefined,
    anyOutputs: outputs === undefined,
    inputs: (inputs ?? []).map(({ enum: options, ...input }) => ({ ...input, options, numericStrings: true })),
    outputs: outputs ?? [],
  };
}
