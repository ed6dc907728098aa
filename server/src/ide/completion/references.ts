import type { WorkflowFile } from "../../contract/dialect";
import type { JsonPath } from "../../syntax/path";
import type { TextEdit } from "../../syntax/text-edits";

/** Its offsets are those of the decoded string. */
export interface TextCompletion extends TextEdit {
  /** The reference without what closes it. */
  name: string;
  label?: string;
  detail?: string;
}

const REST_OF_NAME = /^[\w:.@$-]*/;

/** The references that could be typed between these two parts of the string at `path`. */
export function referenceCompletions(
  file: WorkflowFile,
  path: JsonPath,
  before: string,
  after: string,
): TextCompletion[] {
  const found = file.dialect.completeText?.(file, path, before);
  if (!found) return [];
  const { start, whole, closer = "" } = found;
  const toCloser = found.rest?.exec(after)?.[0];
  const rest = toCloser ?? REST_OF_NAME.exec(after)![0];
  const isClosed =
    toCloser !== undefined || (closer !== "" && after.slice(rest.length).trimStart().startsWith(closer.trim()));
  // An editor closes the braces that are typed, and knows nothing of a mark that goes before them.
  const braces = closer.endsWith("}}") && after.startsWith("}}", rest.length) ? rest.length + 2 : 0;
  const end = before.length + (whole ? after.length : isClosed ? rest.length : braces);
  return found.items.map(({ text: name, label, detail }) => {
    return { start, end, text: isClosed || name.endsWith(".") ? name : name + closer, name, label, detail };
  });
}
