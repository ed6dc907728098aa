// n8n's own code and catalogue, where `npm run install:n8n` has put them.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const CATALOGUES = ["core", "langchain"].map((name) =>
  join(import.meta.dirname, "node_modules/.catalogues", name, "nodes.json"),
);

export const hasJudge = CATALOGUES.every((path) => existsSync(path));
if (!hasJudge && process.env.CI) throw new Error("CI needs n8n's judge. Run `npm run install:n8n`.");

export const n8n = hasJudge ? createRequire(import.meta.url)("n8n-workflow") : undefined;

export const readCatalogues = () => CATALOGUES.map((path) => JSON.parse(readFileSync(path, "utf8")));

/** The codes of the issues for which n8n would refuse to save a workflow, or any in a list of them. */
export function refusalsOf(text) {
  return [JSON.parse(text)].flat().flatMap((workflow) => {
    const { issues = [] } = n8n.safeParseWorkflowStructure(workflow);
    return issues.map(({ code }) => code);
  });
}
