import { replace, set } from "../../json/changes";
import { isWithin } from "../../json/path";
import type { Dialect, FaultVerdict, NodeTypeRuling, NodeTypeSite, Reduction } from "../dialect";
import { type Fix, unsafeFix } from "../rule";
import type { ShapeFault } from "../shape";
import { clone } from "./clone";
import { completeText } from "./completion";
import { editing } from "./editing";
import { adoptReferences } from "./extraction";
import { fields } from "./fields";
import { recognise, resembles } from "./layout";
import { mentions } from "./mentions";
import type { RagflowFile, RagflowWorkflow } from "./model";
import { isEntryId } from "./operators";
import { prompt } from "./prompt";
import { read } from "./read";
import { references } from "./references";
import { brokenContainer } from "./rules/broken-container";
import { deadRoute } from "./rules/dead-route";
import { emptyRoute } from "./rules/empty-route";
import { graphDrift } from "./rules/graph-drift";
import { importsEmpty } from "./rules/imports-empty";
import { leftoverRunState } from "./rules/leftover-run-state";
import { missingEntry } from "./rules/missing-entry";
import { missingToolBox } from "./rules/missing-tool-box";
import { routeMismatch } from "./rules/route-mismatch";
import { leftoversIn, RUN_STATE_LOSS } from "./run-state";
import { secrets } from "./secrets";

export const ragflow: Dialect<RagflowWorkflow> = {
  name: "ragflow",
  title: "RAGFlow",
  markers: ["component_name", "nodes"],
  recognise,
  resembles,
  read,
  fields,
  reductions,
  rules: [
    graphDrift,
    deadRoute,
    routeMismatch,
    emptyRoute,
    brokenContainer,
    missingEntry,
    missingToolBox,
    leftoverRunState,
    importsEmpty,
  ],
  ruleOnNodeType,
  judgeFault,
  secrets,
  references,
  mentions,
  completeText,
  // Edges set the order of running, and the last category is the fallback.
  ordered: { edges: true, keysOf: ["category_description"] },
  editing,
  exporting: {
    prompt,
    clone,
    adoptReferences,
    requiredNodes: ({ graph }) => [...graph.nodesById.keys()].filter(isEntryId),
  },
};

function reductions({ workflow }: RagflowFile): Reduction[] {
  return leftoversIn(workflow.layout).map(({ path, blank }) => ({
    at: path,
    changes: [replace(path, blank)],
    note: "Emptied state that a run left behind.",
    loss: `A run left this state behind. ${RUN_STATE_LOSS}`,
  }));
}

const USER_DATA = new Set(["globals", "variables", "history", "messages", "memory", "retrieval", "reference"]);

const TYPE_KEYS = ["type", "label", "component_name", "node_type_id", "visual_type"];

function ruleOnNodeType({ workflow: { layout } }: RagflowFile, { path }: NodeTypeSite): NodeTypeRuling {
  const [section, ...rest] = isWithin(path, layout.path) ? path.slice(layout.path.length) : [];
  if (section === "components" && rest.length === 1) return { kind: "ignore" };
  const [, owner, member] = section === "graph" ? rest.slice(1) : rest;
  const isSetting = (owner === "data" && member === "form") || (owner === "obj" && member === "params");
  return isSetting || USER_DATA.has(String(section)) ? { kind: "data" } : { kind: "structure", twins: TYPE_KEYS };
}

const RUN_LISTS = new Set(["history", "path", "retrieval"]);

function judgeFault({ workflow: { layout } }: RagflowFile, { keyword, path }: ShapeFault): FaultVerdict | undefined {
  const key = String(path.at(-1));
  if (keyword !== "required") return undefined;
  const addList = (): Fix[] => [unsafeFix(`Add an empty "${key}"`, [set(path, [])])];
  // Importing fills these in, so only a file that goes straight to the engine needs them.
  if (RUN_LISTS.has(key)) return { severity: layout.canvasPath ? "info" : "warning", fixes: addList };
  if (key === "tools") return { severity: "warning", fixes: addList };
  return key === "name" || (key === "id" && path.at(-3) === "edges") ? { severity: "warning" } : undefined;
}
