import type { Dialect, Workflow } from "../../contract/dialect";
import { reductions, toFull } from "./convert";
import { fields } from "./fields";
import { mentions } from "./mirrors";
import { toPrompt } from "./prompt";
import { read, rereadNode } from "./read";
import { recognise, resembles } from "./recognise";
import { deletedPort } from "./rules/deleted-port";
import { handleSuffix } from "./rules/handle-suffix";
import { idMismatch } from "./rules/id-mismatch";
import { invalidAmount } from "./rules/invalid-amount";
import { invalidParameter } from "./rules/invalid-parameter";
import { invalidVersion } from "./rules/invalid-version";
import { leftoverStandIn } from "./rules/leftover-stand-in";
import { missingVersion } from "./rules/missing-version";
import { overlappingNodes } from "./rules/overlapping-nodes";
import { prereleaseVersion } from "./rules/prerelease-version";
import { retiredNodeType } from "./rules/retired-node-type";
import { retiredPort } from "./rules/retired-port";
import { unknownOutput } from "./rules/unknown-output";
import { overrideSchemaError, ruleOnNodeType } from "./rulings";
import { needs, secrets, traces } from "./sharing";
import { writer } from "./writer";

export const weather: Dialect<Workflow, "weather"> = {
  name: "weather",
  title: "Weather",
  markers: ["nodes"],
  fileNames: /\.wt$/i,
  recognise,
  resembles,
  read,
  rereadNode,
  fields,
  reductions,
  toFull,
  rules: [
    deletedPort,
    idMismatch,
    handleSuffix,
    retiredNodeType,
    retiredPort,
    unknownOutput,
    leftoverStandIn,
    invalidAmount,
    invalidParameter,
    missingVersion,
    invalidVersion,
    prereleaseVersion,
    overlappingNodes,
  ],
  inapplicable: ["missing-parent", "parent-order", "dead-reference", "unreachable-node", "unready-reference"],
  ruleOnNodeType,
  overrideSchemaError,
  whyUnroutable: (id) => (id.includes(".") ? "The engine joins ids with dots to route messages." : undefined),
  secrets,
  traces,
  needs,
  mentions,
  toPrompt,
  writer,
};
