import type { Rule } from "../contract/rule";
import { firstSyntaxError } from "../contract/syntax";

export const syntaxError: Rule = {
  id: "syntax-error",
  severity: "error",
  survivesSyntaxErrors: true,
  docs: {
    summary: "The file is not valid JSON or YAML.",
    why: "No application can load it. Comments are tolerated, and so are trailing commas in a `.jsonc` file. YAML is held to [the library that its application reads it with](yaml.md).",
    fix: "Correct it by hand. Until then wiring is not checked and the file is never rewritten, because one typo can reshape everything after it.",
    evidence: "RFC 8259; FlowDrop's specification, STORE-1; runs of PyYAML 6.0 and Symfony 5.4.",
  },
  example: {
    dialect: "weather",
    diff: `
 { "name": "Buy the dip",
-  "nodes": []
+  "nodes": [],
   "edges": [] }`,
  },
  checkGraph(file, report) {
    const error = firstSyntaxError(file);
    if (error) report({ at: file.document.pathAt(error.start), span: error, message: error.message });
  },
};
