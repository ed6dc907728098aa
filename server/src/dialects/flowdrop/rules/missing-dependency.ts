import { asArray } from "../../../syntax/value";
import { quote } from "../../../text/wording";
import type { FlowdropRule } from "../model";

export const missingDependency: FlowdropRule = {
  id: "missing-dependency",
  severity: "error",
  docs: {
    summary: "A FlowDrop workflow depends on configuration or a module that its Drupal site does not have.",
    why: "Drupal stops the whole import. This is checked only in a site's full export, which has a `core.extension.yml`.",
    fix: "Export the missing file or install the module, or else remove what needs it.",
    evidence: "Drupal's `ConfigImportSubscriber.php`, `validateDependencies`.",
  },
  example: {
    dialect: "flowdrop",
    siblings: { names: () => ["core.extension.yml"], read: () => "module:\n  flowdrop: 0\n" },
    diff: `
 { "dependencies": { "module": [
-    "flowdrop_chat",
     "flowdrop"] },
   "nodes": [] }`,
  },
  checkGraph({ document, workflow: { site } }, report) {
    if (!site?.isComplete) return;
    for (const kind of ["config", "module"]) {
      asArray(document.valueAt(["dependencies", kind])).forEach((name, index) => {
        if (typeof name !== "string" || (kind === "config" ? site.has(name) : site.hasModule(name) !== false)) return;
        const fact =
          kind === "config"
            ? "This has no file beside the workflow"
            : `The module ${quote(name)} is not in core.extension.yml`;
        report({
          at: ["dependencies", kind, index],
          message: `${fact}, so Drupal stops the whole import. Add it, or remove what needs it.`,
        });
      });
    }
  },
};
