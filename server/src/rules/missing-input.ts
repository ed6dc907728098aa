import { scopesOf } from "../dialects/editing";
import { type Rule, unsafeFix } from "../dialects/rule";
import { quote } from "../graph/wording";

export const missingInput: Rule = {
  id: "missing-input",
  severity: "warning",
  docs: {
    summary: "A required input has neither a value nor an edge.",
    why: "The node fails when it runs (FlowDrop R6.b). What is required comes from a catalogue that may be out of date, so it is an error only with your own ComfyUI `object_info`.",
    fix: "Give the input a value, or connect it. Where it is absent it can be added, with its default if it has one.",
  },
  check(file, report) {
    for (const scope of scopesOf(file)) {
      for (const node of scope.graph.nodes) {
        for (const spec of node.definition?.inputs ?? []) {
          if (!spec.required) continue;
          const setting = node.settings.find((each) => each.spec === spec);
          if (setting && !setting.blank) continue;
          const port = node.inputs.find((each) => each.spec === spec);
          if (port?.wired) continue;
          const names = `${quote(spec.id)} of ${quote(node.id)}`;
          const present = setting?.value === undefined ? port?.path : setting.path;
          report({
            at: present ?? node.idAt,
            severity: node.idle ? "warning" : undefined,
            message: present
              ? `The required input ${names} is empty. Give it a value, or connect it.`
              : `The required input ${names} is missing. Add it.`,
            fixes() {
              const changes = file.dialect.editing?.addInput?.(scope, node, spec);
              return changes ? [unsafeFix(`${present ? "Fill in" : "Add"} the input ${quote(spec.id)}`, changes)] : [];
            },
          });
        }
      }
    }
  },
};
