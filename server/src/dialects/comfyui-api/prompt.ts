import type { WorkflowFile } from "../../contract/dialect";
import type { PromptRequest } from "../../contract/prompt";
import { toJsonText } from "../../syntax";
import type { NewValue } from "../../syntax/changes";
import { exactValueAt, verbatimAt } from "../../syntax/exact-value";
import { setMember } from "../../syntax/value";
import { asLiteral } from "../comfyui/prompt/values";

/** The nodes alone, as strict JSON: without a request around them, and without the server's cache data. */
export async function toPrompt({ document, workflow }: WorkflowFile, request: PromptRequest): Promise<string> {
  const { path: base, nodes } = workflow.graphs[0]!;
  const prompt = verbatimAt(document, base) as Record<string, Record<string, NewValue | undefined>>;
  for (const node of nodes) {
    const entry = prompt[node.id]!;
    delete entry.is_changed;
    for (const { name, path } of request.hasHandlers ? node.settings : []) {
      const saved = exactValueAt(document, path)!;
      const value = await request.serialize(node, name, saved);
      if (value !== saved)
        setMember(entry.inputs as typeof entry, name, value === undefined ? value : asLiteral(value));
    }
  }
  return toJsonText(prompt);
}
