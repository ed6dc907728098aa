// A prompt's variables. Each names a field of the prompt's own node, and never another node.
import type { Reference } from "../../contract/mentions";
import type { Severity } from "../../contract/options";
import type { Graph, GraphNode, Setting } from "../../graph/model";
import { append, type Change, set } from "../../syntax/changes";
import type { SourceDocument } from "../../syntax/document";
import { asObject, childOf, isObject, type JsonObject } from "../../syntax/value";
import { quote } from "../../text/wording";
import { componentOf, componentPath, isCustom } from "./component";
import { type Braces, doubleBracesIn, isVariableName, singleBracesIn } from "./prompt-text";
import type { LangflowFile } from "./read";
import { severityIn } from "./run";

const PROMPT_TYPES = new Set<unknown>(["Prompt", "Prompt Template", "PromptComponent"]);

export interface Prompt {
  setting: Setting;
  text: string;
  isDouble: boolean;
  braces: Braces[];
  /** The node is Langflow's own, so it is known to fail on what it cannot fill in. */
  isStock: boolean;
}

export function promptsIn(document: SourceDocument, node: GraphNode): Prompt[] {
  // A group shows the fields of the nodes inside it under other names.
  if (node.subgraphId !== undefined) return [];
  const component = componentOf(document, node);
  const { template, custom_fields } = component;
  return node.settings.flatMap((setting): Prompt | [] => {
    const { name, value: text, opaque } = setting;
    const { type, show } = asObject(childOf(template, name));
    if ((type !== "prompt" && type !== "mustache") || show === false || typeof text !== "string" || opaque) return [];
    const isStock = name === "template" && PROMPT_TYPES.has(node.type) && !isCustom(node.type, component);
    if (!isStock && childOf(custom_fields, name) === undefined) return [];
    const isDouble = type === "mustache" || asObject(asObject(template).use_double_brackets).value === true;
    return { setting, text, isDouble, isStock, braces: isDouble ? doubleBracesIn(text) : singleBracesIn(text) };
  });
}

export function severityOf(file: LangflowFile, node: GraphNode, { isStock }: Prompt): Severity {
  return isStock ? severityIn(file, node) : "warning";
}

export function variablesIn(file: LangflowFile, graph: Graph, node: GraphNode): Reference[] {
  const { document } = file;
  return promptsIn(document, node).flatMap((prompt) => {
    const fields = asObject(componentOf(document, node).template);
    const known = {
      has: (name: string) => Object.hasOwn(fields, name),
      keys: () => Object.keys(fields).filter((name) => isVariableName(name) && asObject(fields[name]).type === "str"),
    };
    // Double braces with no field are filled with nothing.
    const severity = prompt.isDouble ? "warning" : severityOf(file, node, prompt);
    return prompt.braces.flatMap(({ name: written, fault }): Reference | [] => {
      if (!written || fault) return [];
      const { text: name, start } = written;
      return {
        graph,
        kind: "variable",
        name,
        at: { path: prompt.setting.path, start, end: start + name.length },
        known,
        severity,
        why: "The prompt's node has no field of that name.",
        owner: node.path.join("/"),
        declaration: known.has(name)
          ? undefined
          : { title: `Add the field ${quote(name)}`, steps: () => addField(document, node, prompt, name) },
      };
    });
  });
}

/** The editor also lists the field in `custom_fields`, so as to remove it when the variable goes. */
function addField(document: SourceDocument, node: GraphNode, { setting, braces }: Prompt, name: string): Change[] {
  const path = componentPath(node);
  const field = set([...path, "template", name], newField(name));
  const { custom_fields: lists } = componentOf(document, node);
  const listPath = [...path, "custom_fields", setting.name];
  const list = childOf(lists, setting.name);
  if (Array.isArray(list)) return list.includes(name) ? [field] : [field, append(listPath, name)];
  const names = [...new Set(braces.flatMap((each) => (each.name && !each.fault ? each.name.text : [])))];
  return [field, isObject(lists) ? set(listPath, names) : set([...path, "custom_fields"], { [setting.name]: names })];
}

function newField(name: string): JsonObject {
  return {
    advanced: false,
    display_name: name,
    dynamic: false,
    field_type: "str",
    fileTypes: [],
    file_path: "",
    info: "",
    input_types: ["Message"],
    list: false,
    load_from_db: false,
    multiline: true,
    name,
    placeholder: "",
    required: false,
    show: true,
    title_case: false,
    type: "str",
    value: "",
  };
}
