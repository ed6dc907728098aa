import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { runCli, tempFolder } from "../support/cli";
import { canRunGit, repositoryOf } from "../support/git";
import { flow } from "../unit/diff/flows";
import { textOf } from "../unit/merge/sides";

const small = textOf(flow());
const big = small.replace("small", "big");

describe("diff of two folders", () => {
  const renamed = (text) => text.replaceAll("ask", "think");
  const run = (...args) =>
    runCli(["diff", "old", "new", ...args], {
      cwd: tempFolder({
        ...{ "old/a.json": small, "new/a.json": big.replace("in.csv", "out.csv") },
        ...{ "old/sub/b.json": renamed(small), "new/sub/b.json": renamed(big) },
        ...{ "old/moved.json": small, "new/moved.json": small.replace('"x": 0', '"x": 5') },
        ...{ "old/same.json": small, "new/same.json": small, "old/package.json": "{}", "new/package.json": "[]" },
        "old/gone.json": JSON.stringify({ nodes: [flow().nodes[2]], edges: [] }),
      }),
    });

  it("says the same change in several files once, and passes over other JSON", async () => {
    const { status, stdout } = await run();
    expect(status).toBe(1);
    expect(stdout.split("\n\n")).toEqual([
      'In a.json (ask) and sub/b.json (think)\n~ node (llm)\n    model: "small" → "big"',
      'a.json\n~ node read "Read" (step)\n    path: "in.csv" → "out.csv"',
      expect.stringMatching(/^gone\.json \(removed\)\n- node write/),
      "moved.json\n1 node moved: read.",
      "3 workflows changed in meaning, and 1 only in form.\n",
    ]);
  });

  it("writes Markdown with a heading for each part, and JSON with every file whole", async () => {
    expect((await run("--format", "markdown")).stdout).toMatch(
      /^\*\*3 workflows changed.*^### `a\.json`\n\n- \*\*Changed\*\* node `read`/ms,
    );
    const { different, files } = JSON.parse((await run("--format", "json")).stdout);
    expect([different, ...files.map(({ path, change, nodes }) => `${path} ${change} ${nodes.length}`)]).toEqual([
      true,
      ...["a.json changed 2", "gone.json removed 1", "moved.json changed 0", "sub/b.json changed 1"],
    ]);
  });

  it("draws only one file", async () => {
    expect(await run("--format", "svg")).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining("Name one."),
    });
  });
});

describe.skipIf(!canRunGit)("diff --git", () => {
  let run;
  const filesOf = async (...args) =>
    JSON.parse((await run("--format", "json", ...args)).stdout).files.map(({ change, oldPath, path }) =>
      [change, oldPath, path].filter(Boolean).join(" "),
    );

  beforeAll(async () => {
    const { cwd, shell } = await repositoryOf(
      { "sub/ä b.json": small, "old.json": small.replace("Read", "Load"), "other.json": "{}" },
      "",
    );
    writeFileSync(join(cwd, "sub/ä b.json"), big);
    shell("git commit -qam Second; git mv old.json sub/new.json; git commit -qm Third; echo [] > other.json");
    writeFileSync(join(cwd, "sub/ä b.json"), big.replace("big", "huge"));
    writeFileSync(join(cwd, "untracked.json"), small);
    run = (...args) => runCli(["diff", "--git", ...args], { cwd: join(cwd, "sub") });
  });

  it.each([
    [[], ["changed sub/ä b.json", "added untracked.json"]],
    [["ä b.json"], ["changed sub/ä b.json"]],
    [["HEAD~2..HEAD"], ["changed old.json sub/new.json", "changed sub/ä b.json"]],
    [["HEAD~1^!"], ["changed sub/ä b.json"]],
    [["HEAD~2^!"], ["added old.json", "added sub/ä b.json"]],
  ])("%j", async (args, expected) => {
    expect(await filesOf(...args)).toEqual(expected);
  });

  it("compares a revision with the working tree, as text or as a picture", async () => {
    expect(await run("HEAD~2", "ä b.json")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('"small" → "huge"'),
    });
    expect((await run("HEAD", "ä b.json", "--format", "svg")).stdout).toMatch(/^<svg .*class="node step changed"/s);
    expect(await run("HEAD..HEAD")).toMatchObject({ status: 0, stdout: "No differences.\n" });
  });

  it.each([[["nope"]], [["--", "--output=x"]], [["HEAD", "typo.json"]]])("refuses %j", async (args) => {
    expect(await run(...args)).toMatchObject({ status: 2, stdout: "" });
  });
});
