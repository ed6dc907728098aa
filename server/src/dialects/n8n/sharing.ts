// What a workflow needs from the instance that runs it, and what it gives away about its author's.
import { typeNeed } from "../../contract/common-needs";
import type { Need } from "../../contract/needs";
import { allNodes, scopesOf } from "../../contract/scope";
import type { Trace } from "../../contract/traces";
import type { GraphNode } from "../../graph/model";
import type { JsonPath } from "../../syntax/path";
import { asObject, asString, forEachString, type MaybeJson } from "../../syntax/value";
import { describedValuesIn } from "./catalogue/described-values";
import { asN8n, type N8nFile, rootOf } from "./model";
import { textsOf } from "./references/texts";
import { CORE, isFromCommunity, LANGCHAIN, packageOf } from "./type-names";
import { chosenIn, isComputed } from "./values";

/** The settings that the catalogue marks as passwords. */
export function secrets(file: N8nFile): JsonPath[] {
  return describedValuesIn(file)
    .filter(({ property, value }) => asObject(property.typeOptions).password === true && !isComputed(value))
    .map(({ path }) => path);
}

const OWNERSHIP = [
  ["meta", "instanceId"],
  ["shared"],
  ["owner"],
  ["homeProject"],
  ["usedCredentials"],
  ["activeVersion"],
];

/** The type stays, so that the next user is asked for a credential of it. */
const NO_CREDENTIAL = { id: null, name: "" };

export function traces(file: N8nFile): Trace[] {
  const found = file.workflow.graphs.flatMap(({ path }): Trace[] => [
    { path: [...path, "pinData"], kind: "run-state", blank: {} },
    { path: [...path, "staticData"], kind: "run-state", blank: null },
    ...OWNERSHIP.map((steps): Trace => ({ path: [...path, ...steps], kind: "id" })),
  ]);
  for (const node of allNodes(file)) {
    for (const { at } of credentialsOf(node)) found.push({ path: at, kind: "id", blank: NO_CREDENTIAL });
    forEachString(asN8n(node).raw.parameters, node.settingsPaths![0]!, (_, path) => {
      if (path.at(-1) === "cachedResultUrl") found.push({ path, kind: "id" });
    });
  }
  return found;
}

export function needs(file: N8nFile): Need[] {
  const { catalogue } = file.workflow;
  const steps = allNodes(file).filter(({ role }) => role === "step");
  return [
    ...steps.flatMap((node) => {
      const { type = "" } = node;
      const isInstalled = catalogue?.covers(type) ? catalogue.get(type) !== undefined : undefined;
      const types = isFromCommunity(type) || isInstalled === false ? typeNeed(node, isInstalled) : [];
      return [...packageNeed(node), ...types, ...credentialsOf(node), ...choicesOf(node), ...variablesOf(node)];
    }),
    ...scopesOf(file).flatMap((scope) =>
      named("workflow", asObject(rootOf(scope).settings).errorWorkflow, [
        ...scope.graph.path,
        "settings",
        "errorWorkflow",
      ]),
    ),
  ];
}

function packageNeed({ type = "", path }: GraphNode): Need[] {
  return isFromCommunity(type) ? [{ kind: "package", name: packageOf(type), at: path }] : [];
}

function credentialsOf(node: GraphNode): Need[] {
  const types = Object.keys(asObject(asN8n(node).raw.credentials));
  return types.map((name) => ({ kind: "credential", name, at: [...node.path, "credentials", name] }));
}

const MODEL_SETTINGS = new Set(["model", "modelName", "modelId"]);

/** The models and the other workflows that it names. */
function choicesOf({ type = "", settings }: GraphNode): Need[] {
  const hasModel = packageOf(type) === LANGCHAIN || type === `${CORE}.openAi`;
  return settings.flatMap(({ name, value, path }) =>
    name === "workflowId"
      ? named("workflow", value, path)
      : hasModel && MODEL_SETTINGS.has(name)
        ? named("model", value, path)
        : [],
  );
}

/** Nothing for a choice that is made only when the workflow runs. */
function named(kind: Need["kind"], choice: MaybeJson, at: JsonPath): Need[] {
  const name = asString(chosenIn(choice));
  return name && !isComputed(name) ? [{ kind, name: name.replace(/^=/, ""), at }] : [];
}

const VARIABLE = /\$(env|vars)(?:\.(\w+)|\[['"](\w+)['"]\])/g;

function variablesOf(node: GraphNode): Need[] {
  return textsOf(node)
    .filter(({ language }) => language !== "plain")
    .flatMap(({ text, path }) =>
      Array.from(text.matchAll(VARIABLE), ([, store, dotted, quoted]): Need => ({
        kind: "variable",
        name: `$${store}.${dotted ?? quoted}`,
        at: path,
      })),
    );
}
