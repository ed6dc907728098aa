// Which types serve another node, and which need one to serve them, with no catalogue.
import { asString, type JsonObject } from "../../syntax/value";
import { LANGCHAIN, shortNameOf } from "./type-names";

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

const MODEL = "ai_languageModel";

/** The types of sub-node without which it fails as it runs. A catalogue gives most of these only as code. */
export function subNodesNeeded(type: string, parameters: JsonObject, version: number): string[] {
  if (!type.startsWith(LANGCHAIN)) return [];
  const name = shortNameOf(type);
  if (MODEL_USER.test(name)) {
    const hasFallback = parameters.needsFallback === true && name.startsWith("agent") && version >= 2.1;
    return hasFallback ? [MODEL, MODEL] : [MODEL];
  }
  if (name.startsWith("vectorStore"))
    return parameters.mode === "insert" ? ["ai_embedding", "ai_document"] : ["ai_embedding"];
  if (name === "documentDefaultDataLoader")
    return version < 1.1 || parameters.textSplittingMode === "custom" ? ["ai_textSplitter"] : [];
  return name === "outputParserStructured" && parameters.autoFix === true ? [MODEL] : [];
}
