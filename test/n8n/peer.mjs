// Prints what Flowsift and n8n-mcp's offline validator each find in the same breaks of the corpus. It is not part of CI.
// Usage: node test/n8n/peer.mjs FOLDER, where n8n-mcp is installed in FOLDER. Build first.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { CORPUS } from "../bench/measure.mjs";
import { MISRUN, REFUSED } from "./breaks.mjs";

Object.assign(process.env, { N8N_MCP_TELEMETRY_DISABLED: "true", LOG_LEVEL: "error" });
const load = createRequire(import.meta.url);
const peerRoot = resolve(process.argv[2], "node_modules/n8n-mcp");
const peer = (name) => load(join(peerRoot, "dist", name));
const { check } = load("../../dist/index.js");

const database = await peer("database/database-adapter").createDatabaseAdapter(join(peerRoot, "data/nodes.db"));
const validator = new (peer("services/workflow-validator").WorkflowValidator)(
  new (peer("database/node-repository").NodeRepository)(database),
  peer("services/enhanced-config-validator").EnhancedConfigValidator,
);

/** The errors and the warnings of each, as sets of messages. */
async function verdicts(flow) {
  const { findings } = check(JSON.stringify(flow));
  const ours = (level) => findings.filter(({ severity, rule }) => severity === level && rule !== "frontend-field");
  const { errors, warnings } = await validator.validateWorkflow(structuredClone(flow));
  const messages = (list) => new Set(list.map(({ nodeName, message }) => `${nodeName} ${JSON.stringify(message)}`));
  return [[ours("error"), ours("warning")].map(messages), [errors, warnings].map(messages)];
}

const folder = join(CORPUS, "n8n");
const names = readdirSync(folder).filter((name) => name.endsWith(".json"));
const flows = names.map((name) => [JSON.parse(readFileSync(join(folder, name), "utf8"))].flat()[0]);
const sound = [];
for (const flow of flows) sound.push(await verdicts(flow));
const withErrors = [0, 1].map((tool) => sound.filter((verdict) => verdict[tool][0].size > 0).length);
console.log(`| none | ${flows.length} | ${withErrors.join(" | ")} |`);

for (const [name, damage] of Object.entries({ ...REFUSED, ...MISRUN })) {
  const counts = [0, 0, 0];
  for (const [index, flow] of flows.entries()) {
    const broken = structuredClone(flow);
    if (!damage(broken, (candidates) => candidates[index % candidates.length])) continue;
    counts[0]++;
    (await verdicts(broken)).forEach((levels, tool) => {
      const isNew = (found, level) => [...found].some((message) => !sound[index][tool][level].has(message));
      counts[tool + 1] += Number(levels.some(isNew));
    });
  }
  console.log(`| ${name} | ${counts.join(" | ")} |`);
}
process.exit();
