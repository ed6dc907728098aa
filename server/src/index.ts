// The library's public surface. Programs depend on these names: add to them, and never change one.
export type { SerializedNode } from "./contract/prompt";
export type { BaselineEntry, DeclaredNodeType, RuleLevels, Severity, Siblings, Suppression } from "./contract/options";
export type { DialectName } from "./dialects/registry";
export type { Edited } from "./edits/print";
export {
  type Edge,
  filterAllDownstreamAgentAndToolNodeIds,
  filterAllDownstreamAgentNodeIds,
  filterAllDownstreamNodeIds,
  filterDownstreamAgentNodeIds,
} from "./graph/downstream";
export type { TextEdit } from "./syntax/text-edits";
export { type ErrorCode, FlowsiftError } from "./syntax/error";
export type { ExactValue } from "./syntax/exact-value";
export type { Position, Range } from "./syntax/lines";
export type { JsonObject, JsonValue } from "./syntax/value";
export {
  check,
  convert,
  type ConvertOptions,
  deleteNodes,
  diff,
  downstream,
  type ExportOptions,
  exportWorkflow,
  fix,
  merge,
  type NamingOptions,
  type Options,
  outline,
  type OutlineOptions,
  rename,
  requires,
  scrub,
} from "./library";
export type { Conversion, Form, Note } from "./operations/convert";
export type { Deletion } from "./operations/delete";
export { type DiffOptions, formatDiff, type WorkflowDiff } from "./compare";
export type { MergeConflict, MergeOptions, MergeResult } from "./compare/merge";
export type { DownstreamOptions, Follow } from "./operations/downstream";
export type { Exported } from "./operations/export";
export type { CheckResult, Finding, Location } from "./operations/findings";
export type { Fixed } from "./operations/fix";
export type { BeforeSerializeEvent, BeforeSerializeHandler, SerializationContext } from "./operations/handlers";
export type { Renaming } from "./operations/rename";
export type { Requirement, Requirements } from "./operations/requires";
export type { PrivatePlace, Scrubbed } from "./operations/scrub";
export {
  add,
  apply,
  applyFix,
  type ApplyOptions,
  connect,
  disconnect,
  type EditOutcome,
  get,
  set,
} from "./library-editing";
export type { WorkflowEdit } from "./operations/editing";
export type { NodeData, WireData } from "./views/values";
