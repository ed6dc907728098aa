// What a workflow needs from the installation that runs it.
import type { JsonPath } from "../syntax/path";

export const NEED_KINDS = [
  "application",
  "package",
  "node-type",
  "model",
  "file",
  "knowledge-base",
  "tool",
  "credential",
  "variable",
  "workflow",
] as const;
export type NeedKind = (typeof NEED_KINDS)[number];

/** One use of something that is not in the file. Uses of the same thing are listed together. */
export interface Need {
  kind: NeedKind;
  name: string;
  /** The value that asks for it. */
  at: JsonPath;
  version?: string;
  /** Where the application looks for a file. */
  folder?: string;
  /** Where the workflow says that it can be had. */
  address?: string;
  /** Whether the user's installation has it. Absent where nothing tells. */
  isInstalled?: boolean;
  /** The file lists it, but shows that no node uses it. */
  isLeftOver?: boolean;
}
