import { type Field, type FieldContext, lossOf } from "../contract/fields";
import { type Rule, safeFix, unsafeFix } from "../contract/rule";
import { quote } from "../text/wording";
import { remove } from "../syntax/changes";

export const frontendField: Rule = {
  id: "frontend-field",
  severity: "warning",
  survivesSyntaxErrors: true,
  fades: true,
  docs: {
    summary: "A field holds editor state that the application restores or ignores on load.",
    why: "Such fields change with every click, bury real changes in a diff, and cost an agent tokens. [Fields](fields.md) lists them for each format.",
    fix: "Remove the field, or convert the file to Essential form. That is safe unless the field holds something found nowhere else, which the message then says.",
  },
  example: {
    dialect: "weather",
    diff: `
 { "nodes": [{ "id": "trade",
-  "selected": true,
-  "width": 343,
   "type": "buy_node" }] }`,
  },
  check(file, report) {
    // A large file has tens of thousands of these, and a handful of wordings.
    const wordings = new Map<Field, { key: string; message: string; title: string }>();
    const { fields } = file.dialect;
    // While a file is being edited, the unreported keys of each untouched node are remembered.
    const memo = fields.isLocal ? file.json.memo : undefined;
    const unreported: string[] = [];
    const visit = (field: Field, context: FieldContext): void => {
      if (field.kind !== "frontend") return;
      if (report.isFull()) return void unreported.push(context.key);
      const { path, key } = context;
      const loss = lossOf(field, context);
      let wording = wordings.get(field);
      if (wording?.key !== key) {
        wording = {
          key,
          message: `${quote(key)} is a frontend-only field. ${field.why}`,
          title: `Remove ${quote(key)}`,
        };
        wordings.set(field, wording);
      }
      const { message, title } = wording;
      report({
        at: { path, part: "member" },
        message: loss === undefined ? message : `${message} ${loss}`,
        fixes: () => [(loss === undefined ? safeFix : unsafeFix)(title, [remove(path)])],
      });
    };
    const enter = (entry: object, walk: () => void): void => {
      if (!memo || !report.isFull()) return walk();
      const keysOfEntry = (): string[] => {
        const before = unreported.length;
        walk();
        return unreported.splice(before);
      };
      for (const key of memo.recall(fields, entry, "", keysOfEntry)) unreported.push(key);
    };
    fields.forEachRemovable(file, visit, memo && enter);
    for (const key of unreported) report.count(key);
  },
};
