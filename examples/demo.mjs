// `npm run demo`: checks and converts the examples. It writes nothing.
import { spawnSync } from "node:child_process";
import { join } from "node:path";

const root = join(import.meta.dirname, "..");

function flowsift(expectedStatus, ...args) {
  console.log(`\n$ flowsift ${args.join(" ")}`);
  const stdio = ["ignore", args[0] === "convert" ? "pipe" : "inherit", "inherit"];
  const { status, stdout } = spawnSync(process.execPath, [join(root, "dist/cli.js"), ...args], { cwd: root, stdio });
  if (stdout) console.log(`${stdout.toString().split("\n").slice(0, 15).join("\n")}\n        …`);
  if (status !== expectedStatus) process.exitCode = 1;
}

flowsift(1, "check", "examples/agent-draft.wt");
flowsift(0, "check", "examples/buy-the-dip.wt");
flowsift(0, "convert", "examples/buy-the-dip.wt");
