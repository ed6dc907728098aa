import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { parseYaml } from "../../server/src/syntax";
import { runCli, tempFolder } from "../support/cli";
import { DIGEST, FILE_NAME, SITE } from "../support/drupal";
import { canRunGit, repositoryOf } from "../support/git";

const COMPOSE = "services:\n  web:\n\timage: {{ broken\n";
/** Makes a run say on leaving whether it loaded the YAML bundle. */
const PROBE =
  'process.on("exit", () => console.error(Object.keys(require.cache).some((name) => name.endsWith("yaml.js"))));';

it("a folder's workflows are checked against the files beside them, and its other YAML is passed over", async () => {
  const cwd = tempFolder({
    ...SITE,
    [FILE_NAME]: DIGEST.replace("-output-body", "-output-text"),
    "compose.yaml": COMPOSE,
  });
  const { status, stdout } = await runCli(["check", "--format", "json"], { cwd });
  expect([status, JSON.parse(stdout).files]).toMatchObject([
    0,
    [
      {
        path: FILE_NAME,
        dialect: "flowdrop",
        findings: [{ rule: "unknown-handle", range: { start: { line: 37, column: 19 } } }],
      },
    ],
  ]);
});

it.each([
  [{ "flow.wt": '{ "nodes": [], "edges": [] }', "compose.yml": COMPOSE }, false],
  [{ [FILE_NAME]: DIGEST }, true],
])("the YAML package is loaded only for a workflow in YAML", async (files, isLoaded) => {
  const cwd = tempFolder({ ...files, "probe.cjs": PROBE });
  const { stderr } = await runCli(["check"], { cwd, node: ["--require", "./probe.cjs"] });
  expect(stderr.trim().split("\n").at(-1)).toBe(String(isLoaded));
});

it("the hooks take every ending that a folder is searched for", () => {
  const hooks = parseYaml(readFileSync(".pre-commit-hooks.yaml", "utf8"), "pyyaml").value;
  const missed = (files) =>
    ["a.json", "a.wt", "a.yml", "a.yaml", "a.pipeline"].filter((name) => !new RegExp(files).test(name));
  expect(hooks.map(({ files }) => missed(files))).toEqual([[], [], []]);
});

it.skipIf(!canRunGit)("git merges and compares a workflow by node, and other YAML by line", async () => {
  const { shell, cwd } = await repositoryOf(
    { ...SITE, [FILE_NAME]: DIGEST, "compose.yml": "a: 1\n" },
    "flowsift git-setup",
  );
  shell(
    `git checkout -qb topic; flowsift add ${FILE_NAME} archive --write; git commit -qam Archive; git checkout -q main`,
  );
  writeFileSync(join(cwd, "compose.yml"), "a: 2\n");
  shell(`flowsift add ${FILE_NAME} log --write`);
  expect(shell("git diff")).toMatch(/^-a: 1\n\+a: 2$.*^\+ node log\.2 /ms);
  shell("git commit -qam Log; git merge --no-edit topic");
  const { nodes, dependencies } = parseYaml(readFileSync(join(cwd, FILE_NAME), "utf8"), "symfony").value;
  expect([nodes.map(({ id }) => id), dependencies.config.length]).toEqual([
    ["fetch.1", "log.1", "log.2", "archive.1"],
    3,
  ]);
});
