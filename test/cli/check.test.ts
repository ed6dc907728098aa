import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runCli, tempFolder } from "../support/cli";
import { corpusPath, hasCorpus } from "../support/corpus";
import { makeFlow } from "../support/make-flow.mjs";
import { flow, node, pair } from "../support/weather";

const indented = (value) => JSON.stringify(value, null, 2);
const CLEAN = indented(pair());
const FULL = indented(makeFlow(2));
const DANGLING = CLEAN.replace('"target": "calc"', '"target": "clac"');

const run = (files, ...args) => runCli(["check", ...args], { cwd: tempFolder(files) });
const pathsOf = ({ stdout }) => JSON.parse(stdout).files.map(({ path }) => path.replaceAll("\\", "/"));

describe("text output", () => {
  test("gives the place, the line and the fix", async () => {
    const { status, stdout } = await run({ "a.wt": DANGLING }, "a.wt");
    const line = DANGLING.split("\n").findIndex((text) => text.includes("clac")) + 1;
    expect(status).toBe(1);
    expect(stdout.split("\n").slice(0, 4)).toEqual([
      `a.wt:${line}:17: error: The edge's target is "clac", but no node has that id. Did you mean "calc"? [dangling-edge]`,
      '  | "target": "clac",',
      "  |           ^^^^^^",
      '  fix Change to "calc" (unsafe)',
    ]);
  });

  test("folds frontend fields into one entry, but counts them all", async () => {
    const { status, stdout, stderr } = await run({ "a.wt": FULL }, "--max-warnings", "39");
    expect([status, stdout.match(/frontend-field/g).length]).toEqual([1, 1]);
    expect(stdout).toMatch(/40 frontend-only fields: isDeleted \(\d+\), .* and \d+ others\./);
    expect(stderr).toContain("40 warnings");
    expect((await run({ "a.wt": FULL }, "--max-warnings", "40")).status).toBe(0);
  });

  const secret = "correct-horse-4711";
  const wallet = JSON.stringify(flow([node("key", "private_key_node", { private_key: secret, chian: secret })]));

  test.each([
    ["beside another finding", wallet],
    ["without its quotes", wallet.replaceAll(`"${secret}"`, secret)],
    ["under a repeated key", wallet.replaceAll(`"${secret}"`, `"${secret}","value":""`)],
  ])("never shows a secret %s", async (_, text) => {
    const { stdout, stderr } = await run({ "a.wt": text });
    expect(stdout).toContain("a.wt:1:");
    expect(stdout + stderr).not.toMatch(/horse|4711/);
  });

  test("lets no control character through, and colours only when asked", async () => {
    const cwd = tempFolder({ "a.wt": DANGLING.replace("clac", "\\u001b[2J\u009b\u202e") });
    const escapes = async (env) =>
      [...(await runCli(["check"], { cwd, env })).stdout].filter((character) =>
        "\u001b\u009b\u202e".includes(character),
      );
    expect(await escapes({})).toEqual([]);
    expect(await escapes({ FORCE_COLOR: "1", NO_COLOR: "1" })).toEqual([]);
    expect(new Set(await escapes({ FORCE_COLOR: "1" }))).toEqual(new Set(["\u001b"]));
  });
});

describe("choosing files", () => {
  test("a folder is searched as git sees it, and other JSON is passed over", async () => {
    const files = {
      ".git/HEAD": "",
      ".gitignore": "build/\n*.tmp.json\n",
      "flowsift.json": '{ "exclude": ["old"] } // comment',
      "package.json": "{",
      "src/.gitignore": "!kept.tmp.json",
      ...Object.fromEntries(
        [
          "src/größe 1.wt",
          "src/kept.tmp.json",
          "src/build/a.wt",
          "b.tmp.json",
          "src/old/c.wt",
          "node_modules/d.wt",
        ].map((name) => [name, CLEAN]),
      ),
    };
    for (const folder of [".", "src"]) {
      expect(pathsOf(await run(files, folder, "--format", "json"))).toEqual(["src/größe 1.wt", "src/kept.tmp.json"]);
    }
  });

  test("a named file that is no workflow fails, unless it may be ignored", async () => {
    expect(await run({ "a.json": "{}" }, "a.json")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("Not recognised"),
    });
    expect((await run({ "a.json": "{}" }, "a.json", "--ignore-unknown")).status).toBe(0);
  });

  test("standard input takes its format from --stdin-filename", async () => {
    const { status, stdout } = await runCli(["check", "-", "--stdin-filename", "x.wt", "--format", "json"], {
      input: "{",
    });
    expect([status, JSON.parse(stdout).files[0]]).toMatchObject([1, { path: "x.wt", dialect: "weather" }]);
  });

  test.each([
    ["UTF-8", Buffer.from(`\uFEFF${CLEAN}`, "utf16le")],
    ["512 levels", `{"nodes": ${"[".repeat(20_000_000)}`],
    ["5 million", `{"nodes": [${"{},".repeat(20_000_000)}{}]}`],
    ["64 MB", Buffer.alloc(64 * 1024 * 1024 + 1, " ")],
  ])("a refusal names its cause (%s), and does not stop the folder", async (cause, content) => {
    const cwd = tempFolder({ "a.wt": content, "b.wt": CLEAN });
    const result = await runCli(["check", "--format", "json"], { cwd, node: ["--max-old-space-size=512"] });
    expect([result.status, pathsOf(result)]).toEqual([2, ["b.wt"]]);
    expect(result.stderr).toMatch(new RegExp(`^a\\.wt: .*${cause}.*\\n$`));
  });

  test("the limits for workflows do not apply to an object_info dump", async () => {
    const names = `${'"model.ckpt",'.repeat(5_300_000)}"last.ckpt"`;
    const dump = `{"Load": {"input": {"required": {"name": [[${names}]]}}, "output": [], "output_node": true}}`;
    const files = { "dump.txt": dump, "a.json": '{"1": {"class_type": "Load", "inputs": {"name": "last.ckpt"}}}' };
    const { status, stderr } = await run(files, "a.json", "--object-info", "dump.txt");
    expect([status, stderr]).toEqual([0, "Checked 1 workflow: no findings.\n"]);
  });

  test.skipIf(!hasCorpus)("the workflow in a PNG is read, and the image never written", async () => {
    const image = readFileSync(corpusPath("comfyui/png/lora.png"));
    const cwd = tempFolder({ "a.png": image });
    expect(JSON.parse((await runCli(["check", "a.png", "--format", "json"], { cwd })).stdout).files[0].dialect).toBe(
      "comfyui",
    );
    expect((await runCli(["convert", "a.png", "--write"], { cwd })).status).toBe(2);
    expect(readFileSync(join(cwd, "a.png")).equals(image)).toBe(true);
  });
});

test("in a folder, a file that cannot be read matters only if it is a workflow", async () => {
  const other = { "a.wt": CLEAN, "names.json": Buffer.from('{"name": "Zoë"}', "latin1") };
  expect((await run(other)).status).toBe(0);
  expect((await run(other, "names.json")).status).toBe(2);
  const result = await run({ ...other, "flow.json": Buffer.from(`\uFEFF${CLEAN}`, "utf16le") });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("flow.json: The file is not UTF-8") });
});

test("text output stops at 1,000 entries a file, errors first", async () => {
  const value = JSON.parse(DANGLING);
  for (let index = 0; index < 1200; index++) value.nodes.push({ ...value.nodes[0], id: `feed${index}` });
  const { stdout } = await run({ "a.wt": JSON.stringify(value) });
  expect(stdout).toContain("[dangling-edge]");
  expect(stdout).toContain("a.wt: 201 more findings.");
});

describe("configuration", () => {
  test("a mistake in one is said once, and does not stop other folders", async () => {
    const files = { "bad/flowsift.json": "[]", "bad/a.wt": CLEAN, "bad/b.wt": CLEAN, "good/a.wt": DANGLING };
    const { status, stdout, stderr } = await run(files);
    expect([status, stderr.match(/must be an object/g).length]).toEqual([2, 1]);
    expect(stdout).toContain("[dangling-edge]");
  });

  test("an override's dialect makes a workflow of a file that would not be recognised", async () => {
    const config = '{"overrides": [{"files": ["flows/*.json"], "dialect": "weather"}]}';
    const files = { "flowsift.json": config, "flows/a.json": "{}", "package.json": "{}" };
    expect(pathsOf(await run(files, "--format", "json"))).toEqual(["flows/a.json"]);
  });

  test("the nearest file applies, and --config overrides it", async () => {
    const files = {
      "flowsift.json": "{}",
      "in/flowsift.json": '{"rules": {"dangling-edge": "warning"}}',
      "in/a.wt": DANGLING,
    };
    expect((await run(files, "in/a.wt")).status).toBe(0);
    expect((await run(files, "in/a.wt", "--config", "flowsift.json")).status).toBe(1);
  });

  test.each([
    ['{"rules": {"dangling-edges": "off"}}', 'Did you mean "dangling-edge"?'],
    [
      '{\n"weatherEditon": "lean"}',
      'flowsift.json:2:1: "weatherEditon" is not a known key. Did you mean "weatherEdition"?',
    ],
    ['{"rules": {"cycle": "warn"}}', 'must be "error", "warning"'],
    ["{", "ends too early"],
  ])("%s is an error", async (config, message) => {
    expect(await run({ "flowsift.json": config, "a.wt": CLEAN })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

test("--fix writes the safe fixes and reports what remains", async () => {
  const cwd = tempFolder({ "a.wt": DANGLING.replace('"id": "feed"', '"width": 1, "id": "feed"') });
  expect(await runCli(["check", "--fix"], { cwd })).toMatchObject({
    status: 1,
    stdout: expect.not.stringContaining("frontend"),
  });
  expect(readFileSync(join(cwd, "a.wt"), "utf8")).toBe(DANGLING);
  expect(await runCli(["check", "--fix", "--unsafe", "-"], { input: DANGLING })).toMatchObject({
    status: 0,
    stdout: CLEAN,
  });
});

test.each([[["check", "--format", "xml"]], [["chek"]], [[]], [["check", "missing.wt"]], [["explain", "cycel"]]])(
  "%j is a usage failure",
  async (args) => {
    expect(await runCli(args)).toMatchObject({ status: 2, stdout: "", stderr: expect.not.stringMatching(/^\s+at /m) });
  },
);

test("explain lists the rules and describes one", async () => {
  expect((await runCli(["explain"])).stdout).toMatch(/^cycle +Edges form a loop/m);
  expect((await runCli(["explain", "cycle"])).stdout).toContain("CMP-5");
});
