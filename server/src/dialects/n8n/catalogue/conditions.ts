// The tests that a property's `displayOptions` put to the value of another.
import { asArray, asObject, type MaybeJson, sameValue } from "../../../syntax/value";

/** Whether any of the conditions holds. One is either a value to be found among `values`, or a `_cnd` for all of them. */
export function matches(conditions: MaybeJson, values: readonly MaybeJson[]): boolean {
  return asArray(conditions).some((condition) => {
    const [test] = Object.entries(asObject(asObject(condition)._cnd));
    if (!test) return values.includes(condition);
    return values.length === 0 ? test[0] === "not" : values.every((value) => TESTS.get(test[0])?.(value, test[1]));
  });
}

type Test = (value: MaybeJson, operand: MaybeJson) => boolean;

const ofNumbers =
  (test: (value: number, operand: number) => boolean): Test =>
  (value, operand) =>
    typeof value === "number" && typeof operand === "number" && test(value, operand);
const ofText =
  (method: "includes" | "startsWith" | "endsWith"): Test =>
  (value, operand) =>
    typeof value === "string" && typeof operand === "string" && value[method](operand);
const atLeast = ofNumbers((value, limit) => value >= limit);
const atMost = ofNumbers((value, limit) => value <= limit);

/** There is no `regex`, so such a condition never holds: a pattern from a file could hang the check. */
const TESTS = new Map<string, Test>([
  ["eq", sameValue],
  ["not", (value, operand) => !sameValue(value, operand)],
  ["gte", atLeast],
  ["lte", atMost],
  ["gt", ofNumbers((value, limit) => value > limit)],
  ["lt", ofNumbers((value, limit) => value < limit)],
  ["between", (value, range) => atLeast(value, asObject(range).from) && atMost(value, asObject(range).to)],
  ["includes", ofText("includes")],
  ["startsWith", ofText("startsWith")],
  ["endsWith", ofText("endsWith")],
  ["exists", (value) => value != null && value !== ""],
]);
