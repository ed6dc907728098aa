// Installs n8n's validator, and takes the catalogue out of its node packages without installing those.
import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";

const CATALOGUES = { core: "n8n-nodes-base@2.41.2", langchain: "@n8n/n8n-nodes-langchain@2.41.1" };

const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, stdio: ["ignore", "pipe", "inherit"] });

run(import.meta.dirname, "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error");
for (const [name, spec] of Object.entries(CATALOGUES)) {
  const folder = join(import.meta.dirname, "node_modules/.catalogues", name);
  mkdirSync(folder, { recursive: true });
  const tarball = run(folder, "npm", "pack", "--ignore-scripts", "--loglevel=error", spec).toString().trim();
  run(folder, "tar", "-xzf", tarball, "--strip-components=3", "package/dist/types/nodes.json");
  rmSync(join(folder, tarball));
}
