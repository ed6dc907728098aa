// The command line, as whole processes.
import { spawnSync } from "node:child_process";
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { JQ_FILTER } from "./fields.mjs";
import { BARE_ENV, DIST, ensure, flowText, PEERS, race, report } from "./measure.mjs";

const PEAK_MEMORY = 'data:text/javascript,process.on("exit",()=>console.log("\\n"+process.resourceUsage().maxRSS))';

export async function benchProcesses() {
  const cwd = mkdtempSync(join(tmpdir(), "flowsift-bench-"));
  const output = () => readFileSync(join(cwd, "out"), "utf8");
  const run = (program, ...args) => {
    const out = openSync(join(cwd, "out"), "w");
    const { status, error } = spawnSync(program, args, { cwd, env: BARE_ENV, stdio: ["ignore", out, "ignore"] });
    closeSync(out);
    ensure(status === 0 || status === 1, `${program} ${args[0]} failed (${error?.message ?? status})`);
  };
  const cli = join(DIST, "cli.js");
  const flowsift = (...args) => run(process.execPath, cli, ...args);
  for (const nodes of [100, 1000]) writeFileSync(join(cwd, `${nodes}.json`), flowText(nodes));

  const convert = () => flowsift("convert", "1000.json");
  const jq = () => run("jq", JQ_FILTER, "1000.json");
  ensure((convert(), output()) === (jq(), output()), "jq's result differs");
  report("`flowsift convert`, 1,000 nodes", "jq", await race(convert, jq, { rounds: 11, warmUp: 1 }), { faster: 1 });

  const check = () => flowsift("check", "--format", "json", "100.json");
  const eslintArgs = ["--config", join(PEERS, "one-rule.mjs"), "--format", "json", "100.json"];
  const eslint = () => run(process.execPath, join(PEERS, "node_modules/eslint/bin/eslint.js"), ...eslintArgs);
  ensure(
    (check(), JSON.parse(output()).files[0].findings.length) === (eslint(), JSON.parse(output())[0].warningCount),
    "ESLint's count differs",
  );
  report("`flowsift check --format json`, 100 nodes", "ESLint", await race(check, eslint, { rounds: 11, warmUp: 1 }));

  const checkAsText = () => flowsift("check", "100.json");
  report("`flowsift check`, 100 nodes", "ESLint", await race(checkAsText, eslint, { rounds: 11, warmUp: 1 }));

  for (const [name, ...flags] of [["check", "--format", "json"], ["convert"]]) {
    run(process.execPath, "--import", PEAK_MEMORY, cli, name, ...flags, "1000.json");
    const peak = Number(output().trim().split("\n").at(-1)) / 1024;
    report(
      `Peak memory of \`flowsift ${name}\`, 1,000 nodes`,
      "the limit",
      { ours: peak, peer: 200, ratio: peak / 200 },
      { atMost: 1, unit: "MB" },
    );
  }
  rmSync(cwd, { recursive: true });
}
