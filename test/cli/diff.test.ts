import { describe, expect, it } from "vitest";
import { runCli, tempFolder } from "../support/cli";
import { flow, node } from "../unit/diff/flows";

const original = JSON.stringify(flow(), null, 2);
const edited = original.replace("small", "big");

const cwd = tempFolder({
  "old.json": original,
  "new.json": edited,
  "moved.json": original.replace("200", "203"),
  "broken.json": edited.slice(0, -1),
  "a.json": '{\n  "name": "a"\n}\n',
  "b.json": '{\n  "name": "b"\n}\n',
});
const diff = (args, options = {}) => runCli(["diff", ...args], { cwd, ...options });

it("prints the difference, without colour in a pipe, and exits with 1", async () => {
  expect(await diff(["old.json", "new.json"])).toEqual({
    status: 1,
    stdout: '~ node ask "Ask" (llm)\n    model: "small" → "big"\n',
    stderr: "",
  });
});

it("exits with 0 when nodes only moved", async () => {
  expect(await diff(["old.json", "moved.json"])).toMatchObject({ status: 0, stdout: "1 node moved: write.\n" });
});

it("writes JSON and Markdown, and reads standard input", async () => {
  const json = await diff(["old.json", "-", "--format", "json"], { input: edited });
  expect(JSON.parse(json.stdout)).toMatchObject({ different: true, nodes: [{ id: "ask" }] });
  expect((await diff(["old.json", "new.json", "--format", "markdown"])).stdout).toContain("- **Changed** node `ask`");
});

it("compares other JSON as text, and says why", async () => {
  const { status, stdout, stderr } = await diff(["a.json", "b.json"]);
  expect([status, stdout]).toEqual([2, '@@ -1,3 +1,3 @@\n {\n-  "name": "a"\n+  "name": "b"\n }\n']);
  expect(stderr).toMatch(/a\.json.*not recognised/i);
  expect(await diff(["a.json", "b.json", "--ignore-unknown"])).toEqual({ status: 1, stdout, stderr: "" });
});

it("compares a file that does not parse as text", async () => {
  const { status, stdout, stderr } = await diff(["old.json", "broken.json"]);
  expect(status).toBe(1);
  expect(stdout).toMatch(/^\+ +"model": "big",$/m);
  expect(stderr).toMatch(/broken\.json.*syntax error/);
});

it("exits with 2 when it has no two texts to compare", async () => {
  expect(await diff(["old.json", "absent.json"])).toMatchObject({ status: 2, stdout: "" });
  expect(await diff(["-", "-"], { input: original })).toMatchObject({ status: 2, stdout: "" });
});

describe("of a huge changed array", () => {
  const version = (offset) => {
    const samples = Array.from({ length: 20_000 }, (_, index) => 2 * index + offset);
    return JSON.stringify({ nodes: [node("a", 0, { first: offset, samples, last: offset })], edges: [] });
  };
  const folder = tempFolder({ "old.json": version(0), "new.json": version(1) });
  const run = (...flags) => diff(["old.json", "new.json", ...flags], { cwd: folder });

  it.each(["text", "markdown"])("is short as %s, and keeps the changes on either side", async (format) => {
    const { status, stdout, stderr } = await run("--format", format);
    expect([status, stdout.split("\n").length]).toEqual([1, 203]);
    expect(stdout).toMatch(/first.*last.*19,802 more changes not shown/s);
    expect(stderr).toContain("--unabridged");
  });

  it("counts what it leaves out of JSON", async () => {
    const { abridged, nodes } = JSON.parse((await run("--format", "json")).stdout);
    expect([abridged, nodes[0].values.length, nodes[0].omittedValues]).toEqual([true, 2000, 18_002]);
  });

  it("is whole with --unabridged", async () => {
    const { stdout, stderr } = await run("--unabridged");
    expect([stdout.split("\n").length, stderr]).toEqual([20_004, ""]);
  });
});

it("does not call a diff abridged for the unchanged part of a long text", async () => {
  const prompt = (end) => original.replace("three", `${"line\\n".repeat(5000)}${"word ".repeat(5000)}${end}`);
  const folder = tempFolder({ "old.json": prompt("old"), "new.json": prompt("new") });
  expect(await diff(["old.json", "new.json"], { cwd: folder })).toMatchObject({
    stdout: expect.stringMatching(/^ +\+….{60}new$/m),
    stderr: "",
  });
});
