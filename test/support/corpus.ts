import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

// Other people's files, read in place and never committed.
const ROOT = resolve(process.env.FLOWSIFT_CORPUS ?? join(import.meta.dirname, "../../../shared/corpus"));

export const hasCorpus = existsSync(ROOT);
if (!hasCorpus && process.env.CI) throw new Error(`CI needs the corpus at ${ROOT}, or at $FLOWSIFT_CORPUS.`);

/** Vitest calls this last. Its own count of skipped tests leaves out those that are made one for each file. */
export function teardown() {
  if (hasCorpus) return;
  console.warn(
    `NOT RUN: the tests on real files, which are most of the suite. There is no corpus at ${ROOT}. ` +
      'See "Tests" in docs/architecture.md.',
  );
}

export const corpusPath = (relative) => join(ROOT, relative);
export const readCorpus = (relative) => readFileSync(corpusPath(relative), "utf8");

/** The JSON, YAML and Weather files below a folder of the corpus, relative to its root. */
export function corpusFiles(folder) {
  if (!hasCorpus) return [];
  return readdirSync(corpusPath(folder), { recursive: true })
    .filter((name) => /\.(json|wt|yml|pipeline)$/.test(name))
    .map((name) => join(folder, name).replaceAll("\\", "/"))
    .sort();
}

/** Every workflow in the corpus, of every format. YAML is slower to edit, so of Dify's there are only the small ones. */
export function corpusWorkflows() {
  const dify = corpusFiles("dify").filter((name) => readCorpus(name).length < 7500);
  return ["weather", "flowdrop", "react-flow", "ragflow", "flowise", "langflow", "comfyui", "n8n"]
    .flatMap(corpusFiles)
    .filter((name) => !name.endsWith("object_info.json"))
    .concat(dify);
}

/** One RAGFlow file has an invalid escape, and so is never rewritten. */
export const WITH_SYNTAX_ERROR = "ragflow/extra/v0.19.1-customer_service.json";

export const editableWorkflows = () => corpusWorkflows().filter((name) => name !== WITH_SYNTAX_ERROR);
