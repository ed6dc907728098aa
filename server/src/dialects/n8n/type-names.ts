// What the name of a node's type tells, with no catalogue.
import { asString, type JsonObject } from "../../syntax/value";

export const CORE = "n8n-nodes-base";
export const LANGCHAIN = "@n8n/n8n-nodes-langchain";
export const STICKY_NOTE = `${CORE}.stickyNote`;

export function packageOf(type: string): string {
  return type.slice(0, Math.max(type.lastIndexOf("."), 0));
}

export function shortNameOf(type: string): string {
  return type.slice(type.lastIndexOf(".") + 1);
}

/** The server makes a tool of an ordinary type, under that type's name and this ending. */
export function withoutToolSuffix(type: string): string {
  return type.replace(/(?:Hitl)?Tool$/, "");
}

/** The ways in which n8n's own packages are misnamed, most often after the short forms that agents' tools use. */
const MISNAMED_PACKAGES = new Map([
  ...["", "nodes-base", "n8n-nodes", "n8n-node-base", `@n8n/${CORE}`].map((name) => [name, CORE] as const),
  ...["nodes-langchain", "n8n-nodes-langchain", "@n8n/nodes-langchain"].map((name) => [name, LANGCHAIN] as const),
]);

/** The type that was most likely meant, if no package can have this one. */
export function withPackageMeant(type: string): string | undefined {
  const meant = MISNAMED_PACKAGES.get(packageOf(type));
  return meant && `${meant}.${shortNameOf(type)}`;
}

const UNMARKED_TRIGGERS = new Set(["webhook", "cron", "interval", "emailReadImap", "start"]);

export function isTrigger(type: string): boolean {
  return type.endsWith("Trigger") || UNMARKED_TRIGGERS.has(shortNameOf(type));
}

export function isFromCommunity(type: string): boolean {
  const name = packageOf(type);
  return name !== CORE && name !== LANGCHAIN && !MISNAMED_PACKAGES.has(name);
}

const SUB_NODE_PREFIXES = Object.entries({
  lm: "ai_languageModel",
  modelSelector: "ai_languageModel",
  memory: "ai_memory",
  tool: "ai_tool",
  embeddings: "ai_embedding",
  document: "ai_document",
  outputParser: "ai_outputParser",
  reranker: "ai_reranker",
  retriever: "ai_retriever",
  textSplitter: "ai_textSplitter",
});
const STEPS_NAMED_LIKE_SUB_NODES = new Set(["memoryManager", "memoryChatRetriever", "toolExecutor"]);
const VECTOR_STORE_MODES = new Map([
  ["retrieve", "ai_vectorStore"],
  ["retrieve-as-tool", "ai_tool"],
]);

/** The type of connection by which a sub-node serves its user. Nothing for a step. */
export function serviceOf(type: string, parameters: JsonObject): string | undefined {
  if (type.endsWith("Tool")) return "ai_tool";
  if (!type.startsWith(LANGCHAIN)) return undefined;
  const name = shortNameOf(type);
  if (name.startsWith("vectorStore"))
    return name.endsWith("Insert") || name.endsWith("Load")
      ? undefined
      : VECTOR_STORE_MODES.get(asString(parameters.mode) ?? "retrieve");
  if (STEPS_NAMED_LIKE_SUB_NODES.has(name)) return undefined;
  return SUB_NODE_PREFIXES.find(([prefix]) => name.startsWith(prefix))?.[1];
}

const LEAF = /^(?:lm|memory|embeddings|textSplitter)[A-Z]/;

/** Whether it is a sub-node of a family that has no input, and only the one output that its name tells. */
export function isLeaf(type: string): boolean {
  const name = shortNameOf(type);
  return type.startsWith(LANGCHAIN) && LEAF.test(name) && !STEPS_NAMED_LIKE_SUB_NODES.has(name);
}

const MODEL_USER = /^(?:agent|agentTool|chain[A-Z]\w*|informationExtractor|textClassifier|sentimentAnalysis)$/;

export function needsModel(type: string): boolean {
  return type.startsWith(LANGCHAIN) && MODEL_USER.test(shortNameOf(type));
}
