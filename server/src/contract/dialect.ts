import type { Catalogue, NodeType } from "../graph/catalogue";
import type { Graph, GraphNode, Port } from "../graph/model";
import type { Change } from "../syntax/changes";
import type { JsonDocument } from "../syntax/json/document";
import type { JsonPath, Place } from "../syntax/path";
import type { JsonObject, MaybeJson } from "../syntax/value";
import type { Editing } from "./editing";
import type { Exporting } from "./exporting";
import type { FieldTable } from "./fields";
import type { Mention, Reference, TextCompletions } from "./mentions";
import type { DialectName, Options, RuleLevels, Severity } from "./options";
import type { Fix, Rule } from "./rule";
import type { Shape, SchemaError } from "./shape";

/** A recognised text with its model. Everything past recognition starts from one of these. */
export interface WorkflowFile<W extends Workflow = Workflow> {
  json: JsonDocument;
  dialect: Dialect<W>;
  workflow: W;
  options: Options;
}

/** What a format reads from a file. It may extend this with whatever its own rules need. */
export interface Workflow {
  title?: string;
  /** The main graph first. A runtime payload has none. */
  graphs: readonly Graph[];
  /** The schema that each part of the file must fit. */
  shapes?: readonly { path: JsonPath; shape: Shape }[];
  /** This file's policy for the format-neutral rules. */
  severities?: RuleLevels;
  /** Present when the node types in use should be checked against it. */
  catalogue?: Catalogue;
  /** Sentences for the user that are not findings, such as which checks were skipped. */
  notes?: readonly string[];
}

/** One format. Every method must cope with any JSON at all: half-written files are read too. */
export interface Dialect<W extends Workflow = Workflow> {
  name: DialectName;
  title: string;
  /** Keys of which every such file has at least one. Text with none is never parsed. */
  markers: readonly string[];
  /** Whether a file of this name is of this format, whatever it holds. */
  ownsFileName?(baseName: string): boolean;
  recognise(value: MaybeJson): boolean;
  /** Whether text that is too broken to recognise by its value plainly is of this format. */
  resembles(text: string): boolean;
  /** Its application reads bare `NaN` and `Infinity`. */
  allowsNonFinite?: boolean;
  /** It runs on every keystroke, so leave what only some commands need to the methods below. */
  read(json: JsonDocument, options: Options): W;

  fields: FieldTable<W>;
  /** What conversion to Essential does beyond removing the table's fields. */
  reductions?(file: WorkflowFile<W>): Reduction[];
  toFull?(file: WorkflowFile<W>): Change[];

  rules: readonly Rule<W>[];
  /** Decides what a `node_type` key at this place is. */
  ruleOnNodeType(file: WorkflowFile<W>, key: NodeTypeKey): NodeTypeRuling;
  /** Adjusts how a schema fault is reported. */
  overrideSchemaError?(file: WorkflowFile<W>, error: SchemaError): SchemaErrorOverride | undefined;
  /** Whether it is certain that these two ports cannot be connected. */
  typesClash?(output: Port, input: Port): boolean;
  /** A sentence on why edges cannot reach a node or port with this id. */
  whyUnroutable?(id: string, of: "node" | "port"): string | undefined;
  /** The values that are secret by position. Placeholders among them are passed over. */
  secrets?(file: WorkflowFile<W>): JsonPath[];

  /** Names of nodes and variables inside settings. */
  references?(file: WorkflowFile<W>): Reference[];
  /** Where a node declares the values that references can ask it for. */
  declaredOutputs?(file: WorkflowFile<W>, node: GraphNode): { name: string; at: Place }[];
  /** Node ids written anywhere but in `idAt`, edge ends, parents, references and edge ids. */
  mentions?(file: WorkflowFile<W>): Mention[];
  /** The references that could be typed after `before`, the start of the string at `path`. */
  completeText?(file: WorkflowFile<W>, path: JsonPath, before: string): TextCompletions | undefined;
  /** A complete node of this type, for a snippet. Values that the user must supply are empty strings. */
  newNode?(file: WorkflowFile<W>, type: NodeType): JsonObject;

  /** Keys that the editor's features must know even while the model shows nothing of them, as when they are blank. */
  keys?: {
    /** Of a node: the id of its container. */
    parent?: readonly string[];
    /** In a node: the object that holds its settings by name. */
    settings?: readonly string[];
    /** Of a port: the ids of its own edges. */
    edgeIds?: readonly string[];
    /** The schema admits them only so that a rule can say what is wrong with them. */
    unwanted?: readonly string[];
  };

  /** Values that can be spelt in several ways, and how to put them in the one way that a diff compares. */
  spellings?: { places(file: WorkflowFile<W>): JsonPath[]; normalise: (value: MaybeJson) => MaybeJson };
  /** Where a change of order is a change of meaning. `keysOf` names members whose own keys are ordered. */
  ordered?: { nodes?: boolean; edges?: boolean; keysOf?: readonly string[] };
  editing?: Editing<W>;
  exporting?: Exporting<W>;
}

export interface Reduction {
  at: JsonPath | Place;
  /** With none, `note` tells the user what was left for them to decide. */
  changes: readonly Change[];
  /** Said when the changes are made. */
  note?: string;
  /** A sentence on what would be lost. The changes are then made only with `unsafe`. */
  loss?: string;
}

export interface NodeTypeKey {
  /** Ends in `node_type`. */
  path: JsonPath;
  owner: JsonObject;
}

export type NodeTypeRuling =
  /** Not a field name at all, or not a type. */
  | { kind: "ignore" }
  /** Inside data that belongs to the user or to a node's author. `copies` are renamed with it. */
  | { kind: "data"; copies?: readonly JsonPath[] }
  | {
      kind: "structure";
      /** The names it could be meant as, likeliest first. The default is `node_type_id`, then `visual_type`. */
      names?: readonly string[];
      /** The position leaves no doubt that the first name is right. */
      certain?: boolean;
      /** Keys that make it redundant when they hold the same value. The default is `names`. */
      twins?: readonly string[];
      /** Where it belongs, when a rename in place would be read by nothing. */
      moveTo?: JsonPath;
      severity?: Severity;
    };

export interface SchemaErrorOverride {
  severity?: Severity | "off";
  /** For a fault that the schema's own terms do not explain. */
  message?: string;
  fixes?: () => readonly Fix[];
}
