// What the extension and the server say to each other beyond standard LSP. Types and names only: both bundles hold it.
import type { Range } from "vscode-languageserver";
import type { Picture } from "../operations/drawing/picture";

export type { Picture };

export interface InitializationOptions {
  /** The editor reports syntax errors and duplicate keys itself in `json` and `jsonc` documents. */
  editorChecksSyntax?: boolean;
}

/** The `flowsift` section of the editor's settings. Where `flowsift.json` sets the same thing, it wins. */
export interface Settings {
  weatherEdition?: "classic" | "lean";
  convert?: { dropUnknown?: boolean; deletedPorts?: "keep" | "remove"; unsafe?: boolean };
  /** Path of ComfyUI's `/object_info` dump, absolute or relative to the workspace folder. */
  objectInfo?: string;
  codeLens?: boolean;
}

export interface DocumentParams {
  uri: string;
}

export interface Status {
  dialect: string;
  /** The format's name for people. */
  title: string;
  /** Absent while the file has syntax errors. */
  form?: "full" | "essential";
  frontendFields: number;
  canConvertToFull: boolean;
  /** Such as which checks were skipped. */
  notes: string[];
}

/** The outcome of a command. A refusal is an outcome too, with its reason as `summary`. */
export interface Outcome {
  ok: boolean;
  summary: string;
  /** What was done that the user might not expect, and what was left for them to decide. */
  notes: string[];
}

export interface TextOutcome extends Outcome {
  text?: string;
}

export interface NodeSummary {
  id: string;
  title?: string;
  type?: string;
  /** Of its id. */
  range: Range;
}

export type ExportContext = "workflow" | "prompt" | "clone" | "subgraph-promote";

/** Each request's parameters and result. A document must be open. Null: it is not a workflow. */
export interface Requests {
  "flowsift/status": [DocumentParams, Status | null];
  /** The Essential form, without changing the document. */
  "flowsift/essentialText": [DocumentParams, TextOutcome];
  /** `ranges` are the selections, which choose the nodes for `clone` and `subgraph-promote`. */
  "flowsift/export": [DocumentParams & { context: ExportContext; nodeIds?: string[]; ranges?: Range[] }, TextOutcome];
  /** Every node, or those that the ranges touch. */
  "flowsift/nodes": [DocumentParams & { ranges?: Range[] }, NodeSummary[] | null];
  "flowsift/downstream": [
    DocumentParams & { nodeId: string; follow: "all" | "agents" | "agents-and-tools" },
    NodeSummary[] | null,
  ];
  /** `picture` is absent while the file has syntax errors. Its offsets are those of `version`. */
  "flowsift/picture": [DocumentParams, { version: number; picture?: Picture } | null];
  /** Compares `oldText` with the document, as Markdown. */
  "flowsift/diff": [DocumentParams & { oldText: string }, TextOutcome];
  /** The URIs of the files under a folder that conversion to Essential would change. Can be cancelled. */
  "flowsift/findConvertible": [{ folderUri: string }, { uris: string[]; notes: string[] }];
  /** Converts one file: by an edit if it is open, otherwise on disk. */
  "flowsift/convertFile": [DocumentParams, Outcome & { fieldsRemoved: number; bytesRemoved: number }];
}

/** Run by `workspace/executeCommand`, with a `CommandArguments`. Each applies one edit and gives an `Outcome`. */
export const COMMANDS = {
  convertToEssential: "flowsift.server.convertToEssential",
  convertToFull: "flowsift.server.convertToFull",
  fixAll: "flowsift.server.fixAll",
  clone: "flowsift.server.clone",
  /** In a format without subgraphs it edits nothing, and gives a `TextOutcome` with the new workflow. */
  promote: "flowsift.server.promote",
} as const;

export interface CommandArguments extends DocumentParams {
  nodeIds?: string[];
  ranges?: Range[];
  /** For `promote`: `ID.NAME` of inner widgets. */
  widgets?: string[];
}

/** Commands of the extension that the server names, with a `DocumentParams & { nodeId }`. */
export const CLIENT_COMMANDS = { showDownstream: "flowsift.showDownstream" } as const;

/** Follows a code action's edit, to tell the user what it did. Only the server names it. */
export const REPORT_COMMAND = "flowsift.server.report";
