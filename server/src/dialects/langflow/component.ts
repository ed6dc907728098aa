// What a node's `data.node` says of the component that it is.
import type { GraphNode } from "../../graph/model";
import type { SourceDocument } from "../../syntax/document";
import type { JsonPath } from "../../syntax/path";
import { asObject, asString, type JsonObject } from "../../syntax/value";

export function componentPath({ path }: GraphNode): JsonPath {
  return [...path, "data", "node"];
}

export function componentOf(document: SourceDocument, node: GraphNode): JsonObject {
  return asObject(document.valueAt(componentPath(node)));
}

/** The Python that runs. */
export function codeOf({ template }: JsonObject): string | undefined {
  return asString(asObject(asObject(template).code).value) || undefined;
}

/** Early versions built most nodes from classes of their own, which `_type` names. */
export function runsOwnCode({ template }: JsonObject): boolean {
  const { _type } = asObject(template);
  return _type === "Component" || _type === "CustomComponent";
}

/** Whether its author wrote or changed its code. */
export function isCustom(type: string | undefined, { edited }: JsonObject): boolean {
  return edited === true || type === "CustomComponent";
}

/** The backend picks a node's class by this part of its id. */
export function idPrefixOf(id: string): string {
  return id.split("-", 1)[0]!;
}

export function isLoop(type: string | undefined): boolean {
  return type === "LoopComponent" || type === "Loop";
}

export function isIfElse(type: string | undefined): boolean {
  return type === "ConditionalRouter";
}

export function lacksCode(document: SourceDocument, node: GraphNode): boolean {
  const component = componentOf(document, node);
  return (
    node.role === "step" && node.subgraphId === undefined && runsOwnCode(component) && codeOf(component) === undefined
  );
}
