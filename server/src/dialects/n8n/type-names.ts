// What the name of a node's type tells, with no catalogue.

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
