// The handles by which edges enter and leave a node.
import { asId } from "../../contract/ids";
import type { GraphNode, Port } from "../../graph/model";
import { below, type JsonPath } from "../../syntax/path";
import { asString, type JsonObject, mapObjects, type MaybeJson, valueAt } from "../../syntax/value";

export const SOURCE = "source";
export const TARGET = "target";
export const FAIL_BRANCH = "fail-branch";

/** Where an agent keeps its branches: for the editor, and again in the job that an export adds. */
const ROUTING: readonly JsonPath[] = [["agent_output_routes"], ["agent_job", "output_routes"]];

const WITHOUT_INPUT = new Set<unknown>(["iteration-start", "loop-start"]);
const WITHOUT_OUTPUT = new Set<unknown>(["end", "loop-end", "knowledge-index"]);

/** A handle as its author meant it. Without quotes YAML reads `true` and `1` as other types, which the schema reports. */
export function asHandle(value: MaybeJson): string | undefined {
  return typeof value === "boolean" ? String(value) : asId(value);
}

export function inputPortsOf({ type, isEntry }: GraphNode): Port[] {
  return isEntry || WITHOUT_INPUT.has(type) ? [] : [plainPort(TARGET)];
}

export function outputPortsOf({ type }: GraphNode, data: JsonObject, path: JsonPath): Port[] {
  if (WITHOUT_OUTPUT.has(type)) return [];
  const failure = data.error_strategy === FAIL_BRANCH ? [{ ...impliedPort(FAIL_BRANCH), isSecondary: true }] : [];
  return [...(readBranches(type, data, path) ?? [plainPort(SOURCE)]), ...failure];
}

function readBranches(type: string | undefined, data: JsonObject, path: JsonPath): Port[] | undefined {
  const listed = (list: JsonPath, key: string, titleOf: (entry: JsonObject, index: number) => MaybeJson): Port[] =>
    mapObjects(valueAt(data, list), [...path, ...list], (entry, at, index) => {
      const id = asHandle(entry[key]);
      const title = asString(titleOf(entry, index));
      return id === undefined ? undefined : { id, handle: id, title, path: at, idPath: below(at, key) };
    });
  switch (type) {
    case "if-else": {
      const cases = listed(["cases"], "case_id", (_, index) => (index === 0 ? "IF" : `ELIF ${index}`));
      const all = data.cases == null ? [impliedPort("true", "IF")] : cases;
      return all.some(({ id }) => id === "false") ? all : [...all, impliedPort("false", "ELSE")];
    }
    case "question-classifier":
      return listed(["classes"], "id", ({ label, name }) => label || name);
    case "human-input":
      return [
        ...listed(["user_actions"], "id", ({ title }) => title),
        { ...impliedPort("__timeout"), isSecondary: true },
      ];
    case "agent": {
      const routing = ROUTING.find((at) => valueAt(data, at) != null);
      if (!routing || !valueAt(data, [...routing, "enabled"])) return undefined;
      return listed([...routing, "routes"], "id", ({ label, name }) => label || name);
    }
    default:
      return undefined;
  }
}

function plainPort(id: string): Port {
  return { id, handle: id, isPlain: true };
}

function impliedPort(id: string, title?: string): Port {
  return { id, handle: id, title };
}

/** Whether the engine follows only the edges that leave by the handle which the node chooses. */
export function isBranching({ outputs }: GraphNode): boolean {
  return outputs.some(({ id }) => id !== SOURCE);
}
