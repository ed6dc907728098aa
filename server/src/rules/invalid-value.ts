import type { NodeRef } from "../contract/graph-edit";
import { nodeRef } from "../contract/refs";
import { type Fix, manualFix, type Rule, suggestionFixes, unsafeFix } from "../contract/rule";
import type { InputSpec, ValueType } from "../graph/catalogue";
import { allSettingsOf, type Setting } from "../graph/model";
import { isFed } from "../graph/wiring";
import type { ExactValue } from "../syntax/exact-value";
import { asArray, type JsonValue, sameValue } from "../syntax/value";
import { isTypo, similarNames } from "../text/names";
import { describeType, didYouMean, listOf, plural, quote, quoteList, typeOf } from "../text/wording";
import { severityAt } from "./certainty";

interface Violation {
  /** Completes "The value of x …". */
  complaint: string;
  mistyped?: boolean;
  similar?: string[];
  nearest?: number | string | boolean;
  /** The item of a list that is at fault. */
  index?: number;
}

export const invalidValue: Rule = {
  id: "invalid-value",
  severity: "warning",
  docs: {
    summary: "An input's value has the wrong type, is not one of its options, or is out of range.",
    why: "The application rejects it, clamps it or silently uses the default (FlowDrop R6.d to R6.i). An input that an edge feeds is not checked.",
    fix: "Use the option that was meant, or a value within the range.",
    evidence:
      "ComfyUI's `execution.py`; FlowDrop's specification, R6.d to R6.i; the nodes of TradingFlow's engine; Langflow's `lfx/inputs/inputs.py` and `lfx/graph/vertex/param_handler.py`.",
  },
  example: {
    dialect: "weather",
    diff: `
 { "nodes": [{ "id": "feed", "type": "x_listener_node", "data": {
-  "inputs": [{ "id": "query_type", "value": "timeline" }] } }] }
+  "inputs": [{ "id": "query_type", "value": "user_timeline" }] } }] }`,
  },
  checkWiredNode(scope, node, report) {
    const { graph } = scope;
    for (const setting of allSettingsOf(node)) {
      const { spec, value, blank, opaque, name, path } = setting;
      const violation = spec && value !== undefined && !blank && !opaque ? violationOf(spec, value) : undefined;
      if (!violation || isFed(graph, node, spec)) continue;
      const consequence = spec?.consequence && !violation.mistyped ? ` ${spec.consequence}` : "";
      const severity = severityAt(scope, invalidValue, node, spec);
      const isItem = violation.index !== undefined;
      report({
        at: isItem ? [...path, violation.index!] : path,
        severity: spec?.isAdvisory && severity === "error" ? "warning" : severity,
        // The value itself is left out: it could be a secret.
        message: `${isItem ? "Each item" : "The value"} of ${quote(name)} ${violation.complaint}.${consequence}${didYouMean(violation.similar?.[0])}`,
        fixes: () => fixesFor(nodeRef(scope, node), setting, violation),
      });
    }
  },
};

function violationOf(spec: InputSpec, value: JsonValue): Violation | undefined {
  const { types, options, min, max, minLength, maxLength } = spec;
  if (spec.takesSeveral && Array.isArray(value)) return violationAmong(spec, value);
  const isNumeric = spec.numericStrings && typeof value === "string" && value.trim() !== "" && !Number.isNaN(+value);
  const number = typeof value === "number" || isNumeric ? Number(value) : undefined;
  const fits = (type: string): boolean =>
    type === typeOf(value) || (type === "number" && isNumeric) || (type === "integer" && Number.isInteger(number));
  if (types && !types.some(fits)) {
    const complaint = `must be ${listOf(types.map(describeType), "or")}, not ${describeType(typeOf(value))}`;
    return { complaint, mistyped: true, nearest: respelt(value, types) };
  }
  if (options && !options.some((option) => sameValue(option, value) || (isNumeric && option === number))) {
    const scalars = options.filter((option) => typeof option !== "object");
    const names = options.filter((option) => typeof option === "string");
    const complaint = scalars.length > 0 ? `must be ${quoteList(scalars)}` : "is not one of its options";
    if (spec.hasMoreOptions) {
      const meant = names.filter((name) => typeof value === "string" && isTypo(value, name));
      return meant.length > 0 ? { complaint: "is not one of its known options", similar: meant } : undefined;
    }
    const quoted = typeof value === "number" ? names.filter((name) => name === String(value)) : [];
    if (quoted.length > 0) return { complaint: "must be a string, not a number", mistyped: true, nearest: quoted[0] };
    return { complaint, similar: typeof value === "string" ? similarNames(value, names) : [] };
  }
  if (number !== undefined && min !== undefined && number < min)
    return { complaint: `must be at least ${min}`, nearest: min };
  if (number !== undefined && max !== undefined && number > max)
    return { complaint: `must be at most ${max}`, nearest: max };
  if (typeof value !== "string" || (minLength === undefined && maxLength === undefined)) return undefined;
  const length = [...value].length;
  if (length < (minLength ?? 0)) return { complaint: `must have at least ${plural(minLength!, "character")}` };
  return length > (maxLength ?? Infinity)
    ? { complaint: `must have at most ${plural(maxLength!, "character")}` }
    : undefined;
}

function violationAmong({ options, hasMoreOptions }: InputSpec, items: readonly JsonValue[]): Violation | undefined {
  const allowed = new Set(options);
  const index = items.findIndex((item) => !allowed.has(item));
  const violation = index < 0 ? undefined : violationOf({ id: "", options, hasMoreOptions }, items[index]!);
  return violation && { ...violation, index };
}

/** The boolean that a string spells, where one is wanted. */
function respelt(value: JsonValue, types: readonly ValueType[]): boolean | undefined {
  const word = typeof value === "string" && types.includes("boolean") ? /^(?:(true)|false)$/i.exec(value) : null;
  return word ? word[1] !== undefined : undefined;
}

function fixesFor(node: NodeRef, { name: setting, value: whole }: Setting, violation: Violation): Fix[] {
  const { similar = [], nearest, index } = violation;
  const value = index === undefined ? whole : asArray(whole)[index];
  const changeTo = (fix: typeof manualFix, next: string | number | boolean): Fix =>
    fix(`Change to ${quote(next)}`, [
      { op: "set", node, setting, value: index === undefined ? next : (whole as ExactValue[]).with(index, next) },
    ]);
  // A near miss such as "aptos-testnet" for "aptos" may be meant just as it is written.
  const kindFor = (name: string): typeof manualFix => (isTypo(`${value as string}`, name) ? unsafeFix : manualFix);
  if (nearest === undefined) return suggestionFixes(similar, (name) => changeTo(kindFor(name), name));
  if (typeof nearest !== "number") return [changeTo(unsafeFix, nearest)];
  // The limit is seldom the amount that was meant. Above 2^53 it is not even exact.
  if (Math.abs(nearest) > Number.MAX_SAFE_INTEGER) return [];
  return [changeTo(manualFix, typeof value === "string" ? String(nearest) : nearest)];
}
