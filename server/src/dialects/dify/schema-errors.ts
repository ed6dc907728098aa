// What Dify does with a value that does not fit the schema, and how to mend it.
import { asPoint, isDispensable } from "../../contract/canvas/read";
import { withSuppliedField } from "../../contract/canvas/supplied-fields";
import type { SchemaErrorOverride } from "../../contract/dialect";
import { type Fix, manualFix, safeFix, unsafeFix } from "../../contract/rule";
import { describeSchemaError, nameOf } from "../../contract/schema-wording";
import type { SchemaError } from "../../contract/shape";
import { Copy, replace, set } from "../../syntax/changes";
import { type JsonPath, parentOf, samePath } from "../../syntax/path";
import { asString, childOf, isEmpty, type MaybeJson } from "../../syntax/value";
import { quote } from "../../text/wording";
import { makeRandom, randomUuid } from "../../util/random";
import { type DifyFile, GRAPH_PATH, MODE_PATH, nodesOfType } from "./model";
import { blankDataOf } from "./writing/blanks";

/** What people write for Dify's comparisons. */
const OPERATORS: Record<string, string> = {
  "==": "=",
  "!=": "≠",
  ">=": "≥",
  "<=": "≤",
  "does not contain": "not contains",
  "is empty": "empty",
  "is not empty": "not empty",
  "is null": "null",
  "is not null": "not null",
  "starts with": "start with",
  "ends with": "end with",
};

export function overrideSchemaError(file: DifyFile, error: SchemaError): SchemaErrorOverride {
  const { keyword, params, path, value } = error;
  const [, list, , key] = path.slice(GRAPH_PATH.length - 1);
  if (path[1] === "conversation_variables" && keyword === "pattern") return notUuid(path);
  if (path[1] === "graph" && key === "position") {
    // If the first node has no position, the editor lays all of them out.
    const isLaidOut =
      keyword === "required" && !asPoint(file.document.valueAt([...GRAPH_PATH, "nodes", 0, "position"]));
    return isLaidOut ? { severity: "off" } : withSuppliedField(file, error, { severity: "warning" });
  }
  if (path[1] === "graph" && isDispensable(path)) return { severity: "warning" };
  if (samePath(path, MODE_PATH) && file.document.valueAt(GRAPH_PATH)) return { fixes: () => [modeFix(file)] };
  if (keyword === "required") return { fixes: () => supplyBlank(file, path) };

  if (path.at(-2) === "tool_parameters") return bareParameter(path, value);

  const isEdgeEnd = list === "edges" && path.length === GRAPH_PATH.length + 3;
  const effect = isEdgeEnd
    ? "The engine drops the edge, stops there and reports success."
    : list === "nodes"
      ? "No run starts."
      : "Dify refuses to import the file.";
  const message = `${describeSchemaError(error)} ${effect}`;
  const meant = path.at(-1) === "comparison_operator" ? childOf(OPERATORS, asString(value) ?? "") : undefined;
  if (typeof meant === "string") {
    const spelling = `Dify calls this comparison ${quote(meant)}. ${effect} Write it so.`;
    return { message: spelling, fixes: () => [changeTo(path, meant)] };
  }
  if (keyword !== "type" || !JSON.stringify(params.type).includes("string")) return { message };
  if (value === null) return { message, fixes: () => (key === "sourceHandle" ? dropNull(file, path) : []) };
  if (typeof value === "object") return { message };
  return { message: `${message} Put it in quotes.`, fixes: () => [quoteFix(file, path)] };
}

function changeTo(path: JsonPath, text: string): Fix {
  return unsafeFix(`Change to ${quote(text)}`, [replace(path, text)]);
}

/** The nodes show which of the two modes with a graph is meant. */
function modeFix({ workflow }: DifyFile): Fix {
  const mode = workflow.graphs.some((graph) => nodesOfType(graph, "answer")[0]) ? "advanced-chat" : "workflow";
  return unsafeFix(`Set the mode to ${quote(mode)}`, [set(MODE_PATH, mode)]);
}

/** The text is what was meant: YAML reads `1.10` as 1.1, and `no` as false. Handles are spelt in small letters. */
function quoteFix({ document }: DifyFile, path: JsonPath): Fix {
  const [value, source = ""] = [document.valueAt(path) as number | boolean, document.sourceAt(path)];
  const isPlain = /^[\w.:+-]+$/.test(source) && !/^(?:true|false)$/i.test(source);
  return unsafeFix("Put it in quotes", [replace(path, isPlain ? source : String(value))]);
}

/** The usual handle is no guess only where the node has no branches. */
function dropNull({ workflow }: DifyFile, path: JsonPath): Fix[] {
  const port = workflow.graphs[0]?.edges.find((edge) => edge.path.at(-1) === path.at(-2))?.source.port;
  return port ? [changeTo(path, port.handle)] : [];
}

function bareParameter(path: JsonPath, value: MaybeJson): SchemaErrorOverride {
  const wrapped = { type: typeof value === "string" ? "mixed" : "constant", value: new Copy(path) };
  return {
    // The tool still runs, and may do without it.
    severity: "warning",
    message: `The engine passes over the parameter ${nameOf(path)}, which must have a "type" and a "value". Wrap it in those.`,
    // A list could as well be a selector.
    fixes: () => [(Array.isArray(value) ? manualFix : unsafeFix)("Wrap the value", [replace(path, wrapped)])],
  };
}

function notUuid(path: JsonPath): SchemaErrorOverride {
  const uuid = randomUuid(makeRandom(path.at(-2) as number));
  return {
    severity: "warning",
    message: "The id of a conversation variable must be a UUID. Dify imports the file, and may then fail at every run.",
    // References go by the variable's name.
    fixes: () => [safeFix("Give it a UUID", [replace(path, uuid)])],
  };
}

/** A key that the engine requires of a node gets the value that a new node has, which is evident only if that is empty. */
function supplyBlank({ document }: DifyFile, path: JsonPath): Fix[] {
  if (path.at(-2) !== "data" || path.length !== GRAPH_PATH.length + 4) return [];
  const key = String(path.at(-1));
  const blank = childOf(blankDataOf(asString(document.valueAt([...parentOf(path), "type"])) ?? ""), key);
  if (blank === undefined) return [];
  return [(isEmpty(blank) || key === "context" ? unsafeFix : manualFix)(`Add ${quote(key)}`, [set(path, blank)])];
}
