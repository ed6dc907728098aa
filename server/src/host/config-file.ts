import shape from "../../../schemas/flowsift.schema.json?shape";
import { describeFault } from "../dialects/fault-wording";
import type { Options } from "../dialects/options";
import { faultsOf } from "../dialects/shape";
import { similarNames } from "../graph/names";
import { didYouMean, quote } from "../graph/wording";
import { parseJson } from "../json/document";
import { FlowsiftError } from "../json/error";
import { LineIndex } from "../json/lines";
import { asObject } from "../json/value";
import { ALL_RULES, ruleById } from "../rules/registry";
import { readText } from "./files";

export interface ConfigFile extends Pick<
  Options,
  "rules" | "weatherEdition" | "dropUnknown" | "deletedPorts" | "nodeTypes"
> {
  objectInfo?: string;
  exclude?: string[];
}

/** Reads a `flowsift.json`. Any fault is an error: a misspelt setting must not pass for one that works. */
export function readConfigFile(path: string): ConfigFile {
  const json = parseJson(readText(path), { allowTrailingCommas: true });
  const faultAt = (offset: number, message: string): FlowsiftError =>
    new FlowsiftError("configuration", `Line ${new LineIndex(json.text).positionAt(offset).line}: ${message}`);

  if (json.errors[0]) throw faultAt(json.errors[0].start, json.errors[0].message);
  const [fault] = faultsOf(shape, json.value);
  if (fault) {
    const isStranger = fault.keyword === "additionalProperties" && fault.path.length === 1;
    const similar = isStranger
      ? similarNames(String(fault.path[0]), Object.keys(asObject(shape.schema.properties)))
      : [];
    throw faultAt(json.spanOf(fault.path).start, describeFault(fault) + didYouMean(similar[0]));
  }
  const config = json.value as ConfigFile;
  const unknown = Object.keys(config.rules ?? {}).find((id) => !ruleById(id));
  if (unknown !== undefined) {
    const [similar] = similarNames(
      unknown,
      ALL_RULES.map(({ id }) => id),
    );
    throw faultAt(
      json.spanOf(["rules", unknown]).start,
      `There is no rule called ${quote(unknown)}.${didYouMean(similar)}`,
    );
  }
  return config;
}
