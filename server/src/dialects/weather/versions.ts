import type { GraphNode } from "../../graph/model";
import type { JsonPath } from "../../syntax/path";
import { asObject, isEmpty, type MaybeJson } from "../../syntax/value";
import type { WorkflowFile } from "../../contract/dialect";

const VERSION =
  /^(?:latest(?:-[A-Za-z]+)?|(?:[\^~]|[<>]=?)\d+\.\d+\.\d+|\d+\.\d+\.\d+(?<prerelease>-[\w.-]+)?(?:\+[\w.-]+)?)$/;

export interface NodeVersion {
  node: GraphNode;
  path: JsonPath;
  value: MaybeJson;
  standing: "missing" | "invalid" | "prerelease";
}

/** The nodes whose version is not a plain, valid one. It may be on the node or in its `data`. */
export function doubtfulVersions({ json, workflow }: WorkflowFile): NodeVersion[] {
  const found: NodeVersion[] = [];
  for (const node of workflow.graphs[0]!.nodes) {
    const object = asObject(json.valueAt(node.path));
    const isInData = isEmpty(object.version) && !isEmpty(asObject(object.data).version);
    const value = isInData ? asObject(object.data).version : object.version;
    const match = typeof value === "string" && value.length < 200 ? VERSION.exec(value) : null;
    if (match && !match.groups?.prerelease) continue;
    const standing = match ? "prerelease" : value == null || value === "" ? "missing" : "invalid";
    found.push({ node, value, standing, path: [...node.path, ...(isInData ? ["data"] : []), "version"] });
  }
  return found;
}
