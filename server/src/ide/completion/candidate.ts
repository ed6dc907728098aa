import type { WorkflowFile } from "../../contract/dialect";
import type { Change } from "../../syntax/changes";
import type { Cursor } from "../../syntax/document";
import type { JsonPath } from "../../syntax/path";
import type { JsonValue } from "../../syntax/value";

export type CandidateKind = "node" | "port" | "type" | "value" | "key" | "reference" | "snippet";

/** Something that could be written at the cursor. */
export interface Candidate {
  kind: CandidateKind;
  value: JsonValue;
  /** The default is the value itself. */
  label?: string;
  /** Plain text, as is `description`. */
  detail?: string;
  description?: string;
  /** What must change elsewhere for the value to be right. */
  needs?: readonly Change[];
}

/** A value that is being written. */
export interface CompletionContext {
  file: WorkflowFile;
  cursor: Cursor;
  path: JsonPath;
}
