import type { WorkflowFile } from "../contract/dialect";
import { edgeIdMaker } from "../contract/editing";
import { nameOf } from "../contract/schema-wording";
import { nodeIdsAt } from "../contract/owners";
import { type Fix, type Rule, safeFix, unsafeFix } from "../contract/rule";
import { type SchemaError, schemaErrors } from "../contract/shape";
import { asPoint, COLUMN_WIDTH, freePosition } from "../contract/shared/canvas";
import type { GraphEdge } from "../graph/model";
import { similarNames } from "../text/names";
import { didYouMean, quote } from "../text/wording";
import { renameKey, set } from "../syntax/changes";
import { type JsonPath, parentOf, PathMap } from "../syntax/path";
import { asObject } from "../syntax/value";

export const missingField: Rule = {
  id: "missing-field",
  severity: "error",
  docs: {
    summary: "A field that the format requires is missing.",
    why: "The application rejects the file, or fails on it. Where it copes, this is a warning.",
    fix: "Add the field. A missing edge id or position is added safely, and a misspelt key can be renamed.",
  },
  example: {
    dialect: "react-flow",
    diff: `
 { "nodes": [{ "id": "load",
+  "position": { "x": 0, "y": 0 },
   "data": {} }], "edges": [] }`,
  },
  check(file, report) {
    let supplied: PathMap<Fix> | undefined;
    for (const error of schemaErrors(file)) {
      if (error.keyword !== "required") continue;
      const { severity, message, fixes } = file.dialect.overrideSchemaError?.(file, error) ?? {};
      if (severity === "off") continue;
      const key = String(error.path.at(-1));
      const owner = parentOf(error.path);
      const slip = misspelling(file, error);
      const advice = slip === undefined ? " Add it." : ` It has ${quote(slip)}.${didYouMean(key)}`;
      report({
        at: slip === undefined ? owner : { path: [...owner, slip], part: "key" },
        severity,
        message: message ?? `${quote(key)} is missing from ${describeOwner(file, owner)}.${advice}`,
        fixes() {
          if (slip !== undefined) return [unsafeFix(`Rename to ${quote(key)}`, [renameKey([...owner, slip], key)])];
          const fix = (supplied ??= suppliableFields(file)).get(error.path);
          return fixes?.() ?? (fix ? [fix] : []);
        },
      });
    }
  },
};

function describeOwner(file: WorkflowFile, path: JsonPath): string {
  const { id } = asObject(file.json.valueAt(path));
  const isListed = typeof path.at(-1) === "number" && (typeof id === "string" || typeof id === "number");
  const name = isListed ? `${quote(id)} in ${nameOf(parentOf(path))}` : nameOf(path);
  const [nodeId, otherEnd] = nodeIdsAt(file, parentOf(path));
  return nodeId === undefined || otherEnd !== undefined ? name : `${name} of node ${quote(nodeId)}`;
}

/** A sibling that the format does not know and whose name is all but the missing one. */
function misspelling(file: WorkflowFile, { path }: SchemaError): string | undefined {
  const key = String(path.at(-1));
  const owner = parentOf(path);
  const strangers = Object.keys(asObject(file.json.valueAt(owner))).filter(
    (other) => Math.abs(other.length - key.length) <= 1 && !file.dialect.fields.covers(file, [...owner, other]),
  );
  return key.length > 3 && file.dialect.fields.covers(file, path) ? similarNames(key, strangers)[0] : undefined;
}

/** The fixes for edge ids and positions, settled together so that no two collide. */
function suppliableFields({ json, workflow }: WorkflowFile): PathMap<Fix> {
  const fixes = new PathMap<Fix>();
  const isAbsent = (path: JsonPath | undefined): path is JsonPath => !!path && json.valueAt(path) === undefined;
  for (const graph of workflow.graphs) {
    const freshId = edgeIdMaker(graph);
    for (const edge of graph.edges) {
      if (!isAbsent(edge.idPath) || typeof edge.idPath.at(-1) !== "string") continue;
      const isNumbered = typeof json.valueAt(edge.source.at.path) === "number";
      if (!isNumbered) fixes.set(edge.idPath, safeFix("Add an id", [set(edge.idPath, freshId(idFor(edge)), "source")]));
    }
    let { x } = freePosition(graph.nodes);
    for (const { path, positionPath, parent } of graph.nodes) {
      if (!isAbsent(positionPath) || positionPath.at(-1) !== "position") continue;
      const lastSeen = parent ? undefined : asPoint(json.valueAt([...path, "positionAbsolute"]));
      const position = { x, y: 0, ...lastSeen };
      fixes.set(positionPath, safeFix("Add a position", [set(positionPath, position, "data")]));
      x += COLUMN_WIDTH;
    }
  }
  return fixes;
}

function idFor({ source, target }: GraphEdge): string {
  const parts = ["edge", source.nodeId, source.port?.id, "to", target.nodeId, target.port?.id];
  return parts.filter((part) => part !== undefined).join("_");
}
