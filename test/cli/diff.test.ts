import { expect, it } from "vitest";
import { runCli, tempFolder } from "../support/cli";
import { flow } from "../unit/diff/flows";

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
