import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { convert } from "../../server/src";
import { tempFolder } from "../support/cli";
import { makeFlow } from "../support/make-flow.mjs";
import { shell } from "./shell";

const FULL = JSON.stringify(makeFlow(200), null, 2);
const ESSENTIAL = convert(FULL).text;
const hasPerl = spawnSync("perl", ["-v"]).status === 0;

describe.skipIf(process.platform === "win32")("output", () => {
  const cwd = tempFolder({ "a.wt": FULL, "b.wt": JSON.stringify(makeFlow(10)) });

  test.each([
    "convert a.wt",
    "check --fix - < a.wt",
    "check --format json a.wt",
    "check --format sarif a.wt",
    "export a.wt",
    "rename a.wt buy_node_4 entry",
    "delete a.wt buy_node_4",
    "outline b.wt --format svg",
    "diff b.wt a.wt",
    "git-diff -- a.wt b.wt 0 100644 a.wt 0 100644",
    "explain",
    "--help",
  ])("of `%s` that stops at the file size limit is a failure", async (command) => {
    expect(await shell(`ulimit -f 1; flowsift ${command} > out`, cwd)).toMatchObject({
      status: 2,
      stderr: "flowsift: Cannot write the output: file too large. It is incomplete.\n",
    });
  });

  test.skipIf(!existsSync("/dev/full"))("to a full device is a failure, on either stream", async () => {
    expect(await shell("flowsift downstream b.wt buy_node_4 > /dev/full", cwd)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("no space left on device"),
    });
    expect((await shell("flowsift check --fix - < b.wt 2> /dev/full", cwd)).status).toBe(2);
  });

  test("ends quietly on a closed pipe", async () => {
    const script = "set -o pipefail; flowsift check --format json a.wt | head -c 1";
    expect(await shell(script, cwd)).toMatchObject({ status: 0, stdout: "{", stderr: "" });
  });

  test.skipIf(!hasPerl)("and input are whole through non-blocking pipes that are not ready", async () => {
    // Each neighbour starts only once the command has had to wait for it.
    const folder = tempFolder({
      "a.wt": FULL,
      "signal.cjs": `const fs = require("node:fs");
        for (const name of ["readSync", "writeSync"]) {
          const real = fs[name];
          fs[name] = (...args) => {
            try { return real(...args); } catch (error) { fs.mkdirSync(name, { recursive: true }); throw error; }
          };
        }`,
    });
    const script = `set -o pipefail
      after() { until [ -e "$1" ] || [ -e ended ]; do sleep 0.05; done; }
      unblock() { perl -MFcntl -e 'fcntl($_, F_SETFL, O_NONBLOCK) for STDIN, STDOUT'; }
      { after readSync; cat a.wt; } |
        { trap 'touch ended' EXIT; unblock; NODE_OPTIONS="-r ./signal.cjs" flowsift convert -; } |
        { after writeSync; cat > out; }`;
    expect((await shell(script, folder)).status).toBe(0);
    expect(["readSync", "writeSync"].filter((name) => existsSync(join(folder, name)))).toHaveLength(2);
    expect(readFileSync(join(folder, "out"), "utf8")).toBe(ESSENTIAL);
  });
});
