import type { Rule } from "../../../contract/rule";
import type { FlowiseWorkflow } from "../model";
import { brokenBranch } from "./broken-branch";
import { brokenJoin } from "./broken-join";
import { duplicateStepName } from "./duplicate-step-name";
import { edgeAcrossIteration } from "./edge-across-iteration";
import { extraStart } from "./extra-start";
import { malformedJson } from "./malformed-json";
import { missingEnd } from "./missing-end";
import { missingParam } from "./missing-param";
import { missingStart } from "./missing-start";
import { unfilledPrompt } from "./unfilled-prompt";
import { unresolvedVariable } from "./unresolved-variable";
import { unusedEdge } from "./unused-edge";

export const RULES: readonly Rule<FlowiseWorkflow>[] = [
  missingStart,
  extraStart,
  missingEnd,
  brokenBranch,
  brokenJoin,
  edgeAcrossIteration,
  unresolvedVariable,
  missingParam,
  unfilledPrompt,
  malformedJson,
  duplicateStepName,
  unusedEdge,
];
