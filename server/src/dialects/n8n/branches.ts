// The outputs of the nodes that branch. A catalogue gives some of these only as code, which is never run here.
import { asArray, asNumber, asObject, asString, type JsonObject, type MaybeJson } from "../../syntax/value";
import { MAX_INDEX } from "./handles";
import { CORE, LANGCHAIN } from "./type-names";

/** An item for each output, which is its name if it has one. */
type Names = readonly (string | undefined)[];

/** Nothing if the type does not branch, or if its settings leave the count open. */
export function branchesOf(type: string, parameters: JsonObject, version: number): Names | undefined {
  return BRANCHES.get(type)?.(parameters, version);
}

const SEVERAL_OUTPUTS =
  /\.(?:switch|compareDatasets|evaluation|guardrails|sentimentAnalysis|webhook|respondToWebhook)$/;

/** Whether the type can have several outputs even where `branchesOf` gives none. */
export function hasUncountedOutputs(type: string): boolean {
  return SEVERAL_OUTPUTS.test(type);
}

function unnamed(count: MaybeJson, usual: number): Names {
  return Array.from({ length: Math.min(asNumber(count) ?? usual, MAX_INDEX) }, () => undefined);
}

function namesIn(list: MaybeJson, key: string): Names {
  return asArray(list).map((item) => asString(asObject(item)[key]));
}

const BRANCHES = new Map<string, (parameters: JsonObject, version: number) => Names | undefined>([
  [`${CORE}.if`, () => ["true", "false"]],
  [
    `${CORE}.splitInBatches`,
    (_, version) => (version < 2 ? undefined : version < 3 ? ["loop", "done"] : ["done", "loop"]),
  ],
  [`${CORE}.switch`, switchOutputs],
  [
    `${LANGCHAIN}.textClassifier`,
    ({ categories, options }) => [
      ...namesIn(asObject(categories).categories, "category"),
      ...(asObject(options).fallback === "other" ? ["other"] : []),
    ],
  ],
]);

function switchOutputs(
  { mode, rules, options, numberOutputs, outputsAmount }: JsonObject,
  version: number,
): Names | undefined {
  const count = version < 3 ? outputsAmount : numberOutputs;
  if (version < 2) return unnamed(4, 4);
  if (mode === "expression") return typeof count === "string" ? undefined : unnamed(count, 4);
  // A file leaves out the rules while they are the default: none, or from version 3 an empty one.
  const list = rules === undefined ? (version < 3 ? [] : [{}]) : asObject(rules)[version < 3 ? "rules" : "values"];
  if (!Array.isArray(list)) return undefined;
  return [...namesIn(list, "outputKey"), ...(asObject(options).fallbackOutput === "extra" ? ["fallback"] : [])];
}
