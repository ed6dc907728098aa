import type { WorkflowFile } from "../../dialects/dialect";
import type { Cursor } from "../../json/cursor";
import type { JsonPath } from "../../json/path";
import type { JsonValue } from "../../json/value";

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
}

/** A value that is being written. */
export interface Site {
  file: WorkflowFile;
  cursor: Cursor;
  path: JsonPath;
}
