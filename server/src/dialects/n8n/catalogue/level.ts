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
} from "../../../syntax/value";
import { groupBy } from "../../../util/collections";
import { oncePer } from "../../../util/once";
import { chosenIn, isExpression } from "../values";
import { matches } from "./conditions";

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

/** One level of a node's parameters: the values in an object, with the properties that describe them. */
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
      // Conditions can refer to each other in a ring, which this entry ends.
      this.found.set(name, undefined);
      this.found.set(
        name,
        this.properties.get(name)?.findLast((each) => this.holds(asObject(each.displayOptions))),
      );
    }
    return this.found.get(name);
  }

  /** Whether a shown property applies for certain. It does not if it hangs on an expression, or on a hidden property. */
  isCertain(name: string): boolean {
    const { show, hide } = asObject(this.shown(name)?.displayOptions);
    const isHidden = (key: string): boolean => this.declares(key) && !this.shown(key);
    return (
      Object.keys(asObject(show)).every((key) => !this.isUnsettled(key) && !isHidden(key)) &&
      Object.keys(asObject(hide)).every((key) => !this.isUnsettled(key))
    );
  }

  /** Whether the editor no longer offers this value, though the type still has properties for it. */
  isRetiredOption(name: string, value: JsonValue): boolean {
    const offers = ({ options }: JsonObject): boolean =>
      asArray(options).some((each) => asObject(each).value === value);
    const asksForIt = (other: string): boolean =>
      asArray(childOf(asObject(this.shown(other)?.displayOptions).show, name)).includes(value);
    return !this.properties.get(name)?.some(offers) && [...this.names()].some(asksForIt);
  }

  inner(properties: MaybeJson, values: JsonObject): Level {
    return new Level(properties, values, { ...this.around, root: this.around.root ?? this });
  }

  /** As in n8n, an unsettled `show` condition shows the property whatever the later ones say. */
  private holds({ show, hide }: JsonObject): boolean {
    for (const [key, wanted] of Object.entries(asObject(show))) {
      if (this.isUnsettled(key)) return true;
      if (!matches(wanted, this.valuesOf(key))) return false;
    }
    return !Object.entries(asObject(hide)).some(([key, unwanted]) => {
      const values = this.valuesOf(key);
      return values.length > 0 && !this.isUnsettled(key) && matches(unwanted, values);
    });
  }

  /** Whether the file does not settle a condition, since it asks about an expression or a feature of the server. */
  private isUnsettled(key: string): boolean {
    return key === "@feature" || this.valuesOf(key).some(isExpression);
  }

  private valuesOf(key: string): readonly MaybeJson[] {
    if (key === "@version") return [this.around.version];
    if (key === "@tool") return [this.around.isTool];
    if (key.startsWith("/")) return (this.around.root ?? this).valuesOf(key.replace(/^\/+/, ""));
    const [name = "", ...steps] = key.split(".");
    const value = steps.reduce(childOf, childOf(this.values, name) ?? this.defaultOf(name));
    const chosen = chosenIn(value);
    return Array.isArray(chosen) ? chosen : [chosen];
  }

  /** n8n fills in the default of a hidden property too, unless others share its name and it cannot tell whose to take. */
  private defaultOf(name: string): MaybeJson {
    const all = this.properties.get(name);
    return (all?.length === 1 ? all[0] : this.shown(name))?.default;
  }
}
