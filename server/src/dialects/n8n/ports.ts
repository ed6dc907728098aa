// A file does not list a node's ports. They follow from its type and settings, for certain only with a catalogue.
import type { GraphNode, Port } from "../../graph/model";
import { asNumber, asObject, type JsonObject } from "../../syntax/value";
import { branchesOf, hasUncountedOutputs } from "./branches";
import type { Description } from "./catalogue/description";
import { type DeclaredPort, handleOf, MAIN, MAX_INDEX } from "./handles";
import { isLeaf, serviceOf, subNodesNeeded } from "./sub-nodes";
import { CORE } from "./type-names";

export const ERROR_OUTPUT = "error";
export const WITH_ERROR_OUTPUT = "continueErrorOutput";

type Ports = Pick<GraphNode, "inputs" | "outputs" | "knownInputs" | "knownOutputs">;

const ONE_MAIN: readonly DeclaredPort[] = [{ type: MAIN }];

export function portsOf(type: string, raw: JsonObject, description: Description | undefined): Ports {
  const parameters = asObject(raw.parameters);
  const version = asNumber(raw.typeVersion) ?? Infinity;
  const branches = branchesOf(type, parameters, version);
  const service = serviceOf(type, parameters);
  const declared = description?.outputs ?? branches?.map((name) => ({ type: MAIN, name }));
  const outputs = declared ?? (service ? [{ type: service }] : ONE_MAIN);
  // The error output is the last, so it has an index only once the others are counted.
  const hasErrorOutput = raw.onError === WITH_ERROR_OUTPUT && (declared ?? !hasUncountedOutputs(type));
  const steps = service ? [] : type === MERGE ? mergeInputs(parameters) : ONE_MAIN;
  const inputs = description?.inputs ?? withSubNodes(steps, subNodesNeeded(type, parameters, version));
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

function withSubNodes(steps: readonly DeclaredPort[], needed: readonly string[]): readonly DeclaredPort[] {
  return needed.length === 0 ? steps : [...steps, ...needed.map((type) => ({ type, isRequired: true }))];
}

/** A port goes by its name, unless that is a number or an earlier port has it, and otherwise by its handle. */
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
  return Array.from({ length: Math.min(asNumber(numberInputs) ?? 2, MAX_INDEX) }, () => ({ type: MAIN }));
}

/** The index that a node's error output has, or would have once it is turned on. */
export function errorIndexOf({ outputs, type = "", knownOutputs }: GraphNode): number | undefined {
  const usual = outputs.filter(({ types, isSecondary }) => types?.[0] === MAIN && !isSecondary).length;
  return knownOutputs || usual > 1 || !hasUncountedOutputs(type) ? usual : undefined;
}
