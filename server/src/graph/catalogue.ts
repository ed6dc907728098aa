import type { JsonValue } from "../syntax/value";

export type ValueType = "string" | "number" | "integer" | "boolean" | "array" | "object" | "null";

/** What is known about a kind of node, from the format itself, the file or the user. */
export interface NodeType {
  name: string;
  description?: string;
  inputs: readonly InputSpec[];
  outputs: readonly PortSpec[];
  /** Still understood, but not to be suggested. */
  retired?: boolean;
}

export interface PortSpec {
  id: string;
  description?: string;
}

export interface InputSpec extends PortSpec {
  required?: boolean;
  /** Another input, which makes this one needless when an edge feeds it. */
  alternative?: string;
  /** Set when the value is a script. */
  language?: string;
  types?: readonly ValueType[];
  /** The application reads a number from a string, so ranges apply to those too. */
  numericStrings?: boolean;
  options?: readonly JsonValue[];
  min?: number;
  max?: number;
  minLength?: number;
  maxLength?: number;
  default?: JsonValue;
  /** A sentence on what the application does with a value that is not allowed. */
  consequence?: string;
}

/** A `Map` will do. A large catalogue can build its entries on demand. */
export interface Catalogue {
  get(name: string): NodeType | undefined;
  keys(): Iterable<string>;
}
