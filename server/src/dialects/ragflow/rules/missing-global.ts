import { type Fix, type Rule, unsafeFix } from "../../../contract/rule";
import { set } from "../../../syntax/changes";
import type { JsonPath } from "../../../syntax/path";
import { childOf, isObject } from "../../../syntax/value";
import { quote } from "../../../text/wording";
import type { RagflowWorkflow } from "../model";
import { references } from "../references";
import { GO_VARIABLES, SYSTEM_VARIABLES } from "../variables";

const TURNS = "sys.conversation_turns";

/** The Python engine sets each only when the caller passes a value. All but a task's caller pass a query. */
const FROM_CALLER = new Map([
  ["sys.files", "warning"],
  ["sys.user_id", "warning"],
  ["sys.query", "info"],
  ["sys.chat_template_kwargs", "info"],
] as const);

export const missingGlobal: Rule<RagflowWorkflow> = {
  id: "missing-global",
  severity: "warning",
  docs: {
    summary: "A RAGFlow file's `globals` lacks a system variable that a run reads.",
    why: "The Python engine takes the file's `globals` in place of its defaults, and importing does not complete them. Every run reads `sys.conversation_turns`. A reference to another missing variable fails unless the caller passes a value. A variable that callers pass on purpose, or that only the Go engine sets, is information.",
    fix: "Add the variable to `globals`, with an empty value.",
    evidence: "Runs of RAGFlow's `agent/canvas.py`; `internal/service/agent.go`.",
  },
  example: {
    dialect: "ragflow",
    diff: `
 { "components": { "begin": { "obj": { "component_name": "Begin", "params": {} }, "downstream": [] } },
   "globals": {
+    "sys.conversation_turns": 0,
     "sys.query": "" } }`,
  },
  checkWiring(file, report) {
    const { layout, isLegacy, steps } = file.workflow;
    if (isLegacy || !steps.has("begin")) return;
    const path = [...layout.path, "globals"];
    const hasOwn = isObject(layout.dsl.globals);
    const lacks = (name: string): boolean =>
      childOf(hasOwn ? layout.dsl.globals : SYSTEM_VARIABLES, name) === undefined;
    const fixesFor = (name: string) => (): Fix[] => (hasOwn ? [addition(path, name)] : []);
    if (lacks(TURNS)) {
      report({
        at: { path, part: "key" },
        message: `"globals" lacks ${quote(TURNS)}, so every run fails on RAGFlow's Python engine. Add it.`,
        fixes: fixesFor(TURNS),
      });
    }
    for (const { kind, name, at } of references(file)) {
      const severity = FROM_CALLER.get(name as "sys.query");
      if (kind !== "variable" || !lacks(name) || !(severity || GO_VARIABLES.includes(name))) continue;
      const condition = severity ? " unless the caller passes a value" : ". Only the Go engine sets it";
      report({
        at,
        severity: severity === "warning" ? undefined : "info",
        message: `${quote(name)} is not in "globals", so RAGFlow's Python engine fails here${condition}. Add it to "globals".`,
        fixes: fixesFor(name),
      });
    }
  },
};

function addition(globals: JsonPath, name: string): Fix {
  return unsafeFix(`Add ${quote(name)} to "globals"`, [set([...globals, name], childOf(SYSTEM_VARIABLES, name) ?? "")]);
}
