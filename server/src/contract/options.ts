import type { JsonObject, JsonValue } from "../syntax/value";

export const SEVERITIES = ["error", "warning", "info", "hint"] as const;
export type Severity = (typeof SEVERITIES)[number];
export type RuleLevels = Readonly<Record<string, Severity | "off" | undefined>>;

/** A Weather node type of the user's own. */
export interface DeclaredNodeType {
  description?: string;
  collection?: string;
  inputs?: readonly {
    id: string;
    description?: string;
    required?: boolean;
    secret?: boolean;
    enum?: readonly JsonValue[];
    min?: number;
    max?: number;
    default?: JsonValue;
  }[];
  outputs?: readonly { id: string; description?: string }[];
}

/** Findings that are known and accepted. */
export interface Suppression {
  rule: string;
  /** Only those in the node with this id, or on its edges. */
  node?: string | number;
}

/** How many findings of a rule a node had when the baseline was written. With no `node`, those outside any. */
export interface BaselineEntry {
  rule: string;
  node?: string;
  count: number;
}

/** The other files in a file's folder. The same object is given until one that was asked for changes. */
export interface Siblings {
  names(): readonly string[];
  /** Nothing if the file cannot be read. */
  read(name: string): string | undefined;
}

/** Everything that decides how a text is read, checked and converted. */
export interface Options<Name extends string = string> {
  /** Settles the syntax, and can name the format: `*.wt` is always Weather. `*.jsonc` may have trailing commas. */
  fileName?: string;
  /** Skips recognition. */
  dialect?: Name;
  rules?: RuleLevels;
  suppress?: readonly Suppression[];
  /** Gives this file's old findings, which are not reported. Unlike a suppression, it changes no fix or edit. */
  baseline?: () => readonly BaselineEntry[];
  weatherEdition?: "classic" | "lean";
  /** Weather node types beyond the built-in ones, by name. */
  nodeTypes?: Readonly<Record<string, DeclaredNodeType>>;
  /** Parsed dumps of a server's node types, or functions that give them when they are needed. */
  catalogues?: readonly (JsonValue | (() => JsonValue))[];
  /** The files beside this one, among which FlowDrop's Drupal configuration keeps its node types and triggers. */
  siblings?: Siblings;
  /** What messages call the place where the user names a dump, such as `--catalogue`. */
  catalogueControl?: string;
  /** ComfyUI's parsed `/object_info`, or a function that gives it when a file first needs it. */
  objectInfo?: JsonObject | (() => JsonObject);
  /** Conversion also drops the keys that Weather does not define. */
  dropUnknown?: boolean;
  /** What conversion does with a Weather port marked `isDeleted: true`. */
  deletedPorts?: "keep" | "remove";
  /** Also makes the fixes and reductions that can lose something. */
  unsafe?: boolean;
}
