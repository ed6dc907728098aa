// Which of a type's properties apply to a node. n8n drops the values of the others as it loads the workflow.
import {
  asArray,
  asObject,
  asString,
  childOf,
  isObject,
  type JsonObject,
  type JsonValue,
  type MaybeJson,
  sameValue,
} from "../../../syntax/value";
import { groupBy } from "../../../util/collections";
import { oncePer } from "../../../util/once";

/** What a condition can ask about, beside the values of its own level. */
export interface Surroundings {
  version: number;
  isTool: boolean;
  /** The node's own parameters, for a level inside them. */
  root?: Level;
}

const byName = oncePer((properties: readonly JsonValue[]) =>
  groupBy(properties.filter(isObject), ({ name }) => asString(name)),
);

/** The values in one object, with the properties that describe them. */
export class Level {
  private readonly found = new Map<string, JsonObject | undefined>();
  private readonly properties: ReadonlyMap<string, readonly JsonObject[]>;

  constructor(
    properties: MaybeJson,
    readonly values: JsonObject,
    private readonly around: Surroundings,
  ) {
    this.properties = byName(asArray(properties));
  }

  names(): Iterable<string> {
    return this.properties.keys();
  }

  declares(name: string): boolean {
    return this.properties.has(name);
  }

  /** The last property of this name whose conditions hold. */
  shown(name: string): JsonObject | undefined {
    if (!this.found.has(name)) {
      // Conditions can refer to each other in a ring.
      this.found.set(name, undefined);
      this.found.set(
        name,
        this.properties.get(name)?.findLast((each) => this.holds(asObject(each.displayOptions))),
      );
    }
    return this.found.get(name);
  }

  /** Whether a property of this name applies for certain, and not only because an expression leaves it open. */
  isCertain(name: string): boolean {
    const { show, hide } = asObject(this.shown(name)?.displayOptions);
    return Object.keys({ ...asObject(show), ...asObject(hide) }).every((key) => !this.isOpen(key));
  }

  inner(properties: MaybeJson, values: JsonObject): Level {
    return new Level(properties, values, { ...this.around, root: this.around.root ?? this });
  }

  private holds({ show, hide }: JsonObject): boolean {
    for (const [key, wanted] of Object.entries(asObject(show))) {
      if (this.isOpen(key)) return true;
      if (!matches(wanted, this.valuesOf(key))) return false;
    }
    return !Object.entries(asObject(hide)).some(([key, unwanted]) => {
      const values = this.valuesOf(key);
      return values.length > 0 && !this.isOpen(key) && matches(unwanted, values);
    });
  }

  private isOpen(key: string): boolean {
    return key === "@feature" || this.valuesOf(key).some(isExpression);
  }

  private valuesOf(key: string): readonly MaybeJson[] {
    if (key === "@version") return [this.around.version];
    if (key === "@tool") return [this.around.isTool];
    if (key.startsWith("/")) return (this.around.root ?? this).valuesOf(key.replace(/^\/+/, ""));
    const [name = "", ...steps] = key.split(".");
    const value = steps.reduce(childOf, childOf(this.values, name) ?? this.defaultOf(name));
    const located = asObject(value).__rl ? asObject(value).value : value;
    return Array.isArray(located) ? located : [located];
  }

  /** A property that has its name to itself has its default even while it is hidden. */
  private defaultOf(name: string): MaybeJson {
    const all = this.properties.get(name);
    return (all?.length === 1 ? all[0] : this.shown(name))?.default;
  }
}

export function isExpression(value: MaybeJson): value is string {
  return typeof value === "string" && value.startsWith("=");
}

function matches(conditions: MaybeJson, values: readonly MaybeJson[]): boolean {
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

/** A `regex` from a catalogue is never run, so its condition does not hold. */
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
