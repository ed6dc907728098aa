import type { NodeTypeKey, NodeTypeRuling, WorkflowFile } from "../contract/dialect";
import type { PathStep } from "../syntax/path";
import type { MaybeJson } from "../syntax/value";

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
  if (file.document.mayHaveKey("node_type")) search(file.document.value);
  return keys.map((key) => ({ ...key, ruling: file.dialect.ruleOnNodeType(file, key) }));
}
