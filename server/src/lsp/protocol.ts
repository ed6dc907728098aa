// What the extension and the server say to each other beyond standard LSP. Both bundles hold it, so it imports only types.
import type { Range } from "vscode-languageserver";
import type { Follow } from "../operations/downstream";
import type { Picture } from "../views/drawing/picture";
import type { PictureRequest } from "./picture";
import type { TextCompletion } from "../ide/completion/references";
import type { DraftFinding } from "../ide/texts";
import type { WorkflowEdit } from "../operations/editing/model";

export type { Picture };

export interface InitializationOptions {
  /** The editor reports syntax errors and duplicate keys itself in `json` and `jsonc` documents. */
  editorChecksSyntax?: boolean;
  /** The editor has the command `CLIENT_COMMANDS.save`. */
  editorSavesFiles?: boolean;
  /** The editor has the commands `CLIENT_COMMANDS.addNode` and `connectNodes`, with pickers of its own. */
  editorPicks?: boolean;
}

/** The `flowsift` section of the editor's settings. Where `flowsift.json` sets the same thing, it wins. */
export interface Settings {
  weatherEdition?: "classic" | "lean";
  convert?: { dropUnknown?: boolean; deletedPorts?: "keep" | "remove"; unsafe?: boolean };
  /** Paths of dumps of node types, absolute or relative to the workspace folder. */
  catalogue?: string | string[];
  /** Path of ComfyUI's `/object_info` dump, absolute or relative to the workspace folder. */
  objectInfo?: string;
  /** Path of the baseline, absolute or relative to the workspace folder. */
  baseline?: string;
  codeLens?: boolean;
}

export interface DocumentParams {
  uri: string;
}

export interface Status {
  dialect: string;
  /** The format's name for people. */
  title: string;
  /** `full` exactly when conversion to Essential would change the text. Absent when conversion would be refused. */
  form?: "full" | "essential";
  /** Why it would be. */
  refusal?: { cause: "syntax error" | "configuration error"; reason: string };
  /** How many fields conversion would remove. */
  frontendFields: number;
  canConvertToFull: boolean;
  /** What conversion would leave, and which checks were skipped. */
  notes: string[];
}

/** The outcome of a command. A refusal is an outcome too, with its reason as `summary`. */
export interface Outcome {
  ok: boolean;
  summary: string;
  /** What was done that the user might not expect, and what was left for them to decide. */
  notes: string[];
}

export function refusal(summary: string): Outcome {
  return { ok: false, summary, notes: [] };
}

export const STALE = "The document changed meanwhile, so nothing was edited. Try again.";

export interface TextOutcome extends Outcome {
  text?: string;
}

/** Names a node in a way that survives edits. Ids are unique only within a graph, which is given by its index. */
export interface NodeKey extends DocumentParams {
  graph: number;
  nodeId: string;
}

/** A node, or one of its widgets, as a row of a list. */
export interface Listed {
  key: NodeKey;
  name: string;
  detail: string;
  /** Of the node's id, or of the widget's value. */
  range: Range;
}

/** Names a value that is text. `setting` is its name, or its path within one. */
export interface TextKey extends NodeKey {
  setting: string;
}

export interface ListedText extends Listed {
  key: TextKey;
  /** The ending that a file in its language would have. */
  extension: string;
  /** A script is listed even while it is short. */
  isLong: boolean;
  /** Of the value, in each copy. `range` is the first. */
  ranges: Range[];
}

/** One answer to a question, and the edit that it completes. */
export interface Choice {
  label: string;
  detail: string;
  edit: WorkflowEdit;
}

/** What a folder holds for conversion to Essential. */
export interface Convertible {
  /** The files that it would change. */
  uris: string[];
  /** Open files that it would change only as they are on disk. */
  unsavedUris: string[];
  /** One for each workflow or folder that had to be skipped, with the reason. */
  notes: string[];
  /** What it would leave for the user in the files that it would not change. */
  leftNotes: string[];
}

/** The other two contexts act on nodes, and are commands. */
export type ExportContext = "workflow" | "prompt";

/** Each request's parameters and result. A document must be open. Null: it is not a workflow. */
export interface Requests {
  "flowsift/status": [DocumentParams, Status | null];
  /** Leaves the document as it is. */
  "flowsift/export": [DocumentParams & { context: ExportContext }, TextOutcome];
  /** The scrubbed text, with a note for each thing that would go. Leaves the document as it is. */
  "flowsift/scrub": [DocumentParams, TextOutcome];
  /** What the workflow needs, as the command line lists it. */
  "flowsift/requires": [DocumentParams, TextOutcome];
  /** Every node, or those that the ranges touch. */
  "flowsift/nodes": [DocumentParams & { ranges?: Range[] }, Listed[] | null];
  /** The widgets that could be promoted: the one in the first range, or those of the nodes touched, or else all. */
  "flowsift/widgets": [DocumentParams & { ranges: Range[] }, Listed[] | null];
  "flowsift/downstream": [NodeKey & { follow: Follow }, Listed[] | null];
  /** The long and multi-line values. */
  "flowsift/texts": [DocumentParams, ListedText[] | null];
  "flowsift/text": [TextKey, TextOutcome];
  /** Both answer in offsets of `draft`, as if it were saved. */
  "flowsift/checkText": [TextKey & { draft: string }, DraftFinding[] | null];
  "flowsift/completeText": [TextKey & { draft: string; offset: number }, TextCompletion[] | null];
  /** Saves a draft as one edit, unless the value is no longer `expected`. */
  "flowsift/saveText": [TextKey & { draft: string; expected: string }, Outcome];
  /** The nodes that can be added, to the graph of the node at `ranges` or else to the main one. */
  "flowsift/additions": [DocumentParams & { ranges: Range[] }, Choice[] | null];
  /** The ways to wire one node to another of its graph. */
  "flowsift/connections": [NodeKey & { targetId: string }, Choice[] | null];
  "flowsift/picture": PictureRequest;
  /** Compares `oldText` with the document, as Markdown. */
  "flowsift/diff": [DocumentParams & { oldText: string }, TextOutcome];
  /** Can be cancelled. */
  "flowsift/findConvertible": [{ folderUri: string }, Convertible];
  /** Converts one file: by an edit, which the client is to save, if it is open, otherwise on disk. */
  "flowsift/convertFile": [DocumentParams, Outcome & { fieldsRemoved: number; bytesRemoved: number }];
}

/** Run by `workspace/executeCommand`, with a `CommandArguments`. Each applies one edit and gives an `Outcome`. */
export const COMMANDS = {
  convertToEssential: "flowsift.server.convertToEssential",
  convertToFull: "flowsift.server.convertToFull",
  fixAll: "flowsift.server.fixAll",
  scrub: "flowsift.server.scrub",
  clone: "flowsift.server.clone",
  /** In a format without subgraphs it edits nothing, and gives a `TextOutcome` with the new workflow. */
  promote: "flowsift.server.promote",
  /** Takes the widget whose value holds the first of `ranges`. */
  promoteWidget: "flowsift.server.promoteWidget",
  /** Makes `edits`, all or none. */
  edit: "flowsift.server.edit",
  /** These two ask the user, by `window/showMessageRequest`. The second starts from the node at `ranges`. */
  addNode: "flowsift.server.addNode",
  connectNodes: "flowsift.server.connectNodes",
} as const;

export interface CommandArguments extends DocumentParams {
  nodeIds?: string[];
  ranges?: Range[];
  /** For `clone`: draws new seeds. */
  reseed?: boolean;
  /** For `promote`: `ID.NAME` of inner widgets. */
  widgets?: string[];
  /** For `edit`. */
  edits?: WorkflowEdit[];
}

/** Commands of the extension that the server names. */
export const CLIENT_COMMANDS = {
  /** Takes a `NodeKey`. */
  showDownstream: "flowsift.showDownstream",
  /** Takes a URI. An edit to `flowsift.json` has no effect until that is saved. */
  save: "flowsift.save",
  /** Each takes a `DocumentParams`. */
  addNode: "flowsift.addNode",
  connectNodes: "flowsift.connectNodes",
} as const;

/** Follows a code action's edit, to tell the user what it did. Only the server names it. */
export const REPORT_COMMAND = "flowsift.server.report";

/** Carries out a code action for a client that takes them only as commands. Only the server names it. */
export const ACTION_COMMAND = "flowsift.server.applyAction";
