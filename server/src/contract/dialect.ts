import type { Catalogue } from "../graph/catalogue";
import type { Graph, GraphNode } from "../graph/model";
import type { ReaderName, YamlKeys } from "../syntax";
import type { Change } from "../syntax/changes";
import type { SourceDocument } from "../syntax/document";
import type { JsonPath, Place } from "../syntax/path";
import type { JsonObject, MaybeJson } from "../syntax/value";
import type { AnalysisCache } from "./analysis-cache";
import type { CatalogueForm } from "./catalogues";
import type { FieldTable } from "./fields";
import type { GraphWriter } from "./graph-writer";
import type { Mention, Reference, TextCompletions } from "./mentions";
import type { Need } from "./needs";
import type { Options, RuleLevels, Severity } from "./options";
import type { PromptRequest } from "./prompt";
import type { Fix, Rule } from "./rule";
import type { Fork, Run } from "./run";
import type { Scope } from "./scope";
import type { SchemaError, Shape } from "./shape";
import type { Trace } from "./traces";

/** A recognised text with its model. Everything past recognition starts from one of these. */
export interface WorkflowFile<W extends Workflow = Workflow> {
  document: SourceDocument;
  dialect: Dialect<W>;
  workflow: W;
  options: Options;
  cache: AnalysisCache;
}

/** What a format is given to read. */
export type ReadContext = Pick<WorkflowFile, "document" | "options" | "cache">;

/** What a format reads from a file. It may extend this with whatever its own rules need. */
export interface Workflow {
  title?: string;
  /** The main graph first. A runtime payload has none. */
  graphs: readonly Graph[];
  /** The schema that each part of the file must fit. */
  shapes?: readonly { path: JsonPath; shape: Shape }[];
  /** This file's policy for the format-neutral rules. */
  severities?: RuleLevels;
  /** Its application reads bare `NaN` and `Infinity`. */
  allowsNonFinite?: boolean;
  /** Its engine reads no edge's id, so a repeated one troubles only the editor. */
  ignoresEdgeIds?: boolean;
  /** The objects whose order means something, and the lists in which that of the edges that leave one output does. */
  ordered?: readonly JsonPath[];
  /** The lists of plain values whose order means nothing. */
  unordered?: readonly JsonPath[];
  /** Present when the node types in use should be checked against it. */
  catalogue?: Catalogue;
  /** Sentences for the user that are not findings, such as which checks were skipped. */
  notes?: readonly string[];
}

/** One format. Every method must cope with any value at all: half-written files are read too. */
export interface Dialect<W extends Workflow = Workflow, Name extends string = string> {
  name: Name;
  title: string;
  /** A node's id is the title that people give it, so it is free text, and messages call it a name. */
  titleIsId?: boolean;

  /** Keys of which every such file has at least one. Text with none is never parsed. */
  markers: readonly string[];
  /** Matches the paths, with forward slashes, of files that are of this format whatever they hold. */
  fileNames?: RegExp;
  recognise(value: MaybeJson): boolean;
  /** Whether text that is too broken to recognise is plainly of this format, by the keys and strings that it `has`. */
  resembles(has: (...words: string[]) => boolean): boolean;
  /** Present if it has YAML files. */
  yaml?: {
    /** The library that its application reads them with. */
    reader: ReaderName;
    /** Whether a text is plainly one of them, by its keys. Other YAML is never parsed. */
    claims(keys: YamlKeys): boolean;
  };

  /** The strings that hold a workflow's JSON. They are read as if their content stood in their place. */
  embeddedIn?: (value: MaybeJson) => JsonPath[];
  /** It runs after every edit of the wiring. Read each node through the cache, and leave the rest to the methods below. */
  read(context: ReadContext): W;
  /**
   * Reads one node again from `object`, in which only strings and numbers have changed. The scope has the new text and
   * the old model. Gives nothing for a node that other nodes depend on, and the whole file is then read.
   */
  rereadNode(scope: Scope<W>, node: GraphNode, object: JsonObject): GraphNode | undefined;
  /**
   * The format's own objects that hold the node, its parts, its edges, its graph or the values around it, innermost
   * first. The workflow, its graphs and their own members need not be listed.
   */
  holdersOf?(workflow: W, node: GraphNode): (object | undefined)[];
  /** Names of nodes and variables inside settings. Given `only`, it may leave out those that other nodes hold. */
  references?(file: WorkflowFile<W>, only?: GraphNode): Reference[];
  /**
   * What a node's title and settings mean for the rest of the model or for the way that a run takes, beyond what the
   * node itself shows. While that stays, rewording the node keeps the wiring and the findings of `checkWiring`.
   */
  steeringOf?(node: GraphNode, file: WorkflowFile<W>): MaybeJson;
  /** Node ids written anywhere but in `idAt`, edge ends, parents, references and edge ids. */
  mentions?(file: WorkflowFile<W>): Mention[];
  /** The values that are secret by position, whatever they are called. Placeholders among them are passed over. */
  secrets?(file: WorkflowFile<W>): JsonPath[];
  /** Run state, conversations and the ids of the author's installation. */
  traces?(file: WorkflowFile<W>): Trace[];
  /** What must be installed, uploaded or set up before it runs. */
  needs?(file: WorkflowFile<W>): Need[];
  /** The references that could be typed after `before`, the start of the string at `path`. */
  completeText?(file: WorkflowFile<W>, path: JsonPath, before: string): TextCompletions | undefined;
  /** For an engine that starts somewhere and follows edges from there. */
  runOf?(scope: Scope<W>): Run | undefined;
  /** For an engine that takes the order of branches from what would otherwise be layout. */
  forksOf?(scope: Scope<W>): Fork[];
  /** Present if its server can list its node types. */
  catalogueForm?: CatalogueForm;

  rules: readonly Rule<W>[];
  /** The ids of the format-neutral rules that its model gives nothing to check. They neither run nor claim to. */
  inapplicable: readonly string[];
  /** Decides what a `node_type` key at this place is. */
  ruleOnNodeType(file: WorkflowFile<W>, key: NodeTypeKey): NodeTypeRuling;
  /** Adjusts how a value that does not fit the schema is reported. */
  overrideSchemaError?(file: WorkflowFile<W>, error: SchemaError): SchemaErrorOverride | undefined;
  /** A sentence on why edges cannot reach a node or port with this id. */
  whyUnroutable?(id: string, of: "node" | "port"): string | undefined;

  fields: FieldTable<W>;
  /** What conversion to Essential does beyond removing the table's fields. */
  reductions?(file: WorkflowFile<W>): Reduction[];
  toFull?(file: WorkflowFile<W>): Change[];
  /** The text of what the backend executes, where that is not the workflow itself. */
  toPrompt?(file: WorkflowFile<W>, request: PromptRequest): Promise<string>;
  writer: GraphWriter<W>;
}

/** What the format's users call the id of a node. */
export function idNounOf({ dialect }: Pick<WorkflowFile, "dialect">): string {
  return dialect.titleIsId ? "name" : "id";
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
  /** For an error that the schema's own terms do not explain. */
  message?: string;
  fixes?: () => readonly Fix[];
}
