import { isObject } from "../../syntax/value";
import type { Dialect, NodeTypeRuling, NodeTypeKey } from "../../contract/dialect";
import { allNodes } from "../../contract/editing";
import { hasKeys } from "../../contract/shared/canvas";
import { secretsByName } from "../../contract/shared/secret-names";
import { editing } from "./editing";
import { clone } from "./export/clone";
import { promote } from "./export/promote";
import { prompt } from "./export/prompt";
import { overrideSchemaError } from "./schema-errors";
import { fields } from "./fields";
import { mentions } from "./mentions";
import type { ComfyFile, ComfyWorkflow } from "./model";
import { read, recognise } from "./read";
import { linkMismatch } from "./rules/link-mismatch";
import { missingSubgraph } from "./rules/missing-subgraph";
import { recursiveSubgraph } from "./rules/recursive-subgraph";
import { roundedSeed } from "./rules/rounded-seed";
import { staleCounter } from "./rules/stale-counter";
import { widgetMismatch } from "./rules/widget-mismatch";
import { NAMED_VALUES, VALUES } from "./settings";
import { typesClash } from "./slot-types";
import { references } from "./variables";

/** The members of a node whose keys its author chooses. */
const AUTHORS_DATA = new Set<unknown>(["inputs", "properties", VALUES, NAMED_VALUES]);

export const comfyui: Dialect<ComfyWorkflow> = {
  name: "comfyui",
  title: "ComfyUI",
  keys: { edgeIds: ["link", "links", "linkIds"] },
  markers: ["nodes", "last_node_id"],
  recognise,
  resembles: (text) =>
    hasKeys(text, "last_node_id", "last_link_id") ||
    hasKeys(text, "lastNodeId", "lastLinkId") ||
    hasKeys(text, "nodes", "pos", VALUES),
  allowsNonFinite: true,
  read,
  fields,
  rules: [linkMismatch, staleCounter, missingSubgraph, recursiveSubgraph, roundedSeed, widgetMismatch],
  ruleOnNodeType,
  overrideSchemaError,
  typesClash,
  // Older editors write a size as `{"0": width, "1": height}`.
  spellings: {
    places: (file) => allNodes(file).map(({ path }) => [...path, "size"]),
    normalise: (size) => (isObject(size) && Object.keys(size).join() === "0,1" ? [size[0]!, size[1]!] : size),
  },
  secrets: secretsByName,
  references,
  mentions,
  editing,
  exporting: { prompt, clone, promote },
};

function ruleOnNodeType(_: ComfyFile, { path }: NodeTypeKey): NodeTypeRuling {
  const isData = path.some(
    (step, index) => step === "extra" || (path[index - 2] === "nodes" && AUTHORS_DATA.has(step)),
  );
  return isData ? { kind: "data" } : { kind: "structure", twins: ["type", "node_type_id", "visual_type"] };
}
