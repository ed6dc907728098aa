// A port is a type of connection and an index. Its handle is the index for `main`, and otherwise begins with the type.

export const MAIN = "main";

export const CONNECTION_TYPES: ReadonlySet<string> = new Set([
  MAIN,
  "ai_agent",
  "ai_chain",
  "ai_document",
  "ai_embedding",
  "ai_languageModel",
  "ai_memory",
  "ai_outputParser",
  "ai_reranker",
  "ai_retriever",
  "ai_textSplitter",
  "ai_tool",
  "ai_vectorStore",
]);

/** The highest index of an input that n8n accepts. */
export const MAX_INDEX = 1000;

export interface Slot {
  type: string;
  index: number;
}

/** A port as a type has it, before its place among the others gives it a handle. */
export interface DeclaredPort {
  type: string;
  name?: string;
  isError?: boolean;
  isRequired?: boolean;
  takesOne?: boolean;
}

export function handleOf(type: string, index: number): string {
  return type === MAIN ? String(index) : index === 0 ? type : `${type}:${index}`;
}

export function slotOf(handle: string): Slot | undefined {
  const match = /^(?:([a-zA-Z_]+)(?::(\d+))?|(\d+))$/.exec(handle);
  const slot = match && { type: match[1] ?? MAIN, index: Number(match[2] ?? match[3] ?? 0) };
  return slot && CONNECTION_TYPES.has(slot.type) && slot.index <= MAX_INDEX ? slot : undefined;
}
