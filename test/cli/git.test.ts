import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { runCli, tempFolder } from "../support/cli";
import { canRunGit, repositoryOf } from "../support/git";
import { flow } from "../unit/diff/flows";

const read = (path) => readFileSync(join(import.meta.dirname, "../..", path), "utf8");
const workflow = (name) => JSON.stringify({ name, ...flow() }, null, 2);

describe.skipIf(!canRunGit)("git diff, set up as documented", () => {
  let sections;

  beforeAll(async () => {
    const { cwd, shell } = await repositoryOf({
      "-my flöw.json": workflow("edited"),
      "before.json": workflow("renamed"),
      "broken.json": workflow("broken"),
      "deleted.json": JSON.stringify({ nodes: [flow().nodes[2]], edges: [] }),
      "other.json": '{\r\n  "version": 1\r\n}',
      "binary.json": Buffer.from([0xff, 1]),
    });
    const write = (name, content) => writeFileSync(join(cwd, name), content);

    write("-my flöw.json", workflow("edited").replace("small", "big"));
    write("broken.json", workflow("broken").replace('"small",', '"small"'));
    write("added.json", JSON.stringify({ nodes: [flow().nodes[0]], edges: [] }));
    write("other.json", '{\r\n  "version": 2\r\n}');
    write("binary.json", Buffer.from([0xff, 2]));
    const output = shell(
      "git mv before.json after.json; rm deleted.json; chmod +x other.json; git add .; git diff -M90% HEAD",
    );
    sections = output.split(/^(?=diff )/m);
  });

  const sectionOf = (name) => sections.find((section) => section.split("\n")[0].endsWith(name));

  it("shows a workflow's change by its meaning", () => {
    expect(sectionOf("-my flöw.json")).toContain('~ node ask "Ask" (llm)\n    model: "small" → "big"\n');
  });

  it("shows added, deleted and renamed files", () => {
    expect(sectionOf("added.json")).toMatch(/^new file mode 100644$.*^\+ node read/ms);
    expect(sectionOf("deleted.json")).toMatch(/^deleted file mode 100644$.*^- node write/ms);
    expect(sectionOf("after.json")).toContain("\nrename from before.json\nrename to after.json\n");
  });

  it("shows other JSON, and a file that does not parse, as text", () => {
    expect(sectionOf("other.json")).toContain('\n-  "version": 1\n+  "version": 2\n');
    expect(sectionOf("other.json")).toContain("\nnew mode 100755\n");
    expect(sectionOf("broken.json")).toMatch(/^\+ +"model": "small"$/m);
  });

  it("shows a file that is not UTF-8 as text too", () => {
    expect(sectionOf("binary.json")).toContain("\n+ÿ\\u0002\n");
    expect(sections).toHaveLength(7);
  });

  const MODES = "old mode 100644\nnew mode 100755\n";
  const RENAME = "rename from a.json\nrename to b.json\n";
  const unchanged = (name, header) =>
    `diff --flowsift a/a.json b/${name}\n${header}--- a/a.json\n+++ b/${name}\nNo differences.\n`;

  it.each([
    ["a change of mode", "chmod +x a.json", "a.json", MODES],
    ["a rename", "mv a.json b.json", "b.json", RENAME],
    ["both", "mv a.json b.json; chmod +x b.json", "b.json", MODES + RENAME],
    ["a copy", "cp a.json b.json", "b.json", RENAME.replaceAll("rename", "copy")],
  ])("shows %s", async (_, script, name, header) => {
    const { shell } = await repositoryOf({ "a.json": workflow("a") });
    expect(shell(`${script}; git add .; git diff -C -C --color=always HEAD`)).toBe(unchanged(name, header));
  });

  it("names a path that is unmerged", async () => {
    const { shell } = await repositoryOf({ "a.json": workflow("a") });
    shell(`git branch other; echo 1 > a.json; git commit -qam One
      git checkout -q other; echo 2 > a.json; git commit -qam Two; git merge -q - || true`);
    expect(shell("git diff --cached")).toBe("* Unmerged path a.json\n");
  });

  it("shows two files that differ only in name and mode, for which git passes eight arguments", async ({ skip }) => {
    const { shell } = await repositoryOf({ "a.json": workflow("a") });
    const output = shell('cp a.json b.json; chmod +x b.json; git diff --no-index a.json b.json || echo "status $?"');
    skip(output === "status 139\n", "Older versions of git crash here, before they run any driver.");
    expect(output).toBe(`${unchanged("b.json", MODES)}status 1\n`);
  });

  it("says how to see a diff that is too large", async () => {
    const { shell } = await repositoryOf({ "a.json": "" });
    expect(shell("seq 5000 > a.json; git diff")).toMatch(/\n\\ 4,000 more added lines not shown\n.*--no-ext-diff\.\n$/);
  });
});

it("takes eight arguments, and refuses a number that git never passes", async () => {
  const cwd = tempFolder({ "a.json": workflow("a") });
  const args = ["git-diff", "--", "a.json", "a.json", "0", "100644", "a.json", "0", "100755", "b.json"];
  expect(await runCli(args, { cwd })).toMatchObject({ status: 0, stdout: expect.stringContaining("+++ b/b.json\n") });
  expect(await runCli(args.slice(0, 4), { cwd })).toMatchObject({ status: 2, stdout: "" });
});

it.each([...read(".pre-commit-hooks.yaml").matchAll(/entry: flowsift (.*)/g)].map(([, entry]) => entry))(
  "the hook `%s` passes over other JSON, and fails on a broken workflow",
  async (entry) => {
    const cwd = tempFolder({
      "package.json": "{}",
      "good.json": workflow("a"),
      "bad.json": workflow("b").slice(0, -1),
    });
    const run = (...files) => runCli([...entry.split(" "), ...files], { cwd });
    expect((await run("package.json", "good.json")).status).toBe(0);
    expect((await run("package.json", "bad.json")).status).toBeGreaterThan(0);
  },
);
