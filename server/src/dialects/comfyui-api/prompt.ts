import type { WorkflowFile } from "../../contract/dialect";
import type { PromptRequest } from "../../contract/prompt";
import { toStrictJson } from "../../syntax";
import { type Change, Copy, remove, replace } from "../../syntax/changes";
import { FlowsiftError } from "../../syntax/error";
import { exactValueAt } from "../../syntax/exact-value";
import { applyEdits } from "../../syntax/text-edits";
import { asLiteral } from "../comfyui/prompt/values";
import { type PromptWorkflow, SAVED_NOT_PROMPT } from "./read";

/** The nodes alone, as strict JSON: without a request around them, and without the server's cache data. */
export async function toPrompt(
  { document, workflow }: WorkflowFile<PromptWorkflow>,
  request: PromptRequest,
): Promise<string> {
  if (workflow.isSaved) throw new FlowsiftError("refused", `${SAVED_NOT_PROMPT} Export it as the dialect "comfyui".`);
  const { path: base, nodes } = workflow.graphs[0]!;
  const changes: Change[] = [];
  for (const node of nodes) {
    changes.push(remove([...node.path, "is_changed"]));
    for (const { name, path } of request.hasHandlers ? node.settings : []) {
      const saved = exactValueAt(document, path)!;
      const value = await request.serialize(node, name, saved);
      if (value !== saved) changes.push(value === undefined ? remove(path) : replace(path, asLiteral(value)));
    }
  }
  const edits = document.print(base.length === 0 ? changes : [replace([], new Copy(base, changes))]);
  return toStrictJson(applyEdits(document.text, edits));
}
