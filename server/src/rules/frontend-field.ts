import type { Field, FoundField } from "../contract/fields";
import { type Report, type Rule, safeFix, unsafeFix } from "../contract/rule";
import { allNodes } from "../contract/scope";
import { remove } from "../syntax/changes";
import { quote } from "../text/wording";
import { oncePer } from "../util/once";

export const frontendField: Rule = {
  id: "frontend-field",
  severity: "warning",
  survivesSyntaxErrors: true,
  fades: true,
  docs: {
    summary: "A field holds editor state that the application restores or ignores on load.",
    why: "Such fields change with every click, bury real changes in a diff, and cost an agent tokens. [Fields](fields.md) lists them for each format.",
    fix: "Remove the field, or convert the file to Essential form. That is safe unless the field holds something found nowhere else, which the message then says.",
    evidence:
      "TradingFlow's `weather-syntax-comparison.md`; FlowDrop's specification, STORE-6. For the other formats, what their editors' source restores or overwrites on load.",
  },
  example: {
    dialect: "weather",
    diff: `
 { "nodes": [{ "id": "trade",
-  "selected": true,
-  "width": 343,
   "type": "buy_node" }] }`,
  },
  checkNode(scope, node, report) {
    reportFields(scope.file.dialect.fields.removableInNode(scope, node), report);
  },
  checkWiring(file, report) {
    const nodes = new Set(allNodes(file).map(({ path }) => file.document.valueAt(path)));
    reportFields(file.dialect.fields.removableIn(file, nodes), report);
  },
};

/** A large file has tens of thousands of these findings, and a handful of wordings. */
const wordingOf = oncePer(({ at, why }: Field) => {
  const key = quote(at.slice(at.lastIndexOf(".") + 1));
  return { message: `${key} is a frontend-only field. ${why}`, title: `Remove ${key}` };
});

function reportFields(fields: readonly FoundField[], report: Report): void {
  for (const { field, path, loss } of fields) {
    if (field.kind !== "frontend") continue;
    const { message, title } = wordingOf(field);
    report({
      at: { path, part: "member" },
      message: loss === undefined ? message : `${message} ${loss}`,
      fixes: () => [
        loss === undefined ? safeFix(title, [remove(path)]) : unsafeFix(`${title}: ${asClause(loss)}`, [remove(path)]),
      ],
    });
  }
}

function asClause(sentence: string): string {
  return sentence.charAt(0).toLowerCase() + sentence.slice(1).replace(/\.$/, "");
}
