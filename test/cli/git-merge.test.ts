import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { runCli, tempFolder } from "../support/cli";
import { canRunGit, repositoryOf } from "../support/git";
import { accept } from "../support/merging";
import { edge, flow, node } from "../unit/diff/flows";
import { edited, textOf } from "../unit/merge/sides";

/** Adds a node under the same id, moves one and edits a line of the prompt, all of which git would call conflicts. */
const branchOf = (name, line) =>
  textOf(
    edited(flow(), ({ nodes, edges }) => {
      nodes.push(node("new1", 300, { label: name }));
      edges.push(edge("write", "new1"));
      nodes[0].position.y = line.length;
      nodes[1].data.prompt = nodes[1].data.prompt.replace(line, name);
    }),
  );
const withModel = (model) => textOf(flow()).replace("small", model);

/** A repository on `main`, with a commit there and another on `topic`. */
async function diverged(files, setUp) {
  const versionOf = (index) => Object.fromEntries(Object.entries(files).map(([name, each]) => [name, each[index]]));
  const repository = await repositoryOf(versionOf(0), setUp);
  const commit = (index) => {
    for (const [name, text] of Object.entries(versionOf(index))) writeFileSync(join(repository.cwd, name), text);
    repository.shell(`git add .; git commit -qm "Version ${index}"`);
  };
  repository.shell("git checkout -qb topic");
  commit(2);
  repository.shell("git checkout -q main");
  commit(1);
  return { ...repository, read: (name) => readFileSync(join(repository.cwd, name), "utf8") };
}

describe.skipIf(!canRunGit)("git's merge driver", () => {
  const name = "my flows/-it's 100%.json";

  it.each(["git merge --no-edit topic", "git rebase topic", "git cherry-pick topic"])(
    "takes %s through",
    async (command) => {
      const { shell, read } = await diverged({
        [name]: [textOf(flow()), branchOf("Ours", "one"), branchOf("Theirs", "three")],
      });
      expect(shell(`${command} 2>&1`)).toContain(
        `${name}: Both sides gave a node the id "new1". Theirs is now "new2".`,
      );
      const { nodes, edges } = JSON.parse(read(name));
      expect(nodes[1].data.prompt).toBe("Ours\ntwo\nTheirs");
      expect(
        nodes
          .slice(3)
          .map(({ data }) => data.label)
          .sort(),
      ).toEqual(["Ours", "Theirs"]);
      expect(edges.slice(2).map(({ target }) => target)).toEqual(["new1", "new2"]);
      expect(shell("git status --porcelain")).toBe("");
    },
  );

  it("leaves a true conflict unmerged, with markers", async () => {
    const { shell, read } = await diverged({ "a.json": ["small", "big", "huge"].map(withModel) });
    expect(shell("git merge topic 2>&1 || git status --porcelain")).toMatch(
      /^a\.json: Conflict: Both sides changed "model".*^UU a\.json/ms,
    );
    expect([accept(read("a.json"), "ours"), accept(read("a.json"), "theirs")]).toEqual(["big", "huge"].map(withModel));
  });

  it("gives what git gives for other JSON, a broken workflow and a file that is not UTF-8", async () => {
    const json = (first, last) => `{\n"a": ${first},\n"b": 0,\n"c": 0,\n"d": ${last}\n}\n`;
    const files = {
      "clean.json": [json(0, 0), json(1, 0), json(0, 1)],
      "clash.json": [json(0, 0), json(1, 0), json(2, 0)],
      "broken.json": [withModel("small"), withModel('small" "'), withModel("small").replace("Write", "Save")],
      "latin.json": [json('"é"', 0), json('"è"', 0), json('"é"', 1)].map((text) => Buffer.from(text, "latin1")),
      "binary.json": [0, 1, 2].map((byte) => Buffer.from([0, byte])),
    };
    const [driven, plain] = await Promise.all([diverged(files), diverged(files, "")]);
    const outcomeOf = ({ shell, cwd }) => [
      shell("git merge topic >/dev/null 2>&1 || git status --porcelain"),
      ...Object.keys(files).map((each) => readFileSync(join(cwd, each), "latin1").replace(/^([<>]{7}) .*/gm, "$1")),
    ];
    const expected = outcomeOf(plain);
    expect(expected[0]).toContain("UU clash.json");
    expect(outcomeOf(driven)).toEqual(expected);
  });

  it("merges by line once Flowsift is gone", async () => {
    const { shell, read } = await diverged({
      "a.json": [withModel("small"), withModel("big"), withModel("small").replace("Write", "Save")],
    });
    shell(
      `git config merge.flowsift.driver "$(git config merge.flowsift.driver | sed s/cli.js/gone.js/g)"; git merge --no-edit topic`,
    );
    expect(read("a.json")).toBe(withModel("big").replace("Write", "Save"));
  });
});

describe.skipIf(!canRunGit)("git-setup", () => {
  it("says what it changed, keeps the user's rules in force, and changes nothing the second time", async () => {
    const own = "package-lock.json merge=binary\r\n";
    const { shell, cwd } = await repositoryOf({ ".gitattributes": own, "sub/a.json": "{}" }, "");
    expect(shell("cd sub; flowsift git-setup")).toMatch(
      /^Set diff\.flowsift\.command.*^Set merge\.flowsift\.driver.*^ {2}\*\.wt /ms,
    );
    const attributes = readFileSync(join(cwd, ".gitattributes"), "utf8");
    expect(attributes.endsWith(`*.pipeline diff=flowsift merge=flowsift\r\n${own}`)).toBe(true);
    expect(shell("git check-attr merge a.json package-lock.json")).toBe(
      "a.json: merge: flowsift\npackage-lock.json: merge: binary\n",
    );
    expect(shell("flowsift git-setup")).toBe("Nothing changed: both drivers were already set up.\n");
    expect(readFileSync(join(cwd, ".gitattributes"), "utf8")).toBe(attributes);
  });

  it("says when another rule overrules it", async () => {
    const { shell } = await repositoryOf({ ".gitattributes": "*.json merge=union\n" }, "");
    expect(shell("flowsift git-setup")).toContain('Another rule makes "merge" of JSON files "union"');
  });

  it("fails outside a repository", async () => {
    const cwd = tempFolder();
    const { status, stderr } = await runCli(["git-setup"], { cwd, env: { GIT_CEILING_DIRECTORIES: join(cwd, "..") } });
    expect([status, stderr]).toEqual([2, expect.stringContaining("not a git repository")]);
  });
});

describe("merge", () => {
  const files = {
    "base.json": withModel("small"),
    "a.json": withModel("big"),
    "b.json": withModel("huge"),
    "other.json": '{"a":1}',
  };
  const run = (...args) =>
    runCli(["merge", ...args], { cwd: tempFolder(files), input: withModel("small").replace("Write", "Save") });

  it("prints the result alone", async () => {
    expect(await run("base.json", "a.json", "-")).toEqual({
      status: 0,
      stdout: withModel("big").replace("Write", "Save"),
      stderr: "",
    });
  });

  it("exits 1 for a conflict, unless a side is preferred", async () => {
    expect(await run("base.json", "a.json", "b.json")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("<<<<<<< ours"),
    });
    expect(await run("base.json", "a.json", "b.json", "--prefer", "theirs")).toMatchObject({
      status: 0,
      stdout: withModel("huge"),
    });
  });

  it.each([
    [["base.json", "a.json", "other.json"], /^other\.json: Not recognised/],
    [["gone.json", "a.json", "b.json"], /^gone\.json: Cannot read/],
    [["-", "a.json", "-"], /Only one of the three/],
  ])("exits 2 for %j, and prints no result", async (args, reason) => {
    expect(await run(...args)).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(reason) });
  });
});
