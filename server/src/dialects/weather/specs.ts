// The vocabulary of Weather's node catalogue.
import type { InputSpec, NodeType, PortSpec } from "../../graph/catalogue";

export interface WeatherInput extends InputSpec {
  secret?: boolean;
  /** The editor's control, when it is not plain text. */
  control?: string;
}

export interface WeatherOutput extends PortSpec {
  /** What it always holds. Absent when that is up to a script or a model. */
  carries?: "vault" | "credentials" | "data";
}

export interface WeatherType extends NodeType {
  collection?: string;
  inputs: readonly WeatherInput[];
  outputs: readonly WeatherOutput[];
  /** A type of the user's that leaves its ports undeclared may have any. */
  anyInputs?: boolean;
  anyOutputs?: boolean;
  /** Ports that it once had. */
  retiredInputs?: ReadonlyMap<string, Retirement>;
  retiredOutputs?: ReadonlyMap<string, Retirement>;
  /** For a retired type. */
  retirement?: Retirement;
}

export interface Retirement {
  /** Present when changing the name is all that it takes. */
  renameTo?: string;
  /** A sentence on what to do. */
  advice: string;
}

export const REJECTS = "The engine rejects any other.";
const CLAMPS = "The engine uses the nearest limit instead.";
export const DEFAULTS = "The engine silently uses the default instead.";

type More = Omit<WeatherInput, "id">;

export const required = (id: string, more: More = {}): WeatherInput => ({ id, required: true, ...more });
export const optional = (...ids: string[]): WeatherInput[] => ids.map((id) => ({ id }));

export function choice(id: string, options: readonly string[], more: More = {}): WeatherInput {
  return { id, options, control: "select", ...more };
}

export function number(id: string, more: More = {}): WeatherInput {
  return { id, types: ["number"], numericStrings: true, control: "number", ...more };
}

export function range(id: string, min: number, max: number, fallback: number): WeatherInput {
  return number(id, { min, max, default: fallback, consequence: CLAMPS });
}

export function secret(id: string, more: More = {}): WeatherInput {
  return { id, secret: true, control: "password", ...more };
}

export function renamed(renameTo: string): Retirement {
  return { renameTo, advice: `It is now called "${renameTo}".` };
}

export function retired(ports: Record<string, Retirement>): ReadonlyMap<string, Retirement> {
  return new Map(Object.entries(ports));
}
