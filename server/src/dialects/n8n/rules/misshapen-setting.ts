import { type FindingDraft, type Rule, unsafeFix } from "../../../contract/rule";
import { Copy, replace } from "../../../syntax/changes";
import { asArray, asObject, asString, isEmpty, isObject } from "../../../syntax/value";
import { describeType, quote, quoteList, typeOf } from "../../../text/wording";
import { type DescribedValue, describedValuesIn, groupsOf } from "../catalogue/described-values";
import { EXAMPLE_CATALOGUE } from "./example-catalogue";

export const misshapenSetting: Rule = {
  id: "misshapen-setting",
  severity: "error",
  docs: {
    summary: "A repeated group of n8n settings is not a list under the group's name.",
    why: 'Anything else under that name stops the whole workflow from loading, with "propertyValues[itemName] is not iterable". A list without the name is dropped, which is a warning. It needs a [catalogue](configuration.md#catalogues).',
    fix: "Put the entry in a list, and the list under the group's name.",
    evidence: "Runs of `getNodeParameters` in n8n-workflow 2.44.1.",
  },
  example: {
    dialect: "n8n",
    catalogues: [EXAMPLE_CATALOGUE],
    diff: `
 { "nodes": [{ "name": "Table", "type": "n8n-nodes-acme.table", "parameters": {
-  "rows": { "values": { "label": "Total" } } } }] }
+  "rows": { "values": [{ "label": "Total" }] } } }] }`,
  },
  checkGraph(file, report) {
    for (const described of describedValuesIn(file)) {
      const { property, value } = described;
      if (property.type !== "fixedCollection" || asObject(property.typeOptions).multipleValues !== true) continue;
      if (Array.isArray(value) && value.length > 0) report(unnamedList(described));
      // n8n can step through a string, so that loads.
      for (const group of groupsOf(described))
        if (!Array.isArray(group.value) && typeof group.value !== "string") report(notAList(group));
    }
  },
};

function notAList({ value, path }: DescribedValue): FindingDraft {
  return {
    at: path,
    message: `${quote(String(path.at(-1)))} must be an array, not ${describeType(typeOf(value))}, or n8n cannot load the workflow.`,
    fixes() {
      if (isEmpty(value)) return [unsafeFix("Change to []", [replace(path, [])])];
      return isObject(value) ? [unsafeFix("Put it in a list", [replace(path, [new Copy(path)])])] : [];
    },
  };
}

function unnamedList({ property, path }: DescribedValue): FindingDraft {
  const names = asArray(property.options).flatMap((group) => asString(asObject(group).name) ?? []);
  return {
    at: path,
    severity: "warning",
    message: `n8n drops this list, since ${quote(String(path.at(-1)))} must be an object. Put the list under ${quoteList(names)}.`,
    fixes: () =>
      names.length === 1
        ? [unsafeFix(`Put it under ${quote(names[0]!)}`, [replace(path, { [names[0]!]: new Copy(path) })])]
        : [],
  };
}
