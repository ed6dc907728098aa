// The commands that read and change nodes, values and wires by name.
import { isatty } from "node:tty";
import type { WorkflowFile } from "../../contract/dialect";
import { requireWorkflow } from "../../dialects/open";
import { readText } from "../../host/files";
import { editWorkflow, type WorkflowEdit } from "../../operations/editing";
import type { AddEdit, WireEdit } from "../../operations/editing/model";
import { findNode } from "../../operations/editing/names";
import { scopesIn } from "../../operations/graph-names";
import { readJson, readTyped } from "../../operations/editing/set-value";
import { parseJson } from "../../syntax";
import { FlowsiftError, messageOf, refuse } from "../../syntax/error";
import type { ExactValue } from "../../syntax/exact-value";
import { contentStart, LineIndex } from "../../syntax/lines";
import { inlineJson, printableJson } from "../../text/json";
import { printable } from "../../text/wording";
import { nodeText } from "../../views/node-text";
import { Values } from "../../views/values";
import { Inputs, STDIN } from "../inputs";
import { EXIT, print } from "../terminal";
import { deliver, type EditFlags } from "./nodes";

export function runGet(
  path: string,
  name: string,
  setting: string | undefined,
  flags: EditFlags & { format: "text" | "json"; reveal?: boolean },
): Promise<number> {
  return new Inputs(flags).one(path, ({ file }) => {
    const [found, values] = [findNode(scopesIn(file, flags.subgraph), name), new Values(file, flags.reveal)];
    if (flags.format === "json")
      print(printableJson(setting === undefined ? values.node(found) : values.at(found, setting)));
    else print(setting === undefined ? nodeText(values.node(found)) : rawText(values.at(found, setting)));
    return EXIT.fine;
  });
}

/** A file or a pipe gets a text exactly, so that it can be set again. A terminal gets it on lines, and harmless. */
function rawText(value: ExactValue): string {
  if (typeof value !== "string") return value instanceof Object ? printableJson(value) : `${inlineJson(value)}\n`;
  return isatty(1)
    ? value
        .replace(/\r?\n$/, "")
        .replaceAll("\r\n", "\n")
        .replace(/[^\n\t]+/g, printable) + "\n"
    : value;
}

export function runSet(
  path: string,
  node: string,
  setting: string,
  typed: string | undefined,
  flags: EditFlags & { fromFile?: string; json?: boolean; create?: boolean },
): Promise<number> {
  const { fromFile, json, create, subgraph } = flags;
  if ((typed === undefined) === (fromFile === undefined)) refuse("Give either a value or --from-file.");
  const text = typed ?? readOther(fromFile!, path);
  return edit(path, flags, (file) => {
    const value = json
      ? requireJson(text, "The value")
      : readTyped(findNode(scopesIn(file, subgraph), node).node, setting, text, create);
    return [{ op: "set", node, setting, value, create, subgraph }];
  });
}

export function runAdd(
  path: string,
  type: string,
  flags: EditFlags & Pick<AddEdit, "id" | "title" | "parent"> & { like?: string },
): Promise<number> {
  const { id, title, parent, subgraph } = flags;
  return edit(path, flags, () => [{ op: "add", type, id, title, parent, subgraph }]);
}

type WireCommand = (
  path: string,
  source: string,
  target: string,
  flags: EditFlags & Pick<WireEdit, "output" | "input">,
) => Promise<number>;

export function wireCommand(op: WireEdit["op"]): WireCommand {
  return (path, source, target, flags) => {
    const { output, input, subgraph } = flags;
    return edit(path, flags, () => [{ op, source, target, output, input, subgraph }]);
  };
}

export function runApply(path: string, edits: string, flags: EditFlags & { like?: string }): Promise<number> {
  const list = requireJson(/^\s*[[{]/.test(edits) ? edits : readOther(edits, path), "The list of edits");
  return edit(path, flags, () => list as unknown as WorkflowEdit[]);
}

function edit(
  path: string,
  flags: EditFlags & { like?: string },
  editsFor: (file: WorkflowFile) => WorkflowEdit[],
): Promise<number> {
  const inputs = new Inputs(flags, { mayCreate: true });
  const like =
    flags.like === undefined
      ? undefined
      : naming(flags.like, (name) => requireWorkflow(new Inputs({}).textOf(name), inputs.optionsFor(name)));
  return inputs.one(path, (input) => {
    const { text, notes } = editWorkflow(input.file, editsFor(input.file), like);
    return deliver(input, flags, text, notes);
  });
}

function readOther(source: string, workflowPath: string): string {
  if (source === STDIN && workflowPath === STDIN) refuse("Only one of the two files can be standard input.");
  const text = naming(source, () => readText(source === STDIN ? 0 : source));
  return text.slice(contentStart(text));
}

/** Without the name, a failure would seem to be the workflow's. */
function naming<T>(path: string, read: (path: string) => T): T {
  try {
    return read(path);
  } catch (error) {
    throw error instanceof FlowsiftError ? new FlowsiftError(error.code, `${path}: ${messageOf(error)}`) : error;
  }
}

function requireJson(text: string, subject: string): ExactValue {
  const value = readJson(text);
  if (value !== undefined) return value;
  const { start = 0, message = "JSON has no NaN or Infinity." } = parseJson(text).errors[0] ?? {};
  const { line, column } = new LineIndex(text).positionAt(start);
  refuse(`${subject} is not valid JSON, at line ${line}, column ${column}. ${message}`);
}
