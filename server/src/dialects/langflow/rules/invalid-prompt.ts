import { type Fix, manualFix, type Rule, unsafeFix } from "../../../contract/rule";
import { rewrite } from "../../../syntax/changes";
import { quote } from "../../../text/wording";
import { type Braces, isVariableName } from "../prompt-text";
import { type Prompt, promptsIn, severityOf } from "../prompts";
import type { LangflowWorkflow } from "../read";

export const invalidPrompt: Rule<LangflowWorkflow> = {
  id: "invalid-prompt",
  severity: "error",
  docs: {
    summary: "A Langflow prompt has braces that it cannot fill in.",
    why: "The prompt is a Python format string, so JSON, a lone brace or a name with a space in it fails the node. Some names, such as `code` and `template`, are reserved. With double brackets on, `{{ }}` may hold only a plain name.",
    fix: "Double the braces that are meant as text, or give the variable another name.",
    evidence:
      "Langflow 1.6.4, `lfx/base/prompts/api_utils.py`, and `format_text` in `lfx/schema/message.py`; 1.10.2, `lfx/utils/mustache_security.py`.",
  },
  example: {
    dialect: "langflow",
    diff: `
 { "nodes": [{ "id": "Prompt-a1", "data": { "type": "Prompt", "node": { "template": { "template": {
-  "type": "prompt", "value": "Answer like {\\"ok\\": true}" } } } } }], "edges": [] }
+  "type": "prompt", "value": "Answer like {{\\"ok\\": true}}" } } } } }], "edges": [] }`,
  },
  checkWiredNode({ file }, node, report) {
    for (const prompt of promptsIn(file.document, node)) {
      const fields = new Set(node.settings.map(({ name }) => name));
      for (const braces of prompt.braces) {
        const { start, end, name, fault } = braces;
        // The editor makes a field for some odd names, and those work.
        if (fault === undefined || (name && fields.has(name.text))) continue;
        const cure = prompt.isDouble
          ? "Use a plain name, or single braces."
          : "Double the braces to keep them as text, or write a variable.";
        report({
          at: { path: prompt.setting.path, start, end },
          severity: severityOf(file, node, prompt),
          message: `${fault} ${cure}`,
          fixes: () => fixesFor(prompt, braces, fields),
        });
      }
    }
  },
};

function fixesFor({ setting: { path }, text, isDouble }: Prompt, { start, end }: Braces, fields: Set<string>): Fix[] {
  const written = text.slice(start, end);
  const changeTo = (fix: typeof manualFix, title: string, next: string): Fix =>
    fix(title, [rewrite({ path, start, end }, next)]);
  const width = isDouble ? 2 : 1;
  const name = written.slice(width, -width).trim();
  if (isVariableName(name) && fields.has(name)) {
    return [changeTo(unsafeFix, `Use the variable ${quote(name)}`, isDouble ? `{{${name}}}` : `{${name}}`)];
  }
  // What follows a brace that is never closed has not been read.
  if (isDouble || (written === "{" && text.includes("{", end))) return [];
  // JSON is plainly text, unless there is a variable inside it.
  const isJson = /^\{\s*["']/.test(written) && !/\{\w+\}/.test(written);
  const doubled = written.replace(/\{(\w+)\}|[{}]/g, (found, inner?: string) =>
    inner !== undefined && isVariableName(inner) && fields.has(inner)
      ? found
      : inner === undefined
        ? found + found
        : `{${found}}`,
  );
  return [changeTo(isJson ? unsafeFix : manualFix, "Double the braces", doubled)];
}
