// What a file gives away about its author, beside secrets and paths.
import type { JsonPath } from "../syntax/path";
import type { JsonValue } from "../syntax/value";

/** A value that `scrub` takes out. One that is absent or empty already is passed over. */
export interface Trace {
  path: JsonPath;
  /** An `id` belongs to the author's installation or account. */
  kind: "run-state" | "conversation" | "id";
  /** What takes its place, where the application needs the key. */
  blank?: JsonValue;
}
