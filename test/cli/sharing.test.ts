import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli, tempFolder } from "../support/cli";
import { corpusPath, hasCorpus } from "../support/corpus";
import { SAMPLES } from "../support/samples";

const CASES = join(import.meta.dirname, "../cases/secrets");
const KEYS = /Qz7mK2pV|Zx81LmQp/;
const PASTED = readFileSync(join(CASES, "pasted.json"), "utf8");

test.each(readdirSync(CASES))("no command prints the keys of %s", async (name) => {
  const text = readFileSync(join(CASES, name), "utf8");
  const cwd = tempFolder({ "new.json": text, "old.json": text.replace(/(Qz7mK2pV|Zx81LmQp)\w+/g, "") });
  const commands = ["check new.json", "outline new.json", "diff old.json new.json", "scrub new.json"];
  const runs = await Promise.all(commands.map((command) => runCli(command.split(" "), { cwd })));
  expect(runs[0].stdout).toContain("exposed-secret");
  expect(JSON.stringify(runs)).not.toMatch(KEYS);
});

test("scrub --check guards a folder, and --write mends it", async () => {
  const cwd = tempFolder({ "a.json": PASTED, "b.json": SAMPLES.weather, "other.json": "{}" });
  const guard = await runCli(["scrub", "--check"], { cwd });
  expect(guard).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("it holds 7 secrets") });
  expect(readFileSync(join(cwd, "a.json"), "utf8")).toBe(PASTED);

  const printed = await runCli(["scrub", "a.json"], { cwd });
  expect(await runCli(["scrub", "--write"], { cwd })).toMatchObject({ status: 0, stdout: "" });
  expect(readFileSync(join(cwd, "a.json"), "utf8")).toBe(printed.stdout);
  expect(printed.stdout).not.toMatch(KEYS);
  expect((await runCli(["scrub", "--check"], { cwd })).status).toBe(0);
});

test("scrub never passes on a text that it could not scrub", async () => {
  for (const input of [PASTED.slice(0, -5), '{"api_key": "Qz7mK2pV9xLw4RtB"}']) {
    expect(await runCli(["scrub", "-"], { input })).toMatchObject({ status: 2, stdout: "" });
  }
});

test("requires lists files as text and as JSON", async () => {
  const cwd = tempFolder({ "a.json": SAMPLES["comfyui-api"] });
  expect((await runCli(["requires"], { cwd })).stdout).toContain("  Input files\n    in.png, in input\n");
  expect(JSON.parse((await runCli(["requires", "a.json", "--format", "json"], { cwd })).stdout)).toEqual({
    files: [
      {
        path: "a.json",
        dialect: "comfyui-api",
        requirements: [
          { kind: "file", name: "in.png", versions: [], folder: "input", nodes: [{ id: "1", type: "LoadImage" }] },
        ],
      },
    ],
  });
});

test.skipIf(!hasCorpus)("a folder's images are counted, read on request, and never written", async () => {
  const image = readFileSync(corpusPath("comfyui/png/lora.png"));
  const cwd = tempFolder({ "a.png": image, "photo.webp": "RIFF\x04\0\0\0WEBP", "b.json": SAMPLES.weather });
  expect((await runCli(["check"], { cwd })).stderr).toContain("Passed over 2 images");
  const { status, stdout } = await runCli(["check", "--images", "--fix", "--format", "json"], { cwd });
  expect([status, JSON.parse(stdout).files.map(({ path }) => path)]).toEqual([0, ["a.png", "b.json"]]);
  await runCli(["scrub", "--images", "--write"], { cwd });
  expect(readFileSync(join(cwd, "a.png")).equals(image)).toBe(true);
});
