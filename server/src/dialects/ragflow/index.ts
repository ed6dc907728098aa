import { replace } from "../../syntax/changes";
import type { Dialect, Reduction } from "../../contract/dialect";
import { clone } from "./clone";
import { completeText } from "./completion";
import { editing } from "./editing";
import { adoptReferences, closeOff } from "./extraction";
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
import { undeclaredOutput } from "./rules/undeclared-output";
import { overrideSchemaError, ruleOnNodeType } from "./rulings";
import { leftoversIn, RUN_STATE_LOSS } from "./run-state";
import { secrets } from "./secrets";
import { declarationsOf } from "./variables";

export const ragflow: Dialect<RagflowWorkflow> = {
  name: "ragflow",
  title: "RAGFlow",
  keys: { parent: ["parentId", "parent_id"], settings: ["params", "form"] },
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
    undeclaredOutput,
    brokenContainer,
    missingEntry,
    missingToolBox,
    leftoverRunState,
    importsEmpty,
  ],
  ruleOnNodeType,
  overrideSchemaError,
  secrets,
  references,
  declaredOutputs({ workflow }, { id }) {
    const step = workflow.steps.get(id);
    return step ? declarationsOf(step) : [];
  },
  mentions,
  completeText,
  // Edges set the order of running, and the last category is the fallback.
  ordered: { edges: true, keysOf: ["category_description"] },
  editing,
  exporting: {
    prompt,
    clone,
    adoptReferences,
    closeOff,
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
