import type { WorkflowFile } from "../../contract/dialect";
import type { GraphNode } from "../../graph/model";
import type { JsonPath } from "../../syntax/path";
import { asObject, isEmpty, type MaybeJson } from "../../syntax/value";

const VERSION =
  /^(?:latest(?:-[A-Za-z]+)?|(?:[\^~]|[<>]=?)\d+\.\d+\.\d+|\d+\.\d+\.\d+(?<prerelease>-[\w.-]+)?(?:\+[\w.-]+)?)$/;

export interface NodeVersion {
  path: JsonPath;
  value: MaybeJson;
  standing: "valid" | "missing" | "invalid" | "prerelease";
}

/** A node's version may be on the node or in its `data`. */
export function versionOf({ document }: WorkflowFile, node: GraphNode): NodeVersion {
  const object = asObject(document.valueAt(node.path));
  const isInData = isEmpty(object.version) && !isEmpty(asObject(object.data).version);
  const value = isInData ? asObject(object.data).version : object.version;
  const path = [...node.path, ...(isInData ? ["data"] : []), "version"];
  const match = typeof value === "string" && value.length < 200 ? VERSION.exec(value) : null;
  if (match) return { path, value, standing: match.groups?.prerelease ? "prerelease" : "valid" };
  return { path, value, standing: value == null || value === "" ? "missing" : "invalid" };
}
