/** The handle ids that RAGFlow's editor gives its nodes. */
export const HANDLE = {
  out: "start",
  in: "end",
  toAgent: "agentBottom",
  fromOwner: "agentTop",
  tool: "tool",
  error: "agentException",
  else: "end_cpn_ids",
} as const;

const PLAIN_DRAWING = "ragNode";

/** RAGFlow adds operators with every release, so one that is not listed may still exist. */
const OPERATORS = new Map<string, { drawing: string; description: string; output?: string }>([
  ["Begin", { drawing: "beginNode", description: "Where an agent starts." }],
  ["File", { drawing: "beginNode", description: "Where an ingestion pipeline starts." }],
  ["Agent", { drawing: "agentNode", description: "Asks a model, which may call tools.", output: "content" }],
  ["Tool", { drawing: "toolNode", description: "Shows the tools of the agent above it." }],
  ["Note", { drawing: "noteNode", description: "A comment on the canvas." }],
  ["Placeholder", { drawing: "placeholderNode", description: "Stands for a node that is yet to be chosen." }],
  ["Message", { drawing: "messageNode", description: "Replies to the user.", output: "content" }],
  ["Retrieval", { drawing: "retrievalNode", description: "Searches datasets.", output: "formalized_content" }],
  ["Categorize", { drawing: "categorizeNode", description: "Has a model pick a branch.", output: "category_name" }],
  ["Switch", { drawing: "switchNode", description: "Takes the first branch whose condition holds." }],
  ["Iteration", { drawing: "iterationNode", description: "Runs its children once for each item of a list." }],
  ["IterationItem", { drawing: "iterationStartNode", description: "Starts an Iteration's round.", output: "item" }],
  ["Loop", { drawing: "loopNode", description: "Runs its children until a condition holds." }],
  ["LoopItem", { drawing: "loopStartNode", description: "Starts a Loop's round." }],
  ["ExitLoop", { drawing: "exitLoopNode", description: "Leaves the Loop that it is in." }],
  ["UserFillUp", { drawing: PLAIN_DRAWING, description: "Waits for the user to fill in a form." }],
  ["CodeExec", { drawing: PLAIN_DRAWING, description: "Runs a script in a sandbox.", output: "result" }],
  ["ExeSQL", { drawing: PLAIN_DRAWING, description: "Queries a database.", output: "formalized_content" }],
  ["Invoke", { drawing: PLAIN_DRAWING, description: "Makes an HTTP request.", output: "result" }],
  ["StringTransform", { drawing: PLAIN_DRAWING, description: "Splits or joins text.", output: "result" }],
  ["DataOperations", { drawing: "dataOperationsNode", description: "Reshapes objects.", output: "result" }],
  ["ListOperations", { drawing: "listOperationsNode", description: "Sorts or filters a list.", output: "result" }],
  ["VariableAssigner", { drawing: "variableAssignerNode", description: "Sets variables." }],
  ["VariableAggregator", { drawing: "variableAggregatorNode", description: "Takes the first variable that is set." }],
  ["Parser", { drawing: "parserNode", description: "Reads a document." }],
  ["TokenChunker", { drawing: "chunkerNode", description: "Cuts a document up by length.", output: "chunks" }],
  ["TitleChunker", { drawing: "chunkerNode", description: "Cuts a document up by headings.", output: "chunks" }],
  ["Extractor", { drawing: "contextNode", description: "Has a model add a field to chunks.", output: "chunks" }],
  ["Tokenizer", { drawing: "tokenizerNode", description: "Indexes chunks." }],
]);

export const DESCRIPTIONS: ReadonlyMap<string, string> = new Map(
  Array.from(OPERATORS, ([name, { description }]) => [name, description]),
);

export function drawingOf(operator: string): string {
  return OPERATORS.get(operator)?.drawing ?? PLAIN_DRAWING;
}

/** The output that an operator has whether or not the file declares it. */
export function usualOutputOf(operator: string): string | undefined {
  return OPERATORS.get(operator)?.output;
}

export function hasKnownHandles(operator: string, drawing: string | undefined): boolean {
  return OPERATORS.has(operator) || drawing === PLAIN_DRAWING;
}

/** From each entry operator to the id that the engine looks for. */
export const ENTRY_IDS: ReadonlyMap<string, string> = new Map([
  ["Begin", "begin"],
  ["File", "File"],
]);

export function isEntryId(id: string): boolean {
  return id === "begin" || id === "File";
}

/** From each container to the child that starts its rounds. */
export const CONTAINER_STARTS: ReadonlyMap<string, string> = new Map([
  ["Iteration", "IterationItem"],
  ["Loop", "LoopItem"],
]);

export function isContainerStart(operator: string): boolean {
  return operator === "IterationItem" || operator === "LoopItem";
}

/** These follow their own routes and not `downstream`. */
export function isRouter(operator: string): boolean {
  return operator === "Switch" || operator === "Categorize" || operator === "Relevant";
}

export function isOnlyDrawn(operator: string): boolean {
  return operator === "Note" || operator === "Tool" || operator === "Placeholder";
}

const RENAMED_ON_LOAD = new Map([
  ["Splitter", "TokenChunker"],
  ["HierarchicalMerger", "TitleChunker"],
  ["PDFGenerator", "DocGenerator"],
]);

/** An operator's name, or an id that begins with one, as the server has it after loading. */
export function currentName(name: string): string {
  const prefix = prefixOf(name) ?? name;
  const renamed = RENAMED_ON_LOAD.get(prefix);
  return renamed === undefined ? name : renamed + name.slice(prefix.length);
}

/** The operator that a label stands for. The Go server's own name for an Iteration has leaked into some files. */
export function operatorFor(label: string): string {
  return label === "Parallel" ? "Iteration" : currentName(label);
}

/** The `Agent` of `Agent:NewPumasLick`. */
export function prefixOf(id: string): string | undefined {
  const colon = id.indexOf(":");
  return colon > 0 ? id.slice(0, colon) : undefined;
}
