import type { WorkflowFile } from "../../contract/dialect";
import type { GraphEdit } from "../../contract/graph-edit";
import { referencesIn } from "../../contract/mentions";
import { graphRef, nodeRef } from "../../contract/refs";
import { type Applied, applySteps } from "../../edits/apply";
import { graphIn } from "../../edits/resolve";
import type { ValueType } from "../../graph/catalogue";
import { allSettingsOf, type GraphNode, recordsOf } from "../../graph/model";
import { invalidValue } from "../../rules/invalid-value";
import { MASK } from "../../secrets";
import { parseJson } from "../../syntax";
import { refuse } from "../../syntax/error";
import { type ExactValue, exactValueAt } from "../../syntax/exact-value";
import { isWithin, type JsonPath, samePath, toPlace } from "../../syntax/path";
import { isObject, setMember } from "../../syntax/value";
import { describeType, listOf, quote, typeOf } from "../../text/wording";
import { checkFile } from "../check";
import { inSequence } from "../edit";
import type { SetEdit } from "./model";
import { findValue, type FoundNode, type FoundValue } from "./names";

export function setValue(found: FoundNode, { setting: path, value, create }: SetEdit): Applied {
  const { scope, node } = found;
  if (holdsMask(value))
    refuse(
      `The value holds ${quote(MASK)}, which only stands for a secret. Set a part of it that has none, or give the real one.`,
    );
  const target = findValue(node, path, create ? "anything" : "known");
  const written = applySteps(scope.file, [assignment(found, target, value)]);

  const graph = graphIn(written.file, graphRef(scope));
  const after = graph.nodesById.get(node.id);
  const setting = after?.settings.find(({ name }) => name === target.name);
  if (!setting) return written;
  const place = [...setting.path, ...target.within];
  const invalid = checkFile(written.file, [invalidValue]).find(({ at }) => isWithin(toPlace(at).path, place));
  if (invalid) refuse(invalid.message);

  const isFed = after!.inputs.some((port) => port.id === target.name && graph.wired.has(port));
  const notes = isFed
    ? [`A wire feeds ${quote(target.name)} of ${quote(node.id)}, and may take the place of this value.`]
    : [];
  return inSequence(scope.file, written, withOwnVariables(written.file, place, notes));
}

/** The edit that puts a value in its place within a setting, with nothing checked. */
export function assignment(
  { scope, node }: FoundNode,
  { name, setting, within }: FoundValue,
  value: ExactValue,
): GraphEdit {
  const whole = setting && exactValueAt(scope.file.document, setting.path);
  return { op: "set", node: nodeRef(scope, node), setting: name, value: withValueAt(whole, within, value) };
}

function withValueAt(whole: ExactValue | undefined, [step, ...rest]: JsonPath, value: ExactValue): ExactValue {
  if (step === undefined) return value;
  const holder = (whole instanceof Object ? whole : typeof step === "number" ? [] : {}) as Record<string, ExactValue>;
  setMember(holder, String(step), withValueAt(Object.hasOwn(holder, step) ? holder[step] : undefined, rest, value));
  return holder;
}

function holdsMask(value: ExactValue): boolean {
  return typeof value === "string"
    ? value.includes(MASK)
    : value instanceof Object && Object.entries(value).flat().some(holdsMask);
}

/** A variable that belongs to the node itself comes into being by its use, as a prompt's does in Langflow's editor. */
function withOwnVariables(file: WorkflowFile, place: JsonPath, notes: string[]): Applied {
  const undeclared = referencesIn(file).filter(
    ({ at, owner, declaration }) => declaration && owner !== undefined && isWithin(at.path, place),
  );
  const declarations = [...new Map(undeclared.map(({ name, declaration }) => [name, declaration!])).values()];
  const steps = declarations.flatMap(({ steps: own }) => (typeof own === "function" ? own() : own));
  const done = declarations.map(({ title }) => `${title}: done.`);
  return { ...applySteps(file, steps), notes: [...notes, ...done] };
}

/** Reads what was typed for a setting as that setting's type. */
export function readTyped(node: GraphNode, path: string, text: string, create = false): ExactValue {
  const { name, setting, within, value } = findValue(node, path, create ? "anything" : "known");
  const place = setting && [...setting.path, ...within];
  const own = place && allSettingsOf(node).find((each) => recordsOf(each).some((at) => samePath(at, place)));
  const spec = own?.spec ?? (within.length === 0 ? node.definition?.inputs.find(({ id }) => id === name) : undefined);
  const option = spec?.options?.find((each) => (typeof each === "string" ? each : JSON.stringify(each)) === text);
  if (option !== undefined && !isObject(option) && !Array.isArray(option)) return option;

  const present = value === undefined || value === null || value === "" ? undefined : (typeOf(value) as ValueType);
  const known =
    spec?.types ?? (spec?.editedAs && [spec.editedAs]) ?? (spec?.default ? [typeOf(spec.default) as ValueType] : []);
  // Where a number is kept as text, it stays text.
  const isText =
    present === "string"
      ? known.length === 0 || spec?.numericStrings || known.includes("string")
      : present === undefined && (known.length === 0 || known.includes("string"));
  if (isText) return text;
  const types = [...new Set([...(present && present !== "string" ? [present] : []), ...known])];
  const parsed = readJson(text);
  const type = typeof parsed === "bigint" ? "number" : typeOf(parsed);
  if (parsed !== undefined && (types.includes(type as ValueType) || (type === "number" && types.includes("integer"))))
    return parsed;
  if (known.includes("string")) return text;
  refuse(
    `${quote(path)} of ${quote(node.id)} takes ${listOf(types.map(describeType), "or")}, written as in JSON. For a value of another type, give it as JSON.`,
  );
}

/** With every digit of its integers. Nothing if it is not JSON. */
export function readJson(text: string): ExactValue | undefined {
  const document = parseJson(text);
  document.enforceDepthLimit();
  return document.errors.length > 0 || document.nonFinite.length > 0 ? undefined : exactValueAt(document, []);
}
