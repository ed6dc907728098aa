// Measures Flowsift beside its peers. Usage: npm run bench [-- library|merging|editing|processes|servers|yaml ...]
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { buildBundles } from "../../esbuild.mjs";
import { benchChecking } from "./checking.mjs";
import { benchEditing } from "./editing.mjs";
import { benchGrowth } from "./growth.mjs";
import { benchLibrary } from "./library.mjs";
import { CORPUS, DIST, PEERS } from "./measure.mjs";
import { benchMerging } from "./merging.mjs";
import { benchProcesses } from "./processes.mjs";
import { benchServers } from "./servers.mjs";
import { benchTyping } from "./typing.mjs";

const GROUPS = {
  typing: benchTyping,
  checking: benchChecking,
  growth: benchGrowth,
  library: benchLibrary,
  merging: benchMerging,
  editing: benchEditing,
  processes: benchProcesses,
  servers: benchServers,
};
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(GROUPS);
if (!chosen.every((name) => name in GROUPS)) throw new Error(`The groups are ${Object.keys(GROUPS).join(", ")}.`);
if (!existsSync(CORPUS)) throw new Error(`The benchmark needs the corpus at ${CORPUS}, or at $FLOWSIFT_CORPUS.`);

await buildBundles(["cli", "index", "server"], DIST);
if (!existsSync(join(PEERS, "node_modules"))) {
  execSync("npm install --no-package-lock --no-audit --no-fund", { cwd: PEERS, stdio: ["ignore", 2, 2] });
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}\n`);
console.log("| Measure | Flowsift | Peer | Ratio | Target |\n| --- | --- | --- | --- | --- |");
for (const name of chosen) await GROUPS[name]();
