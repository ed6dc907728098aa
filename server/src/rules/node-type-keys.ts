import type { NodeTypeRuling, NodeTypeKey, WorkflowFile } from "../contract/dialect";
import type { Span } from "../syntax/text-edits";
import type { PathStep } from "../syntax/path";
import type { MaybeJson } from "../syntax/value";

/** The key, or an escape that could be part of it. Most files have neither, and need no walk. */
function findPossibleKeys(text: string): Span[] {
  return Array.from(text.matchAll(/node_type"|\\u00[5-7]/g), ({ index }) => ({ start: index, end: index + 1 }));
}

/** Every `node_type` key in a file, with what its format makes of it. */
export function nodeTypeKeys(file: WorkflowFile): (NodeTypeKey & { ruling: NodeTypeRuling })[] {
  const keys: NodeTypeKey[] = [];
  const path: PathStep[] = [];
  const visit = (step: PathStep, value: MaybeJson): void => {
    if (typeof value !== "object" || value === null) return;
    path.push(step);
    search(value);
    path.pop();
  };
  const search = (value: MaybeJson): void => {
    if (Array.isArray(value)) return value.forEach((item, index) => visit(index, item));
    if (typeof value !== "object" || value === null) return;
    if (Object.hasOwn(value, "node_type")) keys.push({ path: [...path, "node_type"], owner: value });
    for (const key in value) visit(key, value[key]);
  };
  if (file.json.search(findPossibleKeys).length > 0) search(file.json.value);
  return keys.map((key) => ({ ...key, ruling: file.dialect.ruleOnNodeType(file, key) }));
}
