import type { Dialect, Reduction } from "../../contract/dialect";
import { replace } from "../../syntax/changes";
import { completeText } from "./completion";
import { fields } from "./fields";
import { recognise, resembles } from "./layout";
import { mentions } from "./mentions";
import type { RagflowFile, RagflowWorkflow } from "./model";
import { toPrompt } from "./prompt";
import { holdersOf, read, rereadNode } from "./read";
import { references } from "./references";
import { brokenContainer } from "./rules/broken-container";
import { deadRoute } from "./rules/dead-route";
import { emptyRoute } from "./rules/empty-route";
import { graphDrift } from "./rules/graph-drift";
import { importsEmpty } from "./rules/imports-empty";
import { leftoverRunState } from "./rules/leftover-run-state";
import { missingComponents } from "./rules/missing-components";
import { missingEntry } from "./rules/missing-entry";
import { missingForm } from "./rules/missing-form";
import { missingGlobal } from "./rules/missing-global";
import { missingToolBox } from "./rules/missing-tool-box";
import { repeatedJoin } from "./rules/repeated-join";
import { routeMismatch } from "./rules/route-mismatch";
import { undeclaredOutput } from "./rules/undeclared-output";
import { unidentifiedTool } from "./rules/unidentified-tool";
import { unusableSetting } from "./rules/unusable-setting";
import { overrideSchemaError, ruleOnNodeType } from "./rulings";
import { runOf } from "./run";
import { leftoversIn, RUN_STATE_LOSS } from "./run-state";
import { needs, secrets, traces } from "./sharing";
import { steeringOf } from "./run/steering";
import { writer } from "./writing/writer";

export const ragflow: Dialect<RagflowWorkflow, "ragflow"> = {
  name: "ragflow",
  title: "RAGFlow",
  markers: ["component_name", "nodes"],
  recognise,
  resembles,
  read,
  rereadNode,
  holdersOf,
  fields,
  reductions,
  rules: [
    graphDrift,
    deadRoute,
    routeMismatch,
    emptyRoute,
    undeclaredOutput,
    brokenContainer,
    repeatedJoin,
    unusableSetting,
    missingEntry,
    missingGlobal,
    missingComponents,
    missingForm,
    unidentifiedTool,
    missingToolBox,
    leftoverRunState,
    importsEmpty,
  ],
  inapplicable: ["unroutable-id", "unknown-input", "type-mismatch"],
  ruleOnNodeType,
  overrideSchemaError,
  secrets,
  traces,
  needs,
  references,
  mentions,
  completeText,
  runOf,
  toPrompt,
  steeringOf,
  writer,
};

function reductions({ workflow }: RagflowFile): Reduction[] {
  return leftoversIn(workflow.layout).map(({ path, blank }) => ({
    at: path,
    changes: [replace(path, blank)],
    note: "Emptied state that a run left behind.",
    loss: `A run left this state behind. ${RUN_STATE_LOSS}`,
  }));
}
