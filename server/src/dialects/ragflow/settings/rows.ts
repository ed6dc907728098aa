// The lists among an operator's settings whose rows the engine reads with no default.
import type { JsonPath } from "../../../syntax/path";
import { asString, type JsonObject, mapObjects } from "../../../syntax/value";
import type { Settings } from "../model";
import { REFUSAL, type SettingSpec } from "./catalogue";

export interface Row {
  values: JsonObject;
  path: JsonPath;
  specs: readonly SettingSpec[];
}

const FAILURE = "RAGFlow's Python engine fails when the node runs.";

const needed = (id: string, consequence = FAILURE): SettingSpec => ({ id, required: true, consequence });
const choice = (id: string, options: string[], consequence = FAILURE): SettingSpec => ({
  ...needed(id, consequence),
  options,
});

const TEXT_TESTS = ["contains", "not contains", "start with", "end with", "empty", "not empty"];
const COMPARISONS = [...TEXT_TESTS, "=", "≠", ">", "<", "≥", "≤"];
const ASSIGNMENTS = ["overwrite", "clear", "set", "append", "extend", "remove_first", "remove_last"];

const NEVER_HOLDS = "RAGFlow's Python engine never takes this case.";
const CASE = [needed("items", NEVER_HOLDS)];
const SUBJECT = [needed("cpn_id", NEVER_HOLDS)];
const CASE_TEST = [choice("operator", COMPARISONS)];
const GROUP = [needed("group_name", REFUSAL), needed("variables", REFUSAL)];
const LOOP_VARIABLE = [needed("variable"), needed("type"), choice("input_mode", ["constant", "variable"])];
const LOOP_TEST = [needed("variable"), choice("operator", [...COMPARISONS, "is", "is not"])];
const ASSIGNMENT = [
  needed("variable"),
  choice(
    "operator",
    [...ASSIGNMENTS, "+=", "-=", "*=", "/="],
    "RAGFlow's Python engine fails, or empties the variable.",
  ),
];

export function rowsOf(settings: Settings): Row[] {
  switch (settings.operator) {
    case "Switch":
      return rowsIn(settings, "conditions", CASE).flatMap((condition) => [condition, ...testsOf(condition)]);
    case "VariableAggregator":
      return rowsIn(settings, "groups", GROUP);
    case "VariableAssigner":
      return rowsIn(settings, "variables", ASSIGNMENT);
    case "Loop":
      return [
        ...rowsIn(settings, "loop_variables", LOOP_VARIABLE),
        ...rowsIn(settings, "loop_termination_condition", LOOP_TEST),
      ];
    default:
      return [];
  }
}

/** A test with no subject is passed over, which matters only if it leaves none. */
function testsOf(condition: Row): Row[] {
  const tests = rowsIn(condition, "items", CASE_TEST).filter(({ values }) => asString(values.cpn_id));
  return tests.length > 0 ? tests : rowsIn(condition, "items", SUBJECT).slice(0, 1);
}

function rowsIn(owner: Omit<Row, "specs">, key: string, specs: Row["specs"]): Row[] {
  return mapObjects(owner.values[key], [...owner.path, key], (values, path) => ({ values, path, specs }));
}
