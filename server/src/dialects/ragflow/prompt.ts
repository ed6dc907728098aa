import type { PromptRequest } from "../../contract/prompt";
import { toJsonText } from "../../syntax";
import { FlowsiftError } from "../../syntax/error";
import { exactValueAt } from "../../syntax/exact-value";
import { type JsonPath, parentOf } from "../../syntax/path";
import {
  asArray,
  asObject,
  asString,
  childOf,
  isObject,
  type JsonObject,
  type JsonValue,
  sameValue,
  setMember,
  valueAt,
} from "../../syntax/value";
import { quote } from "../../text/wording";
import { buildComponent } from "./build";
import { isRun, type RagflowFile, type RagflowWorkflow } from "./model";
import { spellingOf } from "./params";
import { leftoversIn } from "./run-state";
import { SYSTEM_VARIABLES } from "./variables";

/** The runnable DSL. It keeps `graph`, from which the engine takes the nodes' names. */
export async function toPrompt(file: RagflowFile, request: PromptRequest): Promise<string> {
  const { document, workflow, dialect } = file;
  const { layout, isLegacy } = workflow;
  // A copy, free to be changed. Its bigints pass through as any other scalar does.
  const root = exactValueAt(document, []) as JsonValue;
  const ownerOf = (path: JsonPath): JsonObject => valueAt(root, parentOf(path)) as JsonObject;
  for (const { path } of dialect.fields.removableIn(file).reverse()) delete ownerOf(path)[path.at(-1)!];
  for (const { path, blank } of leftoversIn(layout)) setMember(ownerOf(path), String(path.at(-1)), blank);

  const dsl: JsonObject = layout.wrapping === "bare" ? { graph: root } : { ...asObject(valueAt(root, layout.path)) };
  delete dsl.task_id;
  if (!layout.hasComponents) dsl.components = buildComponents(workflow, request);
  if (!isLegacy)
    Object.assign(dsl, { globals: globalsOf(dsl, workflow.steps.has("begin")), history: [], path: [], retrieval: [] });

  if (request.hasHandlers) {
    const serializer = new Serializer(workflow, root, request);
    for (const [id, entry] of Object.entries(asObject(dsl.components))) {
      const { component_name: type, params } = asObject(asObject(entry).obj);
      if (isObject(params)) await serializer.run(id, asString(type), params);
    }
  }
  return toJsonText(dsl);
}

function buildComponents(workflow: RagflowWorkflow, request: PromptRequest): JsonObject {
  const refuse = (reason: string): never => {
    throw new FlowsiftError("refused", `The file has no "components", and they cannot be built: ${reason}`);
  };
  if (workflow.isLegacy) refuse("it was written by RAGFlow v0.19 or earlier. Import it there and save it.");
  const { steps, outgoing } = workflow;
  const missing = [...outgoing.values()]
    .flat()
    .flatMap(({ source, target }) => [source, target])
    .find((id) => !steps.has(id));
  if (missing !== undefined) refuse(`an edge names ${quote(missing)}, which is not a node.`);
  const run = [...steps.values()].filter(isRun);
  if (run.length === 0) refuse("there is no node to run.");
  if (run.some(({ operator }) => operator === "Parser" || operator === "Extractor")) {
    request.note(
      "Parser and Extractor settings were laid out for RAGFlow's Python backend. The Go backend reads another layout.",
    );
  }
  return structuredClone(Object.fromEntries(run.map((step) => [step.node.id, buildComponent(workflow, step)])));
}

/** The engine indexes `globals` directly, and does not look in `variables`. */
function globalsOf({ globals, variables }: JsonObject, countsTurns: boolean): JsonObject {
  const all: JsonObject = { ...(isObject(globals) ? globals : SYSTEM_VARIABLES) };
  if (countsTurns) all["sys.conversation_turns"] ??= 0;
  for (const [name, variable] of Object.entries(asObject(variables))) {
    if (!(`env.${name}` in all)) all[`env.${name}`] = asObject(variable).value ?? "";
  }
  return all;
}

/** Runs the user's handlers on `params`. The canvas follows, or a skipped secret would still be in the export. */
class Serializer {
  constructor(
    private readonly workflow: RagflowWorkflow,
    private readonly root: JsonValue,
    private readonly request: PromptRequest,
  ) {}

  async run(id: string, type: string | undefined, params: JsonObject): Promise<void> {
    const step = this.workflow.steps.get(id);
    const form = asObject(step?.form && valueAt(this.root, step.form.path));
    const isSubAgent = (tool: JsonValue): boolean => asObject(tool).component_name === "Agent";
    for (const tool of asArray(params.tools).filter(isSubAgent).map(asObject)) {
      if (isObject(tool.params)) await this.run(asString(tool.id) ?? id, "Agent", tool.params);
    }
    for (const [name, before = null] of Object.entries(params)) {
      const given = structuredClone(before) as Parameters<PromptRequest["serialize"]>[2];
      const after = (await this.request.serialize({ id, type, title: step?.node.title }, name, given)) as
        JsonValue | undefined;
      if (sameValue(before, after)) continue;
      setMember(params, name, after);
      if (childOf(form, name) === undefined) continue;
      const own = name === "tools" && Array.isArray(after) ? after.filter((tool) => !isSubAgent(tool)) : after;
      setMember(form, name, own === undefined ? own : (spellingOf(step!.operator, name)?.toForm(own) ?? own));
    }
  }
}
