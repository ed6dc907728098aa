// A merge against the diff of the base and one side, through the library.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { CORPUS, DIST, ensure, flowText, race, report } from "./measure.mjs";

const TILED = {
  ComfyUI: "comfyui/pairs/2_pass_pose_worship.workflow.json",
  RAGFlow: "ragflow/text2sql_data_expert.json",
  Flowise: "flowise/agentflows--agentic-rag.json",
};
const ROUNDS = { rounds: 7, warmUp: 2 };

function nodesOf(text) {
  const value = JSON.parse(text);
  return (value.dsl?.graph ?? value).nodes;
}

export async function benchMerging() {
  const { deleteNodes, diff, exportWorkflow, merge, rename } = createRequire(import.meta.url)(join(DIST, "index.js"));

  /** Each side copies a node, which takes an id that the other may take too, renames one and deletes one. */
  async function sideOf(base, start, tag) {
    const [copied, renamed, deleted] = nodesOf(base)
      .slice(start)
      .map(({ id }) => String(id));
    const { text } = await exportWorkflow(base, { context: "clone", nodes: [copied], seed: 1 });
    return Buffer.from(deleteNodes(rename(text, renamed, `${renamed}90${tag}`).text, [deleted]).text).toString();
  }

  async function jobsFor(base) {
    const [ours, theirs] = [await sideOf(base, 251, 1), await sideOf(base, 501, 2)];
    ensure(merge(base, ours, theirs).conflicts.length === 0, "the merge has conflicts");
    return { merge: () => merge(base, ours, theirs), diff: () => diff(base, theirs) };
  }

  const weather = await jobsFor(flowText(1000));
  report("Merge 1,000 Weather nodes", "their diff", await race(weather.merge, weather.diff, ROUNDS), { atMost: 3 });
  const large = await jobsFor(flowText(10_000));
  const growth = await race(large.merge, weather.merge, { rounds: 3, warmUp: 0 });
  report("Merge 10,000 Weather nodes", "1,000 nodes", growth, { atMost: 12 });

  if (!existsSync(CORPUS)) return console.error("The corpus is absent, so the other formats were not measured.");
  const { tile } = await import(pathToFileURL(join(CORPUS, "../tools/tile.mjs")).href);
  for (const [format, name] of Object.entries(TILED)) {
    const text = readFileSync(join(CORPUS, name), "utf8");
    const jobs = await jobsFor(tile(text, Math.ceil(1000 / nodesOf(text).length)));
    report(`Merge 1,000 ${format} nodes`, "their diff", await race(jobs.merge, jobs.diff, ROUNDS), { atMost: 3 });
  }
}
