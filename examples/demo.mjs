// `npm run demo`: finds a defect, repairs it, converts the file and merges two edits of it, in a temporary folder.
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, openSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const CLI = join(import.meta.dirname, "../dist/cli.js");
const cwd = mkdtempSync(join(tmpdir(), "flowsift-demo-"));

/** With `into`, what the command prints goes to that file. */
function flowsift(args, { status = 0, into } = {}) {
  const words = args.map((word) => (/[ ?]/.test(word) ? `"${word.replaceAll("$", "\\$")}"` : word));
  console.log(`$ flowsift ${words.join(" ")}${into ? ` > ${into}` : ""}`);
  const stdio = ["ignore", into ? openSync(join(cwd, into), "w") : "inherit", "inherit"];
  if (spawnSync(process.execPath, [CLI, ...args], { cwd, stdio }).status !== status) process.exitCode = 1;
}

copyFileSync(join(import.meta.dirname, "support.n8n.json"), join(cwd, "support.json"));

console.log("\n# n8n would save this workflow, and then fail on the first urgent ticket.");
flowsift(["check", "support.json"], { status: 1 });

console.log("\n# Remove the editor's own state, and make the one evident repair.");
flowsift(["convert", "--write", "support.json"]);
flowsift(["check", "--fix", "--unsafe", "support.json"]);

console.log("\n# One person renames a node, while another writes a new reference to it.");
flowsift(["rename", "support.json", "New ticket", "Ticket"], { into: "ours.json" });
const url = "=https://desk.example.com/{{ $('New ticket').item.json.body.team }}";
flowsift(["set", "support.json", "Queue", "url", url], { into: "theirs.json" });

console.log("\n# A merge by line would leave that reference dead. This one carries the rename over.");
flowsift(["merge", "support.json", "ours.json", "theirs.json"], { into: "merged.json" });
flowsift(["diff", "support.json", "merged.json"], { status: 1 });
flowsift(["check", "merged.json"]);

rmSync(cwd, { recursive: true });
