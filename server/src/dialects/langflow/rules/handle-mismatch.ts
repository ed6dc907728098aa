import { reattachment } from "../../../contract/refs";
import { type FindingDraft, type Rule, suggestionFixes, unsafeFix } from "../../../contract/rule";
import { type Scope, scopedEdges } from "../../../contract/scope";
import { type GraphEdge, type GraphNode, type Port, portsOn, type Side, SIDES } from "../../../graph/model";
import { typesClash } from "../../../graph/wiring";
import type { SourceDocument } from "../../../syntax/document";
import { asArray, asObject, type JsonObject, type MaybeJson, sameValue } from "../../../syntax/value";
import { quote } from "../../../text/wording";
import { copiesOf, earlyHandleParts, HANDLE_KEYS, type HandleCopy, handleFor, isRefused, portNameOf } from "../handles";
import { currentNames } from "../types";
import { findUnwritten } from "../unwritten-handles";

export const handleMismatch: Rule = {
  id: "handle-mismatch",
  severity: "error",
  docs: {
    summary: "The two copies of a Langflow handle disagree with each other, with their edge or with their node.",
    why:
      "The backend reads the object in the edge's `data`, and the editor reads the string. If they differ, what runs " +
      "is not what is drawn. Neither reads a port's name alone. A handle whose types are out of date runs if the " +
      "two objects still share a type, but the editor may drop its edge on load, so that is a warning.",
    fix: 'Write both copies again from the node\'s own port. The fix does that from either copy, or from plain names such as `"targetHandle": "input_value"`.',
    evidence: "Langflow 1.6.4, `lfx/graph/edge/base.py` and `frontend/src/utils/reactflowUtils.ts`.",
  },
  example: {
    dialect: "langflow",
    diff: `
 { "nodes": [{ "id": "Input-a1" },
     { "id": "Model-b2", "data": { "node": { "template": { "question": {} } } } }],
   "edges": [{ "source": "Input-a1", "target": "Model-b2",
     "targetHandle": "{œfieldNameœ:œquestionœ,œidœ:œModel-b2œ}",
-    "data": { "targetHandle": { "fieldName": "question", "id": "Model-c3" } } }] }
+    "data": { "targetHandle": { "fieldName": "question", "id": "Model-b2" } } }] }`,
  },
  checkWiring(file, report) {
    const { document } = file;
    for (const { scope, edge } of scopedEdges(file)) {
      if (earlyHandleParts(document, edge)) continue;
      const unwritten = findUnwritten(scope, edge);
      if (unwritten) report(unwritten);
      for (const side of SIDES) {
        const { node, port } = edge[side];
        const finding = node && port && compare(scope, edge, side, node, port);
        if (finding) report(finding);
      }
    }
  },
};

function compare(scope: Scope, edge: GraphEdge, side: Side, node: GraphNode, port: Port): FindingDraft | undefined {
  const { document } = scope.file;
  const { object, string } = copiesOf(document, edge, side);
  const rewriting = (...ports: Port[]): Pick<FindingDraft, "fixes"> => ({
    fixes: () =>
      suggestionFixes(ports, (each) =>
        unsafeFix(`Write both copies for ${quote(each.id)}`, [reattachment(scope, edge, side, node, each.handle)]),
      ),
  });
  const nameOf = (copy: HandleCopy): string => quote(copy === object ? `data.${HANDLE_KEYS[side]}` : HANDLE_KEYS[side]);
  const placeOf = (copy: HandleCopy, key: string): FindingDraft["at"] =>
    copy === object ? [...copy.path, key] : copy.path;

  const copies = [object, string].filter(({ handle }) => portNameOf(handle, side) !== undefined);
  // What else is lacking has its own finding, whose repair covers these copies too.
  if (!copies.includes(object)) return undefined;
  for (const copy of copies) {
    if (copy.handle!.id !== node.id) {
      const message = `The id in ${nameOf(copy)} is not that of the edge's ${side}, ${quote(node.id)}. Correct it.`;
      return { at: placeOf(copy, "id"), message, ...rewriting(port) };
    }
  }
  const drawn = portsOn(node, side).find(({ id }) => id === portNameOf(string.handle, side));
  if (drawn && drawn !== port) {
    return {
      at: string.path,
      message: `The editor draws this edge at ${quote(drawn.id)}, but the backend uses ${quote(port.id)}. Choose one.`,
      related: [{ at: object.path, message: "The backend reads this copy." }],
      ...rewriting(port, drawn),
    };
  }
  const { proxy } = asObject(document.valueAt(port.path!));
  if (side === "target" && node.subgraphId !== undefined && proxy != null && !sameValue(object.handle!.proxy, proxy)) {
    const message = `The "proxy" in ${nameOf(object)} is not that of the field ${quote(port.id)}, so the edge does not reach into the group. Update it.`;
    return { at: placeOf(object, "proxy"), message, ...rewriting(port) };
  }
  // Where the ports themselves do not fit, true handles would not help.
  if (typesClash(edge.source.port, edge.target.port)) return undefined;
  for (const copy of copies) {
    const key = staleKey(document, copy.handle!, node, port, side);
    if (key === undefined) continue;
    const isFatal = copy === object && isRefusedFor(document, edge, key);
    const consequence = isFatal ? "the backend refuses the flow" : "the editor may drop this edge";
    const message = `The ${quote(key)} in ${nameOf(copy)} does not match the port ${quote(port.id)}, so ${consequence}. Update it.`;
    return { at: placeOf(copy, key), severity: isFatal ? "error" : "warning", message, ...rewriting(port) };
  }
  return undefined;
}

/** The backend needs a source to have a `dataType`, but never compares it. */
function isRefusedFor(document: SourceDocument, edge: GraphEdge, key: string): boolean {
  if (key !== "dataType") return isRefused(document, edge);
  return document.valueAt([...edge.path, "data", "sourceHandle", key]) === undefined;
}

function staleKey(
  document: SourceDocument,
  handle: JsonObject,
  node: GraphNode,
  port: Port,
  side: Side,
): string | undefined {
  const expected = handleFor(document, node, port, side);
  const { types, selected, allows_loop } = asObject(document.valueAt(port.path!));
  // Versions differ on the types of a loop's output, and of an output with several of which none is chosen.
  const isSettled = allows_loop !== true && (asArray(types).length === 1 || typeof selected === "string");
  const keys = "fieldName" in expected ? ["type", "inputTypes"] : ["dataType", ...(isSettled ? ["output_types"] : [])];
  const comparable = (value: MaybeJson): string =>
    JSON.stringify(currentNames(Array.isArray(value) ? value : value ? [value] : []));
  return keys.find((key) => comparable(handle[key]) !== comparable(expected[key]));
}
