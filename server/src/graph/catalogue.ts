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
  /** A `built-in` table may be stale, so it gives no error. What the `file` says does not show that the type exists. */
  origin?: "built-in" | "file";
}

export interface PortSpec {
  id: string;
  description?: string;
}

export interface InputSpec extends PortSpec {
  required?: boolean;
  /** The run certainly fails unless it is supplied and allowed, whatever the format's policy for other inputs. */
  isEnforced?: boolean;
  /** It is a choice, such as of a file, that a new node may have nothing for. */
  needsChoice?: boolean;
  /** Only an edge can supply it. */
  needsEdge?: boolean;
  /** The types of output that an edge may bring to it, where that is certain. */
  accepts?: readonly string[];
  /** A credential, key, upload or the like, which a template leaves empty for its user. */
  isLeftToUser?: boolean;
  /** Another input, which makes this one needless when an edge feeds it. */
  alternative?: string;
  /** Set when the value is a script. */
  language?: string;
  types?: readonly ValueType[];
  /** The type that its editor writes, where the application takes others too. */
  editedAs?: ValueType;
  /** The application reads a number from a string, so ranges apply to those too. */
  numericStrings?: boolean;
  options?: readonly JsonValue[];
  /** There may be more `options` than are known, so only a slip for one of them is wrong. */
  hasMoreOptions?: boolean;
  /** The value is a list, of which each item must be one of the `options`. */
  takesSeveral?: boolean;
  /** The application runs on with a value that is not allowed, so that is at most a warning. */
  isAdvisory?: boolean;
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
  /** For one that lists only some packages: whether it would have this type, if there were one. */
  covers?(name: string): boolean;
  /** The types that could be meant, where a package's name would make all of its types look alike. */
  similarTo?(name: string): string[];
  /** Set on a built-in table: the application and version that it was made from. */
  builtInFor?: string;
  /** The application has other types too, so only a slip for one of these is wrong. */
  isPartial?: boolean;
}
