// The command line as a process, on a folder of damaged files of every format.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { makeRandom } from "../../server/src/util/random";
import { parseJson } from "../../server/src/syntax";
import { runs } from "../support/arbitraries";
import { runCli, tempFolder } from "../support/cli";
import { mutate } from "../support/mutate";

const { seed, numRuns } = runs(3);
const random = makeRandom(seed);
const cases = readdirSync("test/cases", { recursive: true }).filter((name) => /[\\/].*\.(json|wt)$/.test(name));
const files = Object.fromEntries(
  cases.flatMap((name) => {
    const text = readFileSync(`test/cases/${name}`, "utf8");
    return Array.from({ length: numRuns }, (_, run) => [join(`${run}`, name), mutate(text, random)]);
  }),
);

test.each([
  ...["text", "json", "sarif", "github"].map((format) => `check --format ${format}`),
  "check --fix --unsafe",
  "convert --write --unsafe",
  "convert --write --to full",
])("%s ends cleanly, and neither breaks a file nor touches a broken one", async (command) => {
  const cwd = tempFolder(files);
  const { status, stdout, stderr } = await runCli(command.split(" "), { cwd });
  expect([1, 2]).toContain(status);
  expect((stdout + stderr).split("\n").filter((line) => /bug in Flowsift|^\s+at .*:\d+/.test(line))).toEqual([]);
  for (const [name, before] of Object.entries(files)) {
    const after = readFileSync(join(cwd, name), "utf8");
    if (parseJson(before).errors.length > 0) expect(after).toBe(before);
    else expect(parseJson(after).errors).toEqual([]);
  }
});

test("standard input is refused as soon as it passes the size limit", async () => {
  const { status, stderr } = await runCli(["check", "-"], { input: Buffer.alloc(65 * 2 ** 20, " ") });
  expect([status, stderr]).toEqual([2, expect.stringContaining("64 MB")]);
});
