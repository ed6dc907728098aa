import type { Dialect } from "../../contract/dialect";
import { reductions, toFull } from "./convert";
import { editing, mentions, newNode } from "./editing";
import { exporting } from "./exporting";
import { fields } from "./fields";
import { read } from "./read";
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
import { overrideSchemaError, ruleOnNodeType, secrets, typesClash } from "./rulings";

export const weather: Dialect = {
  name: "weather",
  title: "Weather",
  markers: ["nodes"],
  ownsFileName: (name) => /\.wt$/i.test(name),
  recognise,
  resembles,
  read,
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
  ruleOnNodeType,
  overrideSchemaError,
  typesClash,
  whyUnroutable: (id) => (id.includes(".") ? "The engine joins ids with dots to route messages." : undefined),
  secrets,
  mentions,
  newNode,
  keys: { unwanted: ["isDeleted"] },
  editing,
  exporting,
};
