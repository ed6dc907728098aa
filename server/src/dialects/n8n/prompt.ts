// The body of `POST /api/v1/workflows`, which allows no key that it does not know.
import type { WorkflowFile } from "../../contract/dialect";
import type { PromptRequest } from "../../contract/prompt";
import { toStrictJson } from "../../syntax";
import { type Change, Copy, remove, replace, set } from "../../syntax/changes";
import { refuse } from "../../syntax/error";
import { exactValueAt } from "../../syntax/exact-value";
import type { JsonPath } from "../../syntax/path";
import { applyEdits } from "../../syntax/text-edits";
import { asObject, isEmpty, isObject } from "../../syntax/value";
import { baseNameOf } from "../../text/file-names";
import { plural, quote, quoteList } from "../../text/wording";

const keysIn = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

const ROOT_KEYS = keysIn("name nodes connections settings nodeGroups");
const NODE_KEYS = keysIn(`
  id name type typeVersion position parameters credentials webhookId disabled notes notesInFlow executeOnce
  alwaysOutputData retryOnFail maxTries waitBetweenTries continueOnFail onError customTelemetryTags`);
const SETTINGS_KEYS = keysIn(`
  saveExecutionProgress saveManualExecutions saveDataErrorExecution saveDataSuccessExecution executionTimeout
  errorWorkflow timezone executionOrder binaryMode callerPolicy callerIds timeSavedMode timeSavedPerExecution
  redactionPolicy availableInMCP customTelemetryTags credentialResolverId`);
/** Of the keys that go from the root, those that a user would miss. */
const AUTHORED = ["pinData", "staticData", "tags", "description"];

export async function toPrompt({ document, workflow, options }: WorkflowFile, request: PromptRequest): Promise<string> {
  const { graphs } = workflow;
  if (graphs.length > 1)
    refuse(`The file has ${plural(graphs.length, "workflow")}, and the API creates one at a time.`);
  const { path: base, nodes, title } = graphs[0]!;
  const root = asObject(document.valueAt(base));
  const strangers = (path: JsonPath, allowed: ReadonlySet<string>): JsonPath[] =>
    Object.keys(asObject(document.valueAt(path))).flatMap((key) => (allowed.has(key) ? [] : [[...path, key]]));

  const changes: Change[] = [];
  if (!title) {
    const name = baseNameOf(options.fileName ?? "").replace(/\.\w+$/, "") || "Workflow";
    request.note(`The API needs a name, so the workflow is called ${quote(name)}.`);
    changes.push(set([...base, "name"], name, "nodes"));
  }
  if (!isObject(root.settings)) changes.push(set([...base, "settings"], {}));
  if (isEmpty(root.nodeGroups)) changes.push(remove([...base, "nodeGroups"]));

  const inner = [
    ...strangers([...base, "settings"], SETTINGS_KEYS),
    ...nodes.flatMap(({ path }) => strangers(path, NODE_KEYS)),
  ];
  const outer = strangers(base, ROOT_KEYS);
  const missed = new Set([
    ...AUTHORED.filter((key) => !isEmpty(root[key])),
    ...inner.map((path) => String(path.at(-1))),
  ]);
  if (missed.size > 0) request.note(`Left out: ${quoteList([...missed], "and")}.`);

  for (const node of request.hasHandlers ? nodes : []) {
    for (const { name, path } of node.settings) {
      const saved = exactValueAt(document, path)!;
      const value = await request.serialize(node, name, saved);
      if (value !== saved) changes.push(value === undefined ? remove(path) : replace(path, value));
    }
  }
  const all = [...changes, ...[...outer, ...inner].map(remove)];
  const edits = document.print(base.length === 0 ? all : [replace([], new Copy(base, all))]);
  return toStrictJson(applyEdits(document.text, edits));
}
