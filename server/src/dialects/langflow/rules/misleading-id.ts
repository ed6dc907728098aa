import { nodeRef } from "../../../contract/refs";
import { manualFix, type Rule } from "../../../contract/rule";
import { type Scope, scopesOf } from "../../../contract/scope";
import { nodeIdMaker } from "../../../contract/writing/node-ids";
import type { GraphNode } from "../../../graph/model";
import { quote } from "../../../text/wording";
import type { LangflowWorkflow } from "../read";
import { entriesOf, startOf } from "../run";
import { isSavedSince } from "../version";

export const misleadingId: Rule<LangflowWorkflow> = {
  id: "misleading-id",
  severity: "warning",
  docs: {
    summary:
      "The id of a Langflow input keeps it from getting the request, or makes it start the run in another's place.",
    why: "Before 1.10, the API gives a chat message only to inputs with `chat` in their id, in any case; others keep their saved text. A webhook's payload goes to nodes with `Webhook` in theirs. A run starts at the first input with either word.",
    fix: "Rename the node as the editor would name it: its type, a hyphen and a few characters.",
    evidence:
      "Langflow 1.6.4 and 1.10.2, `_set_inputs` in `lfx/graph/graph/base.py`, and `find_start_component_id`; 1.10.2, `get_all_webhook_components_in_flow`.",
  },
  example: {
    dialect: "langflow",
    diff: `
 { "nodes": [{ "data": { "type": "ChatInput" },
-  "id": "question" }], "edges": [] }
+  "id": "ChatInput-a1" }], "edges": [] }`,
  },
  checkWiring(file, report) {
    for (const scope of scopesOf(file)) {
      for (const [node, fact] of misreadIn(scope)) {
        report({
          at: node.idAt,
          message: `${fact} Give it an id like ${quote(`${node.type!}-a1b2c`)}.`,
          fixes() {
            const id = nodeIdMaker(scope)({ id: node.type!, type: node.type });
            return [manualFix(`Rename to ${quote(id)}`, [{ op: "rename", node: nodeRef(scope, node), id }])];
          },
        });
      }
    }
  },
};

function* misreadIn(scope: Scope<LangflowWorkflow>): Iterable<[GraphNode, string]> {
  const entries = entriesOf(scope.graph);
  for (const node of entries) {
    const { id, type } = node;
    if (type === "Webhook" && !id.includes("Webhook")) {
      yield [node, `${quote(id)} does not get the webhook's payload, because its id lacks "Webhook".`];
    } else if (type === "ChatInput" && !/chat/i.test(id) && !isSavedSince(scope, [1, 10])) {
      yield [node, `${quote(id)} does not get the API's message in Langflow before 1.10, because its id lacks "chat".`];
    }
  }
  const start = entries.length > 0 ? startOf(scope.file.document, scope.graph) : undefined;
  if (start?.type === "TextInput") {
    yield [
      start,
      `The API starts a run at ${quote(start.id)}, and not at ${quote(entries[0]!.id)}, because of a word in its id.`,
    ];
  }
}
