import type { GraphEdit } from "../../../contract/graph-edit";
import { disconnection, edgeRef, nodeRef } from "../../../contract/refs";
import { type FindingDraft, type Fix, manualFix, type Rule, unsafeFix } from "../../../contract/rule";
import { type Scope, scopesOf } from "../../../contract/scope";
import type { GraphEdge, GraphNode } from "../../../graph/model";
import { replace } from "../../../syntax/changes";
import { asObject } from "../../../syntax/value";
import { isTypo } from "../../../text/names";
import { didYouMean, quote } from "../../../text/wording";
import { groupBy } from "../../../util/collections";
import { CONNECTION_TYPES, handleOf, MAIN, slotOf } from "../handles";
import { ERROR_OUTPUT, errorIndexOf } from "../ports";
import { isInPlace, typeOfEdge } from "../read-connections";

export const unknownConnectionType: Rule = {
  id: "unknown-connection-type",
  severity: "warning",
  docs: {
    summary: "An n8n connection is of a type that does not exist, or of two types.",
    why: "n8n saves it and never follows it. An error branch is not a type: it is the last `main` output of a node whose `onError` is `continueErrorOutput`.",
    fix: "Move the connection to the output that was meant. Give its own `type` the value of the key that it is listed under.",
    evidence:
      "Runs of `safeParseWorkflowStructure` and `getChildNodes` in n8n-workflow 2.44.1; `workflow-execute.ts` in n8n-core 2.41.1.",
  },
  example: {
    dialect: "n8n",
    diff: `
 { "nodes": [{ "name": "Fetch" }, { "name": "Save" }],
   "connections": { "Fetch": {
-    "output": [[{ "node": "Save", "type": "main", "index": 0 }]] } } }
+    "main": [[{ "node": "Save", "type": "main", "index": 0 }]] } } }`,
  },
  checkWiring(file, report) {
    for (const scope of scopesOf(file)) {
      if (scope.graph.edgeTree?.isRegular) continue;
      const unknown = scope.graph.edges.filter(({ aside }) => aside === "unfollowed");
      for (const edges of groupBy(unknown, (edge) => JSON.stringify([edge.source.nodeId, typeOfEdge(edge)])).values())
        report(unknownType(scope, edges));
      for (const edge of scope.graph.edges) {
        const [outer, { type }] = [typeOfEdge(edge), asObject(file.document.valueAt(edge.path))];
        if (edge.aside === "unfollowed" || typeof type !== "string" || type === "" || type === outer) continue;
        report({
          at: [...edge.path, "type"],
          message: `This connection is listed under ${quote(outer)}, but arrives as ${quote(type)}, where its target does not look for it. Make them the same.`,
          fixes: () => [unsafeFix(`Change to ${quote(outer)}`, [replace([...edge.path, "type"], outer)])],
        });
      }
    }
  },
};

function unknownType(scope: Scope, edges: readonly GraphEdge[]): FindingDraft {
  const edge = edges[0]!;
  const [type, { node, at }] = [typeOfEdge(edge), edge.source];
  const meant = node && outputMeant(node, type);
  const advice =
    meant?.handle === ERROR_OUTPUT
      ? ' Errors leave by the last "main" output, once "onError" is "continueErrorOutput".'
      : didYouMean(meant?.isType ? meant.handle : undefined, 'List it under "main", in the place of its output.');
  return {
    at: { path: [...at.path, type], part: "key" },
    message: `n8n has no connections of the type ${quote(type)}, so it never follows this one.${advice}`,
    fixes: () => [
      ...(meant ? moving(scope, edges, meant) : []),
      manualFix("Remove these connections", () => edges.map((each) => disconnection(scope, each))),
    ],
  };
}

interface Output {
  handle: string;
  name: string;
  /** It stands for all the outputs of a type, so each connection keeps its index. */
  isType?: boolean;
}

function outputMeant(node: GraphNode, word: string): Output | undefined {
  const port = node.outputs.find(({ id }) => id.toLowerCase() === word.toLowerCase());
  if (port && port.id !== MAIN) return { handle: port.handle, name: port.id };
  if (/error|fail/i.test(word))
    return errorIndexOf(node) === undefined ? undefined : { handle: ERROR_OUTPUT, name: ERROR_OUTPUT };
  if (/^\d{1,2}$/.test(word)) return { handle: word, name: word };
  const type =
    [...CONNECTION_TYPES].find((known) => isTypo(word, known) || isTypo(`ai_${word}`, known)) ??
    node.outputs[0]?.types?.[0];
  return type === undefined ? undefined : { handle: type, name: type, isType: true };
}

function moving(scope: Scope, edges: readonly GraphEdge[], { handle, name, isType }: Output): Fix[] {
  const type = slotOf(handle)?.type ?? MAIN;
  const edits = edges.flatMap((edge): GraphEdit | [] => {
    const { source, target, path } = edge;
    if (!source.node || !target.node || !isInPlace(edge)) return [];
    const { index } = asObject(scope.file.document.valueAt(path));
    return {
      op: "connect",
      edge: edgeRef(scope, edge),
      source: { node: nodeRef(scope, source.node), port: isType ? handleOf(type, Number(path.at(-2))) : handle },
      target: { node: nodeRef(scope, target.node), port: handleOf(type, typeof index === "number" ? index : 0) },
    };
  });
  return edits.length === edges.length ? [unsafeFix(`Move to the ${quote(name)} output`, edits)] : [];
}
