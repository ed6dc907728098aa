// A file does not list a node's ports. They follow from its type and settings, for certain only with a catalogue.
import type { GraphNode, Port } from "../../graph/model";
import { asArray, asNumber, asObject, asString, type JsonObject, type MaybeJson } from "../../syntax/value";
import type { DeclaredPort, Description } from "./catalogue/description";
import { handleOf, MAIN, MAX_INDEX } from "./handles";
import { CORE, isLeaf, LANGCHAIN, needsModel, serviceOf } from "./type-names";

export const ERROR_OUTPUT = "error";
export const WITH_ERROR_OUTPUT = "continueErrorOutput";
const MODEL = "ai_languageModel";

type Ports = Pick<GraphNode, "inputs" | "outputs" | "knownInputs" | "knownOutputs">;
type Names = readonly (string | undefined)[];

const ONE_MAIN: readonly DeclaredPort[] = [{ type: MAIN }];

export function portsOf(type: string, raw: JsonObject, description: Description | undefined): Ports {
  const parameters = asObject(raw.parameters);
  const branches = BRANCHES.get(type)?.(parameters, asNumber(raw.typeVersion) ?? Infinity);
  const service = serviceOf(type, parameters);
  const declared = description?.outputs ?? branches?.map((name) => ({ type: MAIN, name }));
  const outputs = declared ?? (service ? [{ type: service }] : ONE_MAIN);
  const hasErrorOutput = raw.onError === WITH_ERROR_OUTPUT && (declared ?? !hasUncountedOutputs(type));
  const steps = service ? [] : type === MERGE ? mergeInputs(parameters) : ONE_MAIN;
  const inputs = description?.inputs ?? (needsModel(type) ? [...steps, { type: MODEL, isRequired: true }] : steps);
  const isKnownLeaf = service !== undefined && isLeaf(type);
  return {
    inputs: numbered(inputs, raw.disabled !== true),
    outputs: numbered(
      hasErrorOutput ? [...outputs, { type: MAIN, name: ERROR_OUTPUT, isError: true }] : outputs,
      false,
    ),
    knownInputs: description?.inputs !== undefined || isKnownLeaf,
    knownOutputs: (description !== undefined && declared !== undefined) || isKnownLeaf,
  };
}

/** A port goes by its name if that is its own, and otherwise by its handle. */
function numbered(ports: readonly DeclaredPort[], mayRequire: boolean): Port[] {
  if (ports === ONE_MAIN) return [{ id: MAIN, handle: "0", types: [MAIN], isPlain: true }];
  const mains = ports.filter(({ type }) => type === MAIN);
  const hasOneUsual = mains.length - Number(mains.at(-1)?.isError ?? false) === 1;
  const counts = new Map<string, number>();
  const names = new Set<string>();
  return ports.map(({ type, name, isError, isRequired, takesOne }): Port => {
    const index = counts.get(type) ?? 0;
    counts.set(type, index + 1);
    const [handle, types] = [handleOf(type, index), [type]];
    if (type !== MAIN) {
      const spec =
        isRequired && mayRequire ? { id: handle, required: true, needsEdge: true, accepts: types } : undefined;
      return { id: handle, handle, types, feeds: type, takesOneEdge: takesOne, spec };
    }
    const isNamed = name && !/^\d+$/.test(name) && !names.has(name) && names.add(name);
    const id = isNamed ? name : hasOneUsual && index === 0 ? MAIN : handle;
    return { id, handle, types, isPlain: mains.length === 1 && !isNamed, isSecondary: isError };
  });
}

const MERGE = `${CORE}.merge`;

function mergeInputs({ numberInputs }: JsonObject): DeclaredPort[] {
  return unnamed(numberInputs, 2).map(() => ({ type: MAIN }));
}

function unnamed(count: MaybeJson, usual: number): Names {
  return Array.from({ length: Math.min(asNumber(count) ?? usual, MAX_INDEX) }, () => undefined);
}

function namesIn(list: MaybeJson, key: string): Names {
  return asArray(list).map((item) => asString(asObject(item)[key]));
}

/** The outputs of the nodes that branch. A catalogue gives some of these only as code, which is never run here. */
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
  const list = asObject(rules)[version < 3 ? "rules" : "values"];
  if (!Array.isArray(list)) return undefined;
  return [...namesIn(list, "outputKey"), ...(asObject(options).fallbackOutput === "extra" ? ["fallback"] : [])];
}

const SEVERAL_OUTPUTS =
  /\.(?:switch|compareDatasets|evaluation|guardrails|sentimentAnalysis|webhook|respondToWebhook)$/;

/** The error output is the last, so its index is not known for these. */
function hasUncountedOutputs(type: string): boolean {
  return SEVERAL_OUTPUTS.test(type);
}

/** The index that a node's error output has, or would have once it is turned on. */
export function errorIndexOf({ outputs, type = "", knownOutputs }: GraphNode): number | undefined {
  const usual = outputs.filter(({ types, isSecondary }) => types?.[0] === MAIN && !isSecondary).length;
  return knownOutputs || usual > 1 || !hasUncountedOutputs(type) ? usual : undefined;
}
